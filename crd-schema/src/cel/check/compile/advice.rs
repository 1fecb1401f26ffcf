//! Finds the limits that bring rules within a budget, by trying them.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::budget::CheckedRule;
use crate::cel::cost::{LimitKind, Limits, takes_limit};
use crate::cel::expand::{Selection, Term, TermKind};
use crate::cel::syntax::is_reserved;
use crate::cel::types::TypedSchema;
use crate::model::order::stable_order;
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
            self.root.walk(&mut |visit| {
                _ = by_node.insert(std::ptr::from_ref(visit.node), visit.path())
            });
            by_node
        });
        &by_node[&std::ptr::from_ref(node)]
    }
}

/// `rules` has the most expensive first.
pub(super) fn advise(
    paths: &Paths<'_>,
    rules: &[&CheckedRule<'_>],
    budget: u64,
    source: Source,
) -> String {
    let search = Search { rules, budget };
    let all = candidates(rules, false);
    // A limit that the author chose is lowered only if adding the missing ones is not enough.
    let Some(limits) = search.fitting(&candidates(rules, true)).or_else(|| search.fitting(&all))
    else {
        return no_limit_fits(rules, &all);
    };
    let mut lines = Vec::new();
    for &index in &stable_order(limits.len(), &|left, right| {
        paths.of(limits[left].0) < paths.of(limits[right].0)
    }) {
        let (node, limit) = limits[index];
        let path = paths.of(node);
        let (noun, derived, file) = match LimitKind::of(node) {
            LimitKind::Length => ("string", "max_length", "maxLength"),
            LimitKind::Items => ("list", "max_items", "maxItems"),
            LimitKind::Properties => ("map", "max_properties", "maxProperties"),
        };
        let setting = match source {
            Source::Derived => format!("{derived} = {limit}"),
            Source::File => format!("{file}: {limit}"),
        };
        lines.push(match Limits::default().on(node) {
            None => format!("the {noun} {} has no limit: give it `{setting}` or less", place(path)),
            Some(now) => format!(
                "the {noun} {} allows {now}: lower that to `{setting}` or less",
                place(path)
            ),
        });
    }
    if limits.len() > 1 {
        lines.push(
            "these limits fit together; lowering one leaves room to raise another".to_owned(),
        );
    }
    lines.join("\n")
}

pub(super) fn place(path: &Path) -> String {
    if path.steps().is_empty() { "the root".to_owned() } else { format!("`{path}`") }
}

/// The first nodes whose limits the costs depend on, or only those that have no limit yet.
fn candidates<'a>(rules: &[&CheckedRule<'a>], only_missing: bool) -> Vec<&'a Schema> {
    let mut nodes: Vec<&Schema> = Vec::new();
    let mut add = |node: &'a Schema| {
        let is_wanted = !only_missing || Limits::default().on(node).is_none();
        if is_wanted
            && nodes.len() < MAX_CANDIDATES
            && !nodes.iter().any(|known| std::ptr::eq(*known, node))
        {
            nodes.push(node);
        }
    };
    for rule in rules {
        for container in rule.containers() {
            add(container);
        }
        for node in &rule.estimate(Limits::default()).consulted {
            // An enum's longest value bounds it already.
            if node.is_declared()
                && takes_limit(*node, rule.target)
                && node.schema.enum_values.is_empty()
            {
                add(node.schema);
            }
        }
    }
    nodes
}

struct Search<'r, 'a> {
    rules: &'r [&'r CheckedRule<'a>],
    budget: u64,
}

impl Search<'_, '_> {
    fn fits(&self, limits: &[(&Schema, i64)]) -> bool {
        let mut sum: u64 = 0;
        for rule in self.rules {
            sum = sum.saturating_add(rule.total(Limits(limits)));
        }
        sum <= self.budget
    }

