//! Writes the test that two stored values are the same in Rust.

use super::spelling::{canonical, parsed};
use super::term::{Access, Term, reading, size, term};
use crate::cel::charges::LIST_LITERAL;
use crate::cel::compose;
use crate::meaning::annotations::Respelling;
use crate::meaning::encode::widen::without_choices;
use crate::meaning::encode::{is_typeless, is_visible};
use crate::meaning::hazard::Hazard;
use crate::meaning::members::Absence;
use crate::meaning::{Member, ValueSet};
use crate::model::{CollectVec, Json, ListType, Path, Release, Step, Types};

/// A plain list is walked by a list of its indexes, which the rule spells out.
const MAX_INDEXES: u64 = 1024;

/// Each level adds brackets, and the server's parser takes only so many.
const MAX_LEVELS: usize = 24;

/// What is done with a list or map that needs a loop, and may have more entries than this.
#[derive(Clone, Copy)]
pub(super) enum Loops {
    /// It is taken to have no more, to find out what such a limit would cost.
    Assume(u64),
    /// It is compared by `==`.
    Skip(u64),
}

/// A place where the test is only `==`, though that is wrong for some values.
pub(super) struct Gap {
    pub(super) path: Path,
    pub(super) hazard: Hazard,
    pub(super) cause: Cause,
}

#[derive(PartialEq)]
pub(super) enum Cause {
    /// The list or map at this path is too large for a loop. The text is the marker that limits it.
    Size(Path, &'static str),
    /// Rules cannot look inside the value.
    Opaque,
    Address,
    Spelling,
    Variants,
    HiddenDefault,
    NullKeys,
}

pub(super) struct Comparison {
    target: Release,
    loops: Loops,
    path: Path,
    pub(super) gaps: Vec<Gap>,
}

impl Comparison {
    pub(super) fn new(target: Release, loops: Loops) -> Self {
        Self { target, loops, path: Path::default(), gaps: vec![] }
    }

    fn below(&mut self, step: Step, work: &mut dyn FnMut(&mut Self) -> Term) -> Term {
        self.path.push(step);
        let test = work(self);
        self.path.pop();
        test
    }

    fn leave_gap(&mut self, (below, hazard): (Path, Hazard), cause: Cause) {
        let path = self.path.clone().joined(&below);
        self.gaps.push(Gap { path, hazard, cause });
    }

    /// Neither value is null. The test binds at least as tightly as `&&`.
    pub(super) fn same(&mut self, set: &ValueSet, new: &Term, old: &Term) -> Term {
        let set = &*without_choices(set);
        let Some(hazard) = set.hazard() else { return equal(set, new, old) };
        if let Some((new, old)) = canonical(set, new).zip(canonical(set, old)) {
            return equal_in_lists(&new, &old);
        }
        if let Some(both) = parsed(set, new, self.target).zip(parsed(set, old, self.target)) {
            return term!(1, "({} || {} == {})", equal(set, new, old), both.0, both.1);
        }
        let cause = match set.rust.respelling {
            Some(Respelling::Address) => Cause::Address,
            Some(Respelling::ByVariant) => Cause::Variants,
            Some(_) => Cause::Spelling,
            None if set.has_undeclared_keys() || self.path.steps().len() > MAX_LEVELS => {
                Cause::Opaque
            }
            None => {
                let (test, marker) = match (&set.items, &set.values) {
                    (Some(items), _) => (self.lists(set, items, new, old), "max_items"),
                    (_, Some(values)) => (self.maps(set, values, new, old), "max_properties"),
                    _ => return self.objects(set, new, old),
                };
                match test {
                    Some(test) => return test,
                    None => Cause::Size(self.path.clone(), marker),
                }
            }
        };
        self.leave_gap(hazard, cause);
        equal(set, new, old)
    }

    fn objects(&mut self, object: &ValueSet, new: &Term, old: &Term) -> Term {
        let mut tests = vec![];
        for (name, member) in &object.members {
            let step = Step::Property(name.clone());
            tests.push(self.below(step, &mut |this| this.members(name, member, new, old)));
        }
        // `has` does not see a key whose value is null, but `size` does.
        let counts =
            |member: &Member| member.absence == Absence::NoEntry && member.set.is_nullable();
        let null_keys = object.members.values().filter(|member| counts(member)).count();
        let others_vary =
            object.members.values().any(|member| !counts(member) && member.hazard().is_some());
        if null_keys > usize::from(!others_vary) {
            self.leave_gap((Path::default(), Hazard::UnseenKeys), Cause::NullKeys);
        }
        if null_keys > 0 && !others_vary {
            tests.push(term!(5, "size(dyn({})) == size(dyn({}))", new, old));
        }
        Term::all(tests)
    }

