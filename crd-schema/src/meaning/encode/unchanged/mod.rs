//! The rules of `immutable`: the Rust value is the same, however the JSON spells it.
//!
//! Where `self == oldSelf` says that, it stays. Elsewhere the rule compares field by field and item
//! by item, as far as the budget and CEL allow, and a warning names what is left.

mod compare;
mod spelling;
mod term;

use std::mem::discriminant;

use compare::{Cause, Comparison, Gap, Loops, differs_from_absent};
use term::{Access, Term, term};

use super::{Encoder, Subject, Surroundings, is_visible, widen::without_choices};
use crate::meaning::ValueSet;
use crate::meaning::hazard::{hazard_in, spelt};
use crate::meaning::members::Absence;
use crate::meaning::value_set::{RuleRole, SetRule};
use crate::model::{
    Code, CollectVec, Diagnostic, MAX_REQUEST_BYTES, RULE_BUDGET, RULE_LIMIT, Rule, Since, Step,
};

/// Half of what the server parses, since a variant's rule grows when it is lifted.
const MAX_LENGTH: usize = 50_000;

type Test<'a> = &'a dyn Fn(&mut Comparison) -> Term;

impl Encoder {
    /// The rule as it is in the schema of `declared`, if it is needed there.
    pub(super) fn worded(
        &mut self,
        SetRule { rule, role, .. }: &SetRule,
        declared: &ValueSet,
        place: Surroundings,
    ) -> Option<Rule> {
        let declared = &*without_choices(declared);
        let (new, old) = (Term::variable("self"), Term::variable("oldSelf"));
        let place = Surroundings { origin: rule.origin.or(place.origin), ..place };
        let with = |test: Term| Some(Rule { expression: test.text, ..rule.clone() });
        match role {
            RuleRole::AsWritten => {
                self.warn_of_plain_equality(rule, declared, place);
                Some(rule.clone())
            }
            // The rule on its holder does it all.
            RuleRole::Unchanged(_) if !is_visible(declared) => None,
            RuleRole::Unchanged(_) if self.is_plain(declared) => Some(rule.clone()),
            RuleRole::Unchanged(name) => {
                let test = self.fitted(name, &|it| it.same(declared, &new, &old), place);
                test.map_or(Some(rule.clone()), with)
            }
            RuleRole::Holds(name) => {
                let mut member = declared.members.get(name)?.clone();
                if member.absence == Absence::Unknown {
                    // It may be set later, as an `Option` may.
                    member.absence = Absence::Nothing;
                }
                let member = &member;
                let is_typed = is_visible(&member.set);
                let is_certain = member.is_always_stored() && !member.set.is_nullable();
                let (now, before) =
                    (Access::to(&new, name, is_typed), Access::to(&old, name, is_typed));
                let both =
                    differs_from_absent(member, &now).zip(differs_from_absent(member, &before));
                let message = Some(crate::cel::compose::one_line(&format!("{name} is immutable")));
                let test = match both {
                    _ if !is_typed => {
                        let test = |it: &mut Comparison| it.members(name, member, &new, &old);
                        let step = Step::Property(name.clone());
                        let same = self.below(step, |this| this.fitted(name, &test, place));
                        let same =
                            same.unwrap_or_else(|| test(&mut self.comparison(Loops::Skip(0))));
                        let may_be_set = !is_certain && both.is_none();
                        if may_be_set {
                            term!(0, "!{} || {}", before.is_present, same)
                        } else {
                            same
                        }
                    }
                    _ if is_certain => return None,
                    Some((now, before)) => term!(0, "({}) == ({})", now, before),
                    None => return with(term!(0, "!{} || {}", before.is_present, now.is_present)),
                };
                Some(Rule { expression: test.text, message, ..rule.clone() })
            }
        }
    }

    fn is_plain(&self, set: &ValueSet) -> bool {
        self.subject == Subject::HelmValues || set.hazard().is_none()
    }

    fn comparison(&self, loops: Loops) -> Comparison {
        Comparison::new(self.target, loops)
    }

