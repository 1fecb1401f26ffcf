//! Maps. A schema cannot limit keys, so they become members or get a rule.

use super::shapes::Lowering;
use crate::cel::compose;
use crate::meaning::annotations::Respelling;
use crate::meaning::limits::{Count, Limits};
use crate::meaning::members::Absence;
use crate::meaning::value_set::SetRule;
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, CollectVec, Json, Types};
use crate::shape::Shape;
use crate::shape::library::time::pattern_of_format;

impl Lowering {
    pub(super) fn map(&mut self, keys: &'static Shape, values: &'static Shape) -> ValueSet {
        let key = self.shape(keys);
        let Some(names) = fixed_names(&key) else { return map_of(key, self.element(values)) };
        let mut map = ValueSet { is_closed: true, ..ValueSet::of(Types::OBJECT) };
        map.rust.reads_every_key = true;
        map.rust.has_parsed_keys = !key.types.meets(Types::STRING);
        for name in names {
            let mut value = self.element(values);
            let variant = key.docs.variants.iter().find(|(variant, _)| *variant == name);
            value.docs.description =
                variant.and_then(|variant| variant.1.clone()).or(value.docs.description);
            map.add_member(&name, Member { absence: Absence::NoEntry, ..Member::optional(value) });
        }
        map
    }
}

/// Every key there can be, if they can be listed.
fn fixed_names(key: &ValueSet) -> Option<Vec<String>> {
    if key.types == Types::BOOLEAN {
        return Some(vec!["false".to_owned(), "true".to_owned()]);
    }
    let name = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Some(key.limits.allowed.as_ref()?.iter().map(name).collect_vec())
}

pub(super) fn map_of(key: ValueSet, values: ValueSet) -> ValueSet {
    let mut map = ValueSet { values: Some(Box::new(values)), ..ValueSet::of(Types::OBJECT) };
    let takes_any_text =
        |layer: &&ValueSet| layer.types == Types::STRING && layer.limits == Limits::default();
    let (tests, demands): (Vec<_>, Vec<_>) = match key.types {
        Types::STRING if key.choices.is_empty() => text_tests(&key.limits),
        Types::STRING if key.arms().any(|arm| takes_any_text(&&arm.set)) => vec![],
        Types::INTEGER if key.choices.is_empty() => {
            map.rust.has_parsed_keys = true;
            map.limits.properties = Count { min: None, max: number_of_integers(&key.limits) };
            integer_tests(&key.limits)
        }
        _ => {
            let what = "the keys of this map are not plain strings, integers or unit variants";
            return ValueSet::failed(
                Code::Inexpressible,
                what,
                "use a list of structs, with the key as a field",
            );
        }
    }
    .into_iter()
    .unzip();
    let is_unchecked = |format: &&String| pattern_of_format(format).is_none();
    if let (Some(format), []) =
        (key.limits.formats.iter().find(is_unchecked), &*key.limits.patterns)
    {
        let what = format!("the server cannot check a map's keys against the format `{format}`");
        map.fail(Code::MarkerWithoutEffect, what, "give the key's type a `pattern` too");
    }
    if !tests.is_empty() {
        let rule = format!("self.all(k, {})", tests.join(" && "));
        map.rules.push(SetRule::from(compose::rule(
            rule,
            format!("each key must {}", demands.join(" and ")),
        )));
    }
    for SetRule { rule, .. } in &key.rules {
        map.rules.push(SetRule::from(compose::for_each_key(rule)));
    }
    let is_time = key.limits.formats.iter().any(|format| format == "date-time");
    map.rust.respelling = (is_time || key.rust.respelling.is_some()).then_some(Respelling::Other);
    map.rust.keys = Some(Box::new(key));
    map
}

/// CEL tests of the key `k`, each with what it demands.
type Tests = Vec<(String, String)>;

fn text_tests(limits: &Limits) -> Tests {
    let Count { min, max } = limits.length;
    let mut tests = vec![];
    if let Some(min) = min {
        tests.push((format!("size(k) >= {min}"), format!("have a length of at least {min}")));
    }
    if let Some(max) = max {
        tests.push((format!("size(k) <= {max}"), format!("have a length of at most {max}")));
    }
    let of_formats = limits.formats.iter().filter_map(|format| pattern_of_format(format));
    for pattern in limits.patterns.iter().map(String::as_str).chain(of_formats) {
        let test = format!("k.matches({})", compose::string(pattern));
        tests.push((test, format!("match {}", compose::one_line(pattern))));
    }
    tests
}

fn integer_range(limits: &Limits) -> Option<(i128, i128)> {
    let (min, max) = (limits.minimum?, limits.maximum?);
    Some((
        min.value.whole()? + i128::from(min.is_exclusive),
        max.value.whole()? - i128::from(max.is_exclusive),
    ))
}

/// A small number of possible keys lowers the cost of the rule.
fn number_of_integers(limits: &Limits) -> Option<i64> {
    let (min, max) = integer_range(limits)?;
    i64::try_from(max - min + 1).ok().filter(|count| *count <= 1 << 16)
}

fn integer_tests(limits: &Limits) -> Tests {
    let (min, max) = integer_range(limits).unwrap_or((i64::MIN.into(), i64::MAX.into()));
    let (parsed, suffix, floor, ceiling) = match min {
        0.. => ("uint(k)", "u", 0, u64::MAX.into()),
        _ => ("int(k)", "", i64::MIN.into(), i64::MAX.into()),
    };
    // Writing the number back refuses `+1` and `01`, which CEL parses and serde does not.
    let mut range = vec![format!("string({parsed}) == k")];
    if min > floor {
        range.push(format!("{parsed} >= {min}{suffix}"));
    }
    if max < ceiling {
        range.push(format!("{parsed} <= {max}{suffix}"));
    }
    let mut tests = vec![(range.join(" && "), format!("be an integer from {min} to {max}"))];
    if limits.is_non_zero {
        tests.push(("k != '0'".to_owned(), "not be 0".to_owned()));
    }
    for factor in limits.multiples.iter().filter_map(|factor| factor.whole()) {
        let test = format!("{parsed} % {factor}{suffix} == 0{suffix}");
        tests.push((test, format!("be a multiple of {factor}")));
    }
    tests
}