    /// Whether the member is the same in two objects.
    pub(super) fn members(&mut self, name: &str, member: &Member, new: &Term, old: &Term) -> Term {
        let set = &*without_choices(&member.set);
        let is_typed = is_visible(set) && crate::cel::escape(name).is_some();
        let (new, old) = (Access::to(new, name, is_typed), Access::to(old, name, is_typed));
        let hazard = if is_visible(set) { set.hazard() } else { member.set.hazard_in_text() };
        let is_plain = !is_typed || hazard.is_none() && !fails_on_null(set);
        let values = match hazard {
            _ if is_typed => self.same(set, &new.value, &old.value),
            hazard => {
                if let Some(hazard) = hazard {
                    self.leave_gap(hazard, Cause::Opaque);
                }
                equal_in_lists(&new.value, &old.value)
            }
        };
        if member.is_always_stored() && !set.is_nullable() {
            return values;
        }
        let absent = match (differs_from_absent(member, &new), differs_from_absent(member, &old)) {
            (Some(new), Some(old)) => term!(0, "!({}) && !({})", new, old),
            _ => {
                if matches!(member.absence, Absence::Value(_) | Absence::Unknown)
                    && !member.is_always_stored()
                {
                    self.leave_gap((Path::default(), Hazard::LeftOut), Cause::HiddenDefault);
                }
                if is_plain {
                    return equal_in_lists(&new.optional, &old.optional);
                }
                term!(0, "{} == {}", new.is_present, old.is_present)
            }
        };
        term!(3, "({} && {} ? {} : {})", new.is_present, old.is_present, values, absent)
    }

    /// How many rounds a loop over the list or map is charged for, unless it gets none.
    fn rounds(&self, set: &ValueSet) -> Option<u64> {
        match self.loops {
            Loops::Assume(most) => Some(size(set).min(most)),
            Loops::Skip(most) => Some(size(set)).filter(|size| *size <= most),
        }
    }

    fn variable(&self, letter: char) -> Term {
        Term::variable(&format!("{letter}{}", self.path.steps().len()))
    }

    fn lists(&mut self, list: &ValueSet, items: &ValueSet, new: &Term, old: &Term) -> Option<Term> {
        let rounds = self.rounds(list)?;
        let (a, b, index) = (self.variable('a'), self.variable('b'), self.variable('i'));
        let sizes = term!(3, "size({}) == size({})", new, old);
        let is_keyed = matches!(list.topology.list_type, Some(ListType::Set | ListType::Map));
        let is_ordered = !is_keyed && !list.rust.is_set;
        if let Some(key) = key(items, &a) {
            let each = term!(LIST_LITERAL + 1, "{}", key).looped(rounds);
            let name = &a.text;
            let keys = |list: &Term| term!(LIST_LITERAL, "{}.map({name}, {})", list, each);
            let (new, old) = (keys(new), keys(old));
            let pairs = rounds.saturating_mul(rounds).saturating_mul(2).saturating_add(1);
            return Some(match is_ordered {
                true => term!(rounds + 1, "{} == {}", new, old),
                false => term!(pairs, "sets.equivalent({}, {})", new, old),
            });
        }
        if is_ordered {
            let (ours, theirs) = (term!(1, "{}[{}]", new, index), term!(1, "{}[{}]", old, index));
            let same = self.elements(Step::Items, items, &ours, &theirs);
            let body = term!(2, "{} >= size({}) || {}", index, new, same).looped(rounds);
            let indexes = (0..rounds.min(MAX_INDEXES)).map(|at| at.to_string()).collect_vec();
            let (indexes, index) = (indexes.join(","), &index.text);
            let cost = if rounds > MAX_INDEXES { u64::MAX } else { LIST_LITERAL };
            return Some(term!(cost, "{} && [{indexes}].all({index}, {})", sizes, body));
        }
        let same = self.elements(Step::Items, items, &a, &b).looped(rounds);
        let (a, b) = (&a.text, &b.text);
        let kept = term!(
            0,
            "{}.all({a}, {})",
            new,
            term!(0, "{}.exists({b}, {})", old, same).looped(rounds)
        );
        if list.topology.list_type == Some(ListType::Map) {
            return Some(Term::all(vec![sizes, kept]));
        }
        // Two items that differ as they are stored may be one in Rust, so the sizes prove nothing.
        let found = term!(0, "{}.exists({a}, {})", new, same).looped(rounds);
        Some(term!(0, "{} && {}.all({b}, {})", kept, old, found))
    }