    /// The most exact form of the test that the budget allows, if any.
    fn fitted(&mut self, name: &str, test: Test, place: Surroundings) -> Option<Term> {
        // A rule that may cost more than one run is allowed would freeze a large object.
        let allowance = RULE_LIMIT.min(RULE_BUDGET.min(self.budget) / place.times.max(1));
        let fits = |test: &Term, allowance| test.cost <= allowance && test.text.len() <= MAX_LENGTH;
        let assuming = |most| test(&mut self.comparison(Loops::Assume(most)));
        let limits = (0..=MAX_REQUEST_BYTES.ilog2()).rev().map(|power| 1 << power);
        let most = limits.into_iter().find(|most| fits(&assuming(*most), allowance));
        let mut comparison = self.comparison(Loops::Skip(u64::MAX));
        let mut chosen = test(&mut comparison);
        if !fits(&chosen, allowance) {
            comparison = self.comparison(Loops::Skip(most.unwrap_or(0)));
            chosen = test(&mut comparison);
        }
        if fits(&chosen, allowance) && most.is_some() {
            self.budget -= chosen.cost * place.times;
            let mut causes = vec![];
            for gap in &comparison.gaps {
                if !causes.contains(&discriminant(&gap.cause)) {
                    causes.push(discriminant(&gap.cause));
                    self.report(warning(name, gap, &comparison.gaps, most.unwrap_or(0)), place);
                }
            }
            return Some(chosen);
        }
        let cheapest = assuming(1);
        let help = match fits(&cheapest, RULE_LIMIT) && place.times > 1 {
            true => format!(
                "let the lists and maps above it hold at most {} of these in all, with `max_items` \
                 and `max_properties`",
                (RULE_BUDGET / cheapest.cost.max(1)).min(place.times - 1)
            ),
            false => "mark its smaller parts `immutable` instead".to_owned(),
        };
        let what = format!(
            "the exact rule for the immutable `{name}` is over budget, so it is `==`: that treats \
             two JSON forms of one value as different, and may refuse every update of the object"
        );
        self.report(Diagnostic::warning(Code::InexactImmutable, what).with_help(help), place);
        None
    }

    fn warn_of_plain_equality(&mut self, rule: &Rule, declared: &ValueSet, place: Surroundings) {
        if let Some((_, what)) =
            hazard_in(rule, declared, self.target).filter(|_| self.subject != Subject::HelmValues)
        {
            let help = "write `#[crd(immutable)]` on the field instead, which compares Rust values";
            self.report(Diagnostic::warning(Code::InexactImmutable, what).with_help(help), place);
        }
    }
}

/// The warning for a gap. `most` entries are what each list or map among `gaps` could have.
fn warning(name: &str, Gap { path, hazard, cause }: &Gap, gaps: &[Gap], most: u64) -> Diagnostic {
    let (why, help) = match cause {
        Cause::Size(..) => {
            let limits = gaps.iter().filter_map(|gap| match &gap.cause {
                Cause::Size(path, marker) => {
                    Some(format!("`{marker} = {most}` on {}", spelt(name, path)))
                }
                _ => None,
            });
            let limits = crate::model::text::series(limits.collect_vec(), "and");
            let help = format!("write {limits}, or less; what is inside may need a limit too");
            ("the exact rule is over budget", help)
        }
        Cause::Opaque => (
            "a rule cannot look inside a value that keeps unknown fields or has several types",
            "give the value one JSON type with declared fields, or mark its other parts instead"
                .into(),
        ),
        Cause::Address => (
            "rules cannot read an IP address on every release that the CRD is for",
            format!(
                "raise the target release: {}",
                Since::AddressLibrary.release().how_to_target()
            ),
        ),
        Cause::Spelling => (
            "no rule can follow how the type rewrites its text",
            "make it a `String` and parse that, or write the object with a patch".into(),
        ),
        Cause::Variants => (
            "variants share a field that they read in different ways",
            "give the variants differently named fields, or tag the enum externally".into(),
        ),
        Cause::NullKeys => (
            "a rule treats a key whose value is null as absent",
            "give each key a value that is not null, such as an empty struct".into(),
        ),
        Cause::HiddenDefault => (
            "no rule can tell the default from another value",
            "let the schema have the default, or make the field required".into(),
        ),
    };
    let consequence = hazard.consequence(&spelt(name, path));
    let what = format!("`immutable` is not exact, since {why}: {consequence}");
    Diagnostic::warning(Code::InexactImmutable, what).with_help(help)
}
