//! How a resource came to differ from its control, and whether the manual lists that as a limit.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::Value;

use super::control::new_name;
use super::writes::{Verb, Write};

pub struct Difference {
    /// The two differ after the last.
    pub writes: Vec<Write>,
    /// Why the resource refused the last, and why the control did.
    pub refusals: [Option<String>; 2],
    pub stores_old: bool,
    /// The control before that write, then the resource and the control after it.
    pub states: [Value; 3],
}

impl Difference {
    /// Those that differ, or that a refusal names.
    fn fields(&self) -> BTreeSet<&str> {
        let [_, actual, expected] = &self.states;
        let keys = self.states.iter().flat_map(|state| state.as_object().unwrap().keys());
        let is_named = |key: &&String| {
            self.refusals.iter().flatten().any(|text| text.contains(&format!(".{key}")))
        };
        let is_concerned = |key: &&String| match self.refusals {
            [None, None] => actual.get(*key) != expected.get(*key),
            _ => is_named(key),
        };
        keys.filter(is_concerned).map(String::as_str).collect()
    }

    /// Whether each entry of `limits` that differs is one that the last applier once sent and now
    /// drops, and that stays in one of the two and goes in the other.
    fn differs_in_dropped_entries(&self) -> bool {
        let ([_, actual, expected], Some((last, earlier))) =
            (&self.states, self.writes.split_last())
        else {
            return false;
        };
        let sends = |write: &Write, key: &str| {
            write.fields.get("limits").is_some_and(|it| it.get(key).is_some())
        };
        let is_its_apply =
            |write: &&Write| write.verb == Verb::Apply && write.is_old == last.is_old;
        ["a", "b", "c"].into_iter().all(|key| {
            let [own, controls] = [actual, expected].map(|state| &state["limits"][key]);
            own == controls
                || own.is_null() != controls.is_null()
                    && !sends(last, key)
                    && earlier.iter().filter(is_its_apply).any(|it| sends(it, key))
        })
    }

    /// The row of docs/guides/conversion.md that this is a case of.
    pub fn limit(&self) -> Option<&'static str> {
        let (last, fields) = (self.writes.last()?, self.fields());
        let is_only_in =
            |names: &[&str]| !fields.is_empty() && fields.iter().all(|it| names.contains(it));
        let both_wrote = self.writes.iter().any(|write| write.is_old != last.is_old);
        let is_dropped = |field: &&str| last.fields.keys().all(|key| new_name(key) != *field);
        let is_apply = last.verb == Verb::Apply && self.refusals[0].is_none();
        let leaves_half_a_struct = self.refusals[1].as_ref().is_some_and(|text| {
            text.contains("Required value") || text.contains("must be of type object")
        });
        let [_, actual, expected] = &self.states;
        if self.stores_old
            && last.is_old
            && self.refusals == [None, None]
            && visible(actual) == visible(expected)
            && holds(actual, expected)
        {
            Some("a hidden field comes back")
        } else if is_apply && leaves_half_a_struct && is_only_in(&["bind", "limits"]) {
            Some("an apply that the control refuses for half a struct")
        } else if is_apply && is_only_in(&["limits"]) && self.differs_in_dropped_entries() {
            Some("an entry that is owned by halves in the control")
        } else if is_apply
            && both_wrote
            && is_only_in(&["routes", "source", "load"])
            && fields.iter().all(is_dropped)
        {
            Some("an atomic value whose hidden part changed")
        } else {
            None
        }
    }
}

/// Less the fields inside values that only the new version has.
fn visible(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(visible).collect(),
        Value::Object(fields) => {
            let shown = fields.iter().filter(|(key, _)| {
                !["branch", "rewrite", "unit", "weight"].contains(&key.as_str())
            });
            shown.map(|(key, value)| (key, visible(value))).collect()
        }
        other => other.clone(),
    }
}

/// Whether `whole` has all that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Array(items) => items.iter().enumerate().all(|(index, it)| holds(&whole[index], it)),
        Value::Object(fields) => fields.iter().all(|(key, it)| holds(&whole[key], it)),
        _ => whole == part,
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = self.fields();
        for write in &self.writes {
            let is_shown =
                |key: &str| write.is_status || fields.is_empty() || fields.contains(new_name(key));
            let shown = write.fields.iter().filter(|(key, _)| is_shown(key));
            let shown = Value::from_iter(shown.map(|(key, value)| (key, value.clone())));
            let place = if write.is_status { " status" } else { "" };
            writeln!(f, "  {} {:?}{place} {shown}", write.manager(), write.verb)?;
        }
        for (name, state) in ["before", "actual", "control"].iter().zip(&self.states) {
            writeln!(
                f,
                "  {name}: {}",
                Value::from_iter(fields.iter().map(|key| (*key, state[key].clone())))
            )?;
        }
        writeln!(f, "  refusals: {:?}", self.refusals)
    }
}
