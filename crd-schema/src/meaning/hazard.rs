//! What makes CEL's `==` differ from that of Rust.

use super::ValueSet;
use super::limits::Width;
use super::members::{Absence, Member};
use super::recover::compared_with_old;
use crate::model::{ListType, Path, Release, Rule, Since, Step, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hazard {
    /// Null and absent are one value.
    NullField,
    /// Absent stands for a value, which the server does not fill in.
    LeftOut,
    /// The type may write the value back in another spelling.
    Respelt,
    /// A Rust set, in a list whose order counts.
    Reordered,
    /// Older servers cannot pair the items of this set with their old values.
    UnpairedSet,
    /// No server can pair those of this keyed list, or of this set of objects or lists.
    UnpairedList,
    /// Rules do not see which keys an object has, if they are undeclared or null.
    UnseenKeys,
}

impl Hazard {
    /// What happens to the value at `place`.
    pub(crate) fn consequence(self, place: &str) -> String {
        const FROZEN: &str = "every update is refused, even one that removes a finalizer";
        const REFUSED: &str = "a controller that writes back what it read may be refused";
        match self {
            Self::NullField => format!(
                "while {place} is null, {FROZEN}. From Kubernetes {}, an update is refused only \
                 if it leaves out the null, and one that replaces it with another field passes",
                Since::NullEquality.release()
            ),
            Self::LeftOut => format!("{place} may be left out or written out, so {REFUSED}"),
            Self::Respelt => format!("{place} has several spellings, so {REFUSED}"),
            Self::Reordered => format!("the set {place} has no fixed order, so {REFUSED}"),
            Self::UnseenKeys => format!("an update may swap one key of {place} for another"),
            Self::UnpairedSet => format!(
                "before Kubernetes {}, `==` finds {place} different from itself, so {FROZEN}",
                Since::PairingByValue.release()
            ),
            Self::UnpairedList => format!("`==` never finds {place} equal to itself, so {FROZEN}"),
        }
    }
}

/// The place below a compared value, for [`Hazard::consequence`].
pub(crate) fn spelt(name: &str, below: &Path) -> String {
    format!("`{}`", Path::default().key(name).joined(below))
}

/// The first hazard in what a rule on `set` compares with its old value, and the words for it.
pub(crate) fn hazard_in(rule: &Rule, set: &ValueSet, target: Release) -> Option<(Hazard, String)> {
    let is_harmless = |hazard| match hazard {
        Hazard::UnpairedSet => Since::PairingByValue.holds_on(target),
        _ => hazard == Hazard::UnseenKeys,
    };
    compared_with_old(rule, set).into_iter().find_map(|(path, compared)| {
        let (below, hazard) = compared.hazard().filter(|found| !is_harmless(found.1))?;
        let consequence = hazard.consequence(&spelt("self", &path.joined(&below)));
        Some((hazard, format!("the rule compares with the old value by `==`: {consequence}")))
    })
}

impl Member {
    pub(super) fn hazard(&self) -> Option<Hazard> {
        let is_left_out = matches!(self.absence, Absence::Value(_) | Absence::Unknown);
        if self.set.is_nullable() {
            Some(Hazard::NullField)
        } else {
            (is_left_out && !self.is_always_stored()).then_some(Hazard::LeftOut)
        }
    }

    /// Whether every stored object has the key.
    pub(crate) fn is_always_stored(&self) -> bool {
        self.is_required() || self.set.default.is_some()
    }
}

impl ValueSet {
    /// The first hazard at or below this set, and one that stops updates before one that does not.
    pub(crate) fn hazard(&self) -> Option<(Path, Hazard)> {
        let (mut first, mut unseen) = (None, None);
        self.walk(&mut |set, path| {
            if first.is_some() {
                return;
            }
            first = set.own_hazard().map(|hazard| (path.clone(), hazard)).or_else(|| {
                set.members.iter().find_map(|(name, member)| {
                    let hazard = member.hazard()?;
                    Some((path.clone().then(Step::Property(name.clone())), hazard))
                })
            });
            if unseen.is_none() && set.types.is_only(Types::OBJECT) && set.has_undeclared_keys() {
                unseen = Some((path.clone(), Hazard::UnseenKeys));
            }
        });
        first.or(unseen)
    }

    /// A value that has no CEL type is compared as it is written, and there `1.0` is not `1`, nor
    /// `+00:00` the same as `Z`.
    pub(super) fn hazard_in_text(&self) -> Option<(Path, Hazard)> {
        let mut found = self.hazard().filter(|found| found.1 != Hazard::UnseenKeys);
        self.walk(&mut |set, path| {
            let is_time = set.limits.formats.iter().any(|format| format == "date-time");
            if found.is_none()
                && (set.limits.width >= Some(Width::Float) || set.rust.is_set || is_time)
            {
                found = Some((path.clone(), Hazard::Respelt));
            }
        });
        found
    }

    /// Whether the schema of this object preserves unknown fields.
    pub(super) fn has_undeclared_keys(&self) -> bool {
        self.keeps_unknown || self.values.as_deref().is_some_and(|values| *values == Self::any())
    }

    fn own_hazard(&self) -> Option<Hazard> {
        // The server looks up a set's items as they are written, and a list's keys by their CEL names.
        let is_converted = |items: &Self| items.types.meets(Types::FRACTION) || items.is_parsed();
        let is_compound = |items: &Self| items.types.meets(Types::OBJECT.or(Types::LIST));
        let is_escaped = |key: &String| crate::cel::escape(key).is_some_and(|name| name != *key);
        match self.topology.list_type {
            _ if self.rust.respelling.is_some() => Some(Hazard::Respelt),
            Some(ListType::Set) if self.items.as_deref().is_some_and(is_compound) => {
                Some(Hazard::UnpairedList)
            }
            Some(ListType::Set) if self.items.as_deref().is_some_and(is_converted) => {
                Some(Hazard::UnpairedSet)
            }
            Some(ListType::Map) if self.topology.list_keys.iter().any(is_escaped) => {
                Some(Hazard::UnpairedList)
            }
            None | Some(ListType::Atomic) if self.rust.is_set => Some(Hazard::Reordered),
            _ => None,
        }
    }

    /// Whether CEL sees this string as a time, a duration or bytes.
    pub(super) fn is_parsed(&self) -> bool {
        self.limits.parsed_format().is_some()
    }
}
