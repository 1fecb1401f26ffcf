//! Rules that compare a value with its old self, and find a change where there is none.

use super::report::{CrdPath, Report};
use crate::cel::compose::uses_old_self;
use crate::meaning::hazard::{Hazard, hazard_in};
use crate::meaning::recover;
use crate::model::{Code, Severity, Since, Source, Visit};

/// Generation warns of a derived CRD's rules, since it knows the Rust types too.
pub(super) fn check(report: &mut Report, visit: &Visit) {
    let rules = &visit.node.rules;
    if report.source == Source::Derived || !rules.iter().any(|rule| uses_old_self(&rule.expression))
    {
        return;
    }
    let set = recover(visit.node);
    for (index, rule) in rules.iter().enumerate() {
        let (message, help) = match hazard_in(rule, &set, report.target) {
            Some((Hazard::NullField, _)) if Since::NullEquality.holds_on(report.target) => continue,
            Some((Hazard::NullField, message)) => {
                (message, "remove `nullable`, or compare each field as `[self.?a] == [oldSelf.?a]`")
            }
            Some((_, message)) => (
                message,
                "write `size(self) == size(oldSelf) && self.all(a, oldSelf.exists(b, a == b))`",
            ),
            None => continue,
        };
        let at = CrdPath::of_rule(visit, index);
        report.add(Severity::Warning, Code::InexactImmutable, at, &message, help);
    }
}
