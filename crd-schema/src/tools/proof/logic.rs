//! Formulas over whole numbers, and a search for numbers that make one true.

use std::ops::{Not, RangeInclusive};

/// No more is added to a larger formula.
const MAX_SIZE: usize = 40_000;

/// How many nodes one search may evaluate.
const MAX_STEPS: usize = 4_000_000;

#[derive(Clone, Copy)]
pub(super) struct Variable(usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Formula {
    node: usize,
    is_negated: bool,
}

impl Formula {
    pub(super) const TRUE: Self = Self { node: 0, is_negated: false };
    pub(super) const FALSE: Self = Self { node: 0, is_negated: true };

    pub(super) fn of(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }

    fn value(self, nodes: &[Option<bool>]) -> Option<bool> {
        nodes[self.node].map(|holds| holds != self.is_negated)
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

type Range = RangeInclusive<i128>;

enum Node {
    /// Its parts come before it.
    All(Vec<Formula>),
    Within(Variable, Range),
}

pub(super) struct Logic {
    nodes: Vec<Node>,
    variables: usize,
    /// The nodes and their parts.
    size: usize,
}

impl Default for Logic {
    fn default() -> Self {
        Self { nodes: vec![Node::All(vec![])], variables: 0, size: 1 }
    }
}

impl Logic {
    pub(super) fn variable(&mut self) -> Variable {
        self.variables += 1;
        Variable(self.variables - 1)
    }

    pub(super) fn within(&mut self, variable: Variable, range: Range) -> Formula {
        if range.is_empty() { Formula::FALSE } else { self.add(Node::Within(variable, range), 1) }
    }

    pub(super) fn all(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let parts: Vec<_> = parts.into_iter().filter(|part| *part != Formula::TRUE).collect();
        match parts[..] {
            _ if parts.contains(&Formula::FALSE) => Formula::FALSE,
            [] => Formula::TRUE,
            [only] => only,
            _ => {
                let size = parts.len();
                self.add(Node::All(parts), size)
            }
        }
    }

    pub(super) fn any(&mut self, parts: impl IntoIterator<Item = Formula>) -> Formula {
        !self.all(parts.into_iter().map(Not::not))
    }

    pub(super) fn is_full(&self) -> bool {
        self.size > MAX_SIZE
    }

    fn add(&mut self, node: Node, size: usize) -> Formula {
        self.size += size;
        self.nodes.push(node);
        Formula { node: self.nodes.len() - 1, is_negated: false }
    }

    /// Whether it could be shown that no numbers make the formula true.
    pub(super) fn is_impossible(&self, formula: Formula) -> bool {
        let mut cases = vec![vec![i128::MIN..=i128::MAX; self.variables]];
        for _ in 0..=MAX_STEPS / self.size {
            let Some(mut ranges) = cases.pop() else { return true };
            let values = self.values(&ranges);
            match formula.value(&values) {
                Some(true) => return false,
                Some(false) => {}
                None if self.narrow(formula, &values, &mut ranges) => {
                    cases.extend((!ranges.iter().any(Range::is_empty)).then_some(ranges));
                }
                None => {
                    let Some((variable, tested)) = self.first_open(formula, &values) else {
                        return false;
                    };
                    for part in split(&ranges[variable.0], tested) {
                        ranges[variable.0] = part;
                        cases.push(ranges.clone());
                    }
                }
            }
        }
        false
    }

    /// Of each node, as far as the ranges of the variables settle it.
    fn values(&self, ranges: &[Range]) -> Vec<Option<bool>> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(match node {
                Node::Within(variable, tested) => match shared(&ranges[variable.0], tested) {
                    both if both.is_empty() => Some(false),
                    both => (both == ranges[variable.0]).then_some(true),
                },
                Node::All(parts) => {
                    let has = |value| parts.iter().any(|part| part.value(&values) == value);
                    if has(Some(false)) { Some(false) } else { (!has(None)).then_some(true) }
                }
            });
        }
        values
    }

    /// Cuts from the ranges what would make the formula false for sure, and tells whether it did.
    fn narrow(&self, formula: Formula, values: &[Option<bool>], ranges: &mut [Range]) -> bool {
        let (mut forced, mut seen) = (vec![formula], vec![false; self.nodes.len()]);
        let mut is_narrower = false;
        while let Some(formula) = forced.pop() {
            if values[formula.node].is_some() || std::mem::replace(&mut seen[formula.node], true) {
                continue;
            }
            match &self.nodes[formula.node] {
                Node::All(parts) if !formula.is_negated => forced.extend(parts),
                Node::All(parts) => {
                    let mut open = parts.iter().filter(|part| values[part.node].is_none());
                    forced.extend(open.next().filter(|_| open.next().is_none()).map(|last| !*last));
                }
                Node::Within(variable, tested) => {
                    let own = &mut ranges[variable.0];
                    let mut kept = split(own, tested)
                        .filter(|part| tested.contains(part.start()) != formula.is_negated);
                    let narrower = match (kept.next(), kept.next()) {
                        (Some(only), None) => only,
                        (None, _) => Range::new(1, 0),
                        _ => continue,
                    };
                    is_narrower |= narrower != *own;
                    *own = narrower;
                }
            }
        }
        is_narrower
    }

    fn first_open(&self, formula: Formula, values: &[Option<bool>]) -> Option<(Variable, &Range)> {
        let mut node = formula.node;
        loop {
            match &self.nodes[node] {
                Node::Within(variable, tested) => return Some((*variable, tested)),
                Node::All(parts) => {
                    node = parts.iter().find(|part| values[part.node].is_none())?.node;
                }
            }
        }
    }
}

fn shared(one: &Range, other: &Range) -> Range {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

/// The parts of `whole` below, within and above `tested` that hold any number.
fn split(whole: &Range, tested: &Range) -> impl Iterator<Item = Range> + use<> {
    let below = tested.start().checked_sub(1).map(|end| i128::MIN..=end);
    let above = tested.end().checked_add(1).map(|start| start..=i128::MAX);
    let parts = [below, Some(tested.clone()), above].map(|part| Some(shared(whole, &part?)));
    parts.into_iter().flatten().filter(|part| !part.is_empty())
}
