//! Finds the limits that bring rules within a budget, by trying them.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::Compiled;
use super::size::{Keyword, Limits, takes_limit};
use crate::cel::node::Node;
use crate::cel::show::show;
use crate::cel::syntax::is_reserved;
use crate::model::{MAX_REQUEST_BYTES, Path, Schema, Source};

/// Beyond this many nodes the search would be slow, and the advice too long to read.
const MAX_CANDIDATES: usize = 32;
/// Where both are limited, a string gets this many characters for each item of a list.
const CHARACTERS_AN_ITEM: i64 = 4;

/// Where each node of a schema is, worked out when it is first needed.
pub(super) struct Paths<'s> {
    root: &'s Schema,
    by_node: OnceCell<HashMap<*const Schema, Path>>,
}

impl<'s> Paths<'s> {
    pub(super) fn new(root: &'s Schema) -> Self {
        Self { root, by_node: OnceCell::new() }
    }

    /// `node` is a node of the schema.
    fn of(&self, node: &Schema) -> &Path {
        let by_node = self.by_node.get_or_init(|| {
            let mut by_node = HashMap::new();
            self.root.walk(&mut |it| _ = by_node.insert(std::ptr::from_ref(it.node), it.path()));
            by_node
        });
        &by_node[&std::ptr::from_ref(node)]
    }
}

/// `rules` has the dearest first.
pub(super) fn advise(
    paths: &Paths<'_>,
    rules: &[&Compiled<'_>],
    budget: u64,
    source: Source,
) -> String {
    let search = Search { rules, budget };
    let all = candidates(rules);
    // A limit that the author chose is lowered only if adding the missing ones is not enough.
    let missing = all.iter().copied().filter(|node| Limits::default().on(node).is_none()).collect();
    let Some(limits) = search.fitting(missing).or_else(|| search.fitting(all.clone())) else {
        return no_limit_fits(rules, &all);
    };
    let mut advice: Vec<_> = limits.into_iter().map(|it| (paths.of(it.0), it)).collect();
    advice.sort_by_key(|(path, _)| *path);
    let lines = advice.iter().map(|(path, (node, limit))| {
        let (noun, derived, file) = match Keyword::of(node) {
            Keyword::Length => ("string", "max_length", "maxLength"),
            Keyword::Items => ("list", "max_items", "maxItems"),
            Keyword::Properties => ("map", "max_properties", "maxProperties"),
        };
        let setting = match source {
            Source::Derived => format!("{derived} = {limit}"),
            Source::File => format!("{file}: {limit}"),
        };
        match Limits::default().on(node) {
            None => format!("the {noun} {} has no limit: give it `{setting}` or less", place(path)),
            Some(now) => format!(
                "the {noun} {} allows {now}: lower that to `{setting}` or less",
                place(path)
            ),
        }
    });
    let together = "these limits fit together; lowering one leaves room to raise another";
    let lines = lines.chain((advice.len() > 1).then(|| together.to_owned()));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn place(path: &Path) -> String {
    if path.steps().is_empty() { "the root".to_owned() } else { format!("`{path}`") }
}

/// The nodes whose limits the costs depend on.
fn candidates<'a>(rules: &[&Compiled<'a>]) -> Vec<&'a Schema> {
    let mut seen = HashSet::new();
    let nodes = rules.iter().flat_map(|rule| {
        let consulted = rule.estimate(Limits::default()).consulted.into_iter();
        let limited =
            consulted.filter(|node| node.is_declared() && takes_limit(*node, rule.target));
        // An enum's longest value bounds it already.
        let limited = limited.map(|node| node.schema).filter(|node| node.enum_values.is_empty());
        rule.containers().iter().copied().chain(limited)
    });
    nodes.filter(|node| seen.insert(std::ptr::from_ref(*node))).collect()
}

struct Search<'r, 'a> {
    rules: &'r [&'r Compiled<'a>],
    budget: u64,
}

impl Search<'_, '_> {
    fn fits(&self, limits: &[(&Schema, i64)]) -> bool {
        let totals = self.rules.iter().map(|rule| rule.total(Limits(limits)));
        totals.fold(0, u64::saturating_add) <= self.budget
    }