    fn maps(&mut self, map: &ValueSet, values: &ValueSet, new: &Term, old: &Term) -> Option<Term> {
        let (rounds, key) = (self.rounds(map)?, self.variable('k'));
        let (ours, theirs) = (term!(1, "{}[{}]", new, key), term!(1, "{}[{}]", old, key));
        let same = self.elements(Step::Values, values, &ours, &theirs);
        let body = term!(1, "{} in {} && {}", key, old, same).looped(rounds);
        let key = &key.text;
        Some(term!(3, "size({}) == size({}) && {}.all({key}, {})", new, old, new, body))
    }

    fn elements(&mut self, step: Step, set: &ValueSet, new: &Term, old: &Term) -> Term {
        let same = self.below(step, &mut |this| this.same(set, new, old));
        match set.is_nullable() {
            true => term!(
                6,
                "(dyn({}) == null ? dyn({}) == null : dyn({}) != null && {})",
                new,
                old,
                old,
                same
            ),
            false => same,
        }
    }
}

/// A scalar that stands for an item, so that lists of those can be compared whole.
fn key(items: &ValueSet, item: &Term) -> Option<Term> {
    let items = &*without_choices(items);
    let is_plain = items.types.is_scalar() && items.rust.respelling.is_none();
    (if is_plain { Some(item.clone()) } else { canonical(items, item) })
        .filter(|_| !items.is_nullable())
}

fn equal(set: &ValueSet, new: &Term, old: &Term) -> Term {
    match reading(set) {
        cost if cost <= 100 || fails_on_null(set) => term!(cost, "{} == {}", new, old),
        _ => equal_in_lists(new, old),
    }
}

/// The server charges for the one item of each list, however large that is.
fn equal_in_lists(new: &Term, old: &Term) -> Term {
    term!(2 * LIST_LITERAL + 1, "[{}] == [{}]", new, old)
}

/// Whether `==` may meet null in the place of a list or object. That is an error, and between lists
/// that a rule has built an error counts as equal.
fn fails_on_null(set: &ValueSet) -> bool {
    let mut fails = false;
    set.walk(&mut |set, path| {
        fails |= matches!(path.steps().last(), Some(Step::Items | Step::Values))
            && set.is_nullable()
            && set.types.meets(Types::LIST | Types::OBJECT)
            && !is_typeless(set.types);
    });
    fails
}

/// For a member whose absence stands for a value: whether it is there with another one.
pub(super) fn differs_from_absent(member: &Member, access: &Access) -> Option<Term> {
    let Absence::Value(value) = &member.absence else { return None };
    // Null is absent to CEL, and another value than the default to serde.
    if member.is_always_stored() || member.set.is_nullable() {
        return None;
    }
    let is_default = is_value(&member.set, &access.value, value)?;
    Some(term!(1, "{} && !({})", access.is_present, is_default))
}

/// Whether `stored` is what serde writes as `value`, if a rule can tell.
fn is_value(set: &ValueSet, stored: &Term, value: &Json) -> Option<Term> {
    let set = &*without_choices(set);
    let literal = match value {
        Json::Array(items) if items.is_empty() => return Some(term!(2, "size({}) == 0", stored)),
        _ if is_typeless(set.types) || set.is_parsed() => return None,
        Json::Object(entries) if set.values.is_some() || set.keeps_unknown => {
            return entries.is_empty().then(|| term!(3, "size(dyn({})) == 0", stored));
        }
        Json::Object(entries) => {
            let mut tests = vec![];
            for (name, member) in &set.members {
                let access = Access::to(stored, name, is_visible(&member.set));
                tests.push(match entries.get(name).filter(|value| **value != Json::Null) {
                    Some(value) if member.absence != Absence::Value(value.clone()) => {
                        term!(
                            0,
                            "{} && {}",
                            access.is_present,
                            is_value(&member.set, &access.value, value)?
                        )
                    }
                    Some(value) => {
                        let same = is_value(&member.set, &access.value, value)?;
                        term!(1, "(!{} || {})", access.is_present, same)
                    }
                    None => {
                        term!(
                            1,
                            "!({})",
                            differs_from_absent(member, &access)
                                .unwrap_or(access.is_present.clone())
                        )
                    }
                });
            }
            return Some(Term::all(tests));
        }
        Json::Array(_) | Json::Null => return None,
        Json::String(text) => compose::string(text),
        Json::Integer(whole) if set.types.meets(Types::FRACTION) => format!("{whole}.0"),
        scalar => scalar.to_string(),
    };
    Some(term!(literal.len() as u64, "{} == {literal}", stored))
}
