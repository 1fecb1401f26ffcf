//! The marker `immutable`. It says which rules there are, and `encode` words them.

use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::annotations::Respelling;
use crate::meaning::limits::Count;
use crate::meaning::value_set::{RuleRole, SetRule};
use crate::model::{Origin, Rule};

/// Longer than any text that the patterns of such a duration admit.
const ISO_DURATION_LENGTH: Count = Count { min: None, max: Some(64) };

pub(super) fn make_immutable(object: &mut ValueSet, name: &str, origin: Option<Origin>) {
    let Some(member) = object.members.get_mut(name) else { return };
    let with_role = |role, rule| SetRule { role, ..Rule { origin, ..rule }.into() };
    let unchanged = compose::rule("self == oldSelf".to_owned(), format!("{name} is immutable"));
    member.set.rules.push(with_role(RuleRole::Unchanged(name.to_owned()), unchanged));
    // Only a limit on the length bounds the cost of reading one.
    member.set.walk_mut(&mut |set| {
        if set.rust.respelling == Some(Respelling::IsoDuration) {
            set.limits.length.tighten(ISO_DURATION_LENGTH);
        }
    });

    // A rule on the field does not run when the field is gone.
    let kept = compose::rule(String::new(), format!("{name} cannot be removed once it is set"));
    let field_path = compose::field(name).map(|_| compose::field_path(name));
    let kept = Rule { field_path, ..kept };
    object.rules.push(with_role(RuleRole::Holds(name.to_owned()), kept));
}
