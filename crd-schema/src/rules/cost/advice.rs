//! Finds the limits that bring rules within a budget, by trying them.

use std::collections::HashSet;

use super::Compiled;
use super::size::{Keyword, Limits, takes_limit};
use crate::check::Source;
use crate::model::{MAX_REQUEST_BYTES, Path, Schema};
use crate::rules::names::is_reserved;
use crate::rules::node::Kind;
use crate::rules::show::show;

/// Beyond this many nodes the search would be slow, and the advice too long to read.
const MAX_CANDIDATES: usize = 32;
/// Where both are limited, a string gets this many characters for each item of a list.
const CHARACTERS_AN_ITEM: i64 = 4;

/// `rules` has the dearest first.
pub(super) fn advise(
    root: &Schema,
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
    let mut paths = vec![Path::default(); limits.len()];
    root.walk(&mut |visit| {
        if let Some(index) = limits.iter().position(|(node, _)| std::ptr::eq(*node, visit.node)) {
            paths[index] = visit.path();
        }
    });
    let mut advice: Vec<_> = paths.iter().zip(limits).collect();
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
        // A node that makes little difference is left alone.
        for index in (0..limits.len()).rev() {
            let mut others = limits.clone();
            others.remove(index);
            others.iter_mut().for_each(|(_, limit)| *limit -= *limit / 4);
            if !others.is_empty() && self.fits(&others) {
                nodes.remove(index);
                limits = self.largest(&nodes)?;
            }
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
    let beyond_reach = |wanted: fn(Kind<'_>) -> bool, is_declared| {
        estimate.consulted.iter().any(|node| {
            wanted(node.kind())
                && node.is_declared() == is_declared
                && takes_limit(*node, rule.target) != is_declared
        })
    };
    if beyond_reach(|kind| matches!(kind, Kind::String), false) {
        "the server takes `apiVersion`, `kind` and `metadata.name` to have no limit, unless the \
        schema declares all of them and `metadata.generateName`"
    } else if beyond_reach(|kind| matches!(kind, Kind::IntOrString), true) {
        "before Kubernetes 1.34 the server ignores the length limit of an int-or-string: \
        raise the target release, or read the value less often"
    } else {
        "limit every list, map and string that it reads, or split it into simpler rules"
    }
    .to_owned()
}
