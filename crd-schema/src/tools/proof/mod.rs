//! Proofs that a new rule, limit or condition refuses no object of the old schema.
//!
//! The demand and what the old schema says become one formula over the types, values and sizes of
//! fields. The demand follows if no object can meet the old schema and fail it. A term that is not
//! understood may have any value, so every proof is sound; one that takes too long is given up.

mod logic;
mod rules;
mod sets;
mod sites;
mod spelling;
mod terms;

use std::collections::{HashMap, HashSet};

use logic::{Formula, Logic, Variable};
use rules::Names;
use sites::{Site, SiteId};
pub(super) use spelling::spelt;
use terms::{Line, Matching};

use crate::cel::compose::uses_old_self;
use crate::cel::syntax::{Expr, parse};
use crate::meaning::ValueSet;
use crate::meaning::limits::Limits;
use crate::meaning::value_set::Group;
use crate::model::{Path, Rule, Step, Types};

/// How many bytes of rules one proof may read.
const MAX_RULE_BYTES: usize = 200_000;

/// What is demanded of a value.
#[derive(Clone, Copy)]
pub(super) enum Demand<'a> {
    /// That this term of the rule holds.
    Rule(&'a Rule, &'a Expr),
    Group(&'a Group),
    Limits(&'a Limits),
    /// The set's unions, groups and conditions.
    Junctors(&'a ValueSet),
    /// That the object has this key.
    Key(&'a str),
}

/// Whether each value at `path` that the `old` root takes meets the demand, once the server has
/// filled in the defaults of the `new` root's new fields.
pub(super) fn follows(old: &ValueSet, new: &ValueSet, path: &Path, demand: Demand<'_>) -> bool {
    let mut proof = Proof::default();
    let [this, past] = ["self", "oldSelf"].map(|name| {
        let root = proof.root(name, old, new);
        path.steps().iter().fold(root, |site, step| proof.child(site, step))
    });
    let goal = match demand {
        Demand::Rule(rule, term) => proof.test(term, true, &Names::of(&proof, rule, this, past)),
        Demand::Group(group) => proof.counts(this, group),
        Demand::Limits(limits) => proof.within_limits(this, limits),
        Demand::Junctors(set) => proof.meets_junctors(this, set),
        Demand::Key(name) => {
            let member = proof.child(this, &Step::Property(name.to_owned()));
            let has_no_keys = !proof.has_type(this, Types::OBJECT);
            let is_there = !proof.is_absent(member);
            proof.logic.any([has_no_keys, is_there])
        }
    };
    let transition = match demand {
        Demand::Rule(rule, _) => Some(rule).filter(|rule| uses_old_self(&rule.expression)),
        _ => None,
    };
    proof.assume_old_demands(this, past, transition);
    let mut counterexample = vec![proof.has_type(this, Types::NOT_NULL), !goal];
    counterexample.extend(transition.map(|_| proof.has_type(past, Types::NOT_NULL)));
    counterexample.append(&mut proof.premises);
    let counterexample = proof.logic.all(counterexample);
    proof.logic.is_impossible(counterexample)
}

#[derive(Default)]
struct Proof<'a> {
    logic: Logic,
    /// What holds of every object of the old schema.
    premises: Vec<Formula>,
    sites: Vec<Site<'a>>,
    children: HashMap<(SiteId, Step), SiteId>,
    /// By the spelling of a term.
    variables: HashMap<(String, Line), Variable>,
    /// The number that stands for each string.
    words: HashMap<String, i128>,
    matchings: Vec<Matching>,
    /// The demand is written, and what is read now is assumed.
    is_assuming: bool,
    /// The lists whose one item stands for the worst under some `all` of the demand.
    witnessed: HashSet<SiteId>,
    bytes_read: usize,
}

impl Proof<'_> {
    /// Adds the old rules and junctors of each value that the demand touches, the innermost first.
    /// Those with `oldSelf` count only where they run whenever the `transition` rule does.
    fn assume_old_demands(&mut self, this: SiteId, past: SiteId, transition: Option<&Rule>) {
        self.is_assuming = true;
        for site in self.current_sites().into_iter().rev() {
            let Some(old) = self.site(site).old else { continue };
            let mut demands = vec![self.meets_junctors(site, old)];
            for rule in old.unread_rules() {
                self.bytes_read += rule.expression.len();
                if self.is_spent() {
                    break;
                }
                let runs_too = |other: &Rule| site == this && runs_alone(rule) == runs_alone(other);
                if (!uses_old_self(&rule.expression) || transition.is_some_and(runs_too))
                    && let Ok(tree) = parse(&rule.expression)
                {
                    demands.push(self.test(&tree, true, &Names::of(self, rule, site, past)));
                }
            }
            let (is_set, demands) = (self.has_type(site, Types::NOT_NULL), self.logic.all(demands));
            self.assume(is_set, demands);
        }
    }

    fn assume(&mut self, condition: Formula, consequence: Formula) {
        let implication = self.logic.any([!condition, consequence]);
        self.premises.push(implication);
    }

    fn is_spent(&self) -> bool {
        self.bytes_read > MAX_RULE_BYTES || self.logic.is_full()
    }
}

/// Whether a transition rule also runs where there is no old value.
pub(super) fn runs_alone(rule: &Rule) -> bool {
    rule.optional_old_self == Some(true)
}