    /// Generous limits that fit, on as few of the nodes as it takes.
    fn fitting<'s>(&self, mut nodes: Vec<&'s Schema>) -> Option<Vec<(&'s Schema, i64)>> {
        nodes.truncate(MAX_CANDIDATES);
        let mut limits = self.largest(&nodes)?;
        // A node is left alone if a quarter off the other limits makes up for it.
        let mut lower: Vec<_> = limits.iter().map(|&(node, it)| (node, it - it / 4)).collect();
        for index in (0..lower.len()).rev() {
            let tried = lower.remove(index);
            if lower.is_empty() || !self.fits(&lower) {
                lower.insert(index, tried);
            }
        }
        if lower.len() < limits.len() {
            limits = self.largest(&lower.iter().map(|(node, _)| *node).collect::<Vec<_>>())?;
        }
        limits.retain(|(node, limit)| Limits::default().on(node) != Some(*limit));
        Some(limits)
    }

    fn largest<'s>(&self, nodes: &[&'s Schema]) -> Option<Vec<(&'s Schema, i64)>> {
        let is_text = |node: &Schema| Keyword::of(node) == Keyword::Length;
        let is_mixed = !nodes.iter().all(|node| is_text(node));
        let at = |level: i64| -> Vec<_> {
            let limit = |node: &'s Schema| {
                let wanted = if is_mixed && is_text(node) && level > 1 {
                    level * CHARACTERS_AN_ITEM
                } else {
                    level
                };
                (node, Limits::default().on(node).map_or(wanted, |now| now.min(wanted)))
            };
            nodes.iter().copied().map(limit).collect()
        };
        if !self.fits(&at(1)) {
            return None;
        }
        let highest_now = nodes.iter().filter_map(|node| Limits::default().on(node)).max();
        let ceiling = highest_now.unwrap_or(0).clamp(MAX_REQUEST_BYTES as i64, i32::MAX.into());
        let (mut fitting, mut too_large) = (1, ceiling + 1);
        while too_large - fitting > 1 {
            let middle = i64::midpoint(fitting, too_large);
            *(if self.fits(&at(middle)) { &mut fitting } else { &mut too_large }) = middle;
        }
        Some(at(fitting))
    }
}

fn no_limit_fits(rules: &[&Compiled<'_>], candidates: &[&Schema]) -> String {
    let [rule] = rules else {
        return "limit the lists and maps that the dearest rules stand in, or use fewer rules"
            .into();
    };
    let smallest: Vec<_> = candidates.iter().take(MAX_CANDIDATES).map(|node| (*node, 1)).collect();
    let estimate = rule.estimate(Limits(&smallest));
    if let Some(sizeless) = estimate.sizeless {
        let text = show(sizeless);
        let fix = if text.starts_with("string(") {
            "build the text with `'...%s'.format([value])`, or work on the value itself"
        } else if text.contains(".?") || text.contains("orValue(") || text.contains("value()") {
            "an optional loses the limits of its field, so write `has(self.x) && ...` and read `self.x`"
        } else if text.rsplit('.').next().is_some_and(is_reserved) {
            "write two underscores on each side of a reserved word, as in `self.__namespace__`"
        } else {
            "work on the fields themselves, whose limits it knows"
        };
        return format!("the server knows no size for `{text}`, so no limit helps\n{fix}");
    }
    let is_unheeded =
        |node: &Node<'_>| node.schema.int_or_string && !takes_limit(*node, rule.target);
    if estimate.consulted.iter().any(|node| !node.is_declared()) {
        "the server takes `apiVersion`, `kind` and `metadata.name` to have no limit, unless the \
        schema declares all of them and `metadata.generateName`"
    } else if estimate.consulted.iter().any(is_unheeded) {
        "before Kubernetes 1.34 the server ignores the length limit of an int-or-string: \
        raise the target release, or read the value less often"
    } else {
        "limit every list, map and string that it reads, or split it into simpler rules"
    }
    .to_owned()
}