    /// Generous limits that fit, on as few of the nodes as it takes.
    fn fitting<'s>(&self, nodes: &[&'s Schema]) -> Option<Vec<(&'s Schema, i64)>> {
        let mut limits = self.largest(nodes)?;
        // A node is left alone if a quarter off the other limits makes up for it.
        let mut lower = limits.clone();
        for (_, limit) in &mut lower {
            *limit -= *limit / 4;
        }
        for index in (0..lower.len()).rev() {
            let tried = lower.remove(index);
            if lower.is_empty() || !self.fits(&lower) {
                lower.insert(index, tried);
            }
        }
        if lower.len() < limits.len() {
            let mut needed = Vec::new();
            for (node, _) in &lower {
                needed.push(*node);
            }
            limits = self.largest(&needed)?;
        }
        limits.retain(|(node, limit)| Limits::default().on(node) != Some(*limit));
        Some(limits)
    }

    fn largest<'s>(&self, nodes: &[&'s Schema]) -> Option<Vec<(&'s Schema, i64)>> {
        let is_text = |node: &Schema| LimitKind::of(node) == LimitKind::Length;
        let is_mixed = !nodes.iter().all(|node| is_text(node));
        let at = |level: i64| -> Vec<_> {
            let mut limits = Vec::new();
            for &node in nodes {
                let wanted = if is_mixed && is_text(node) && level > 1 {
                    level * CHARACTERS_AN_ITEM
                } else {
                    level
                };
                limits.push((node, Limits::default().on(node).unwrap_or(wanted).min(wanted)));
            }
            limits
        };
        if !self.fits(&at(1)) {
            return None;
        }
        let mut ceiling = MAX_REQUEST_BYTES as i64;
        for node in nodes {
            ceiling = ceiling.max(Limits::default().on(node).unwrap_or(0).min(i32::MAX.into()));
        }
        let (mut fitting, mut too_large) = (1, ceiling + 1);
        while too_large - fitting > 1 {
            let middle = i64::midpoint(fitting, too_large);
            *(if self.fits(&at(middle)) { &mut fitting } else { &mut too_large }) = middle;
        }
        Some(at(fitting))
    }
}

fn no_limit_fits(rules: &[&CheckedRule<'_>], candidates: &[&Schema]) -> String {
    let [rule] = rules else {
        return "limit the lists and maps that hold the most expensive rules, or use fewer rules"
            .into();
    };
    let mut smallest = Vec::new();
    for node in candidates {
        smallest.push((*node, 1));
    }
    let estimate = rule.estimate(Limits(&smallest));
    if let Some(sizeless) = estimate.sizeless {
        let text = sizeless.excerpt();
        let fix = match &sizeless.kind {
            TermKind::Call { function, .. } if function == "string" => {
                "build the text with `'...%s'.format([value])`, or work on the value itself"
            }
            _ if reads_optional(sizeless) => {
                "an optional loses the limits of its field, so write `has(self.x) && ...` and read `self.x`"
            }
            TermKind::Select { field, .. } if is_reserved(field) => {
                "write two underscores on each side of a reserved word, as in `self.__namespace__`"
            }
            _ => "work on the fields themselves, whose limits it knows",
        };
        return format!("the server knows no size for `{text}`, so no limit helps\n{fix}");
    }
    let is_unheeded =
        |node: &TypedSchema<'_>| node.schema.int_or_string && !takes_limit(*node, rule.target);
    if estimate.consulted.iter().any(|node| !node.is_declared()) {
        "the server assumes that `apiVersion`, `kind` and `metadata.name` have no limit, unless the \
        schema declares all of them and `metadata.generateName`"
    } else if estimate.consulted.iter().any(is_unheeded) {
        "before Kubernetes 1.34 the server ignores the length limit of an int-or-string: \
        raise the target release, or read the value less often"
    } else {
        "limit every list, map and string that it reads, or split it into simpler rules"
    }
    .to_owned()
}

fn reads_optional(term: &Term<'_>) -> bool {
    match &term.kind {
        TermKind::Select { selection: Selection::Optional, .. } => true,
        TermKind::Call { function, .. } if function == "value" || function == "orValue" => true,
        _ => term.parts.iter().any(reads_optional),
    }
}
