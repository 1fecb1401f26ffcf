//! Writes a set's limits as keywords.

use super::bounds::{
    COMPARISON_COST, Multiple, Remainder, move_unfit_limits, multiple, set_keyword, write_bound,
};
use super::junctors::{any_of, conjoin, not, of_values};
use super::{Conventions, Encoder, Surroundings};
use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Count, Limits, Side, Width};
use crate::model::{Code, CollectVec, Json, Number, Rule, Schema, Since, Type, Types};

impl Encoder {
    /// Writes the limits of a structural node, and returns the rules that complete them.
    pub(super) fn limits(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        place: Surroundings,
    ) -> Vec<Rule> {
        let mut implied = Limits::default();
        if let (Some(width), Some(_)) = (set.limits.width, schema.ty) {
            schema.format = Some(width.as_str().to_owned());
            if width == Width::Int32 && Since::NumberFormats.holds_on(self.target) {
                implied.minimum = Some(Bound::inclusive(Number::Integer(i32::MIN.into())));
                implied.maximum = Some(Bound::inclusive(Number::Integer(i32::MAX.into())));
            }
        }
        let remainders = self.write_limits(schema, set, &implied, place);
        move_unfit_limits(schema);

        if schema.ty == Some(Type::String) && schema.format.is_some() {
            // Beside a format, the server lets any list pass for a string.
            (schema.min_items, schema.max_items) = (Some(1), Some(0));
        }
        let is_given = set.limits.keywords.iter().any(|it| !it.schema.enum_values.is_empty());
        if !(is_given && self.conventions == Conventions::Verbatim) {
            let_null_past_enum(schema);
        }

        // Every `f32` has this bound: it is not worth a rule's share of the budget.
        let is_type_range = |rule: &Rule| rule.expression == format!("self <= {:?}", f32::MAX);
        let mut rules = vec![];
        for Remainder { rule, junctor } in remainders {
            match junctor {
                Some(junctor)
                    if is_type_range(&rule) || !self.affords(COMPARISON_COST, schema, place) =>
                {
                    conjoin(schema, junctor);
                }
                _ => rules.push(rule),
            }
        }
        rules
    }

    /// Writes those limits of `set` that are not `implied` already.
    pub(super) fn write_limits(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        implied: &Limits,
        place: Surroundings,
    ) -> Vec<Remainder> {
        let limits = &set.limits;
        if let Some(which) = limits.contradiction() {
            let what = format!("{which} leave no value");
            self.fail(
                place.origin,
                Code::NoValueFits,
                what,
                "loosen one; those of a field and its type both hold",
            );
            return vec![];
        }
        (schema.min_length, schema.max_length) = beyond(limits.length, implied.length);
        (schema.min_items, schema.max_items) = beyond(limits.items, implied.items);
        (schema.min_properties, schema.max_properties) =
            beyond(limits.properties, implied.properties);
        for pattern in limits.patterns.iter().filter(|own| !implied.patterns.contains(own)) {
            add(schema, |schema| &mut schema.pattern, pattern.clone());
        }
        for format in limits.formats.iter().filter(|own| !implied.formats.contains(own)) {
            add(schema, |schema| &mut schema.format, format.clone());
        }
        if let Some(allowed) = limits.allowed.as_ref().filter(|_| limits.allowed != implied.allowed)
        {
            schema.enum_values.clone_from(allowed);
            if set.types.meets(Types::FRACTION) {
                conjoin(schema, exactly_these_numbers(allowed));
            }
        }
        if !limits.refused.is_empty() && limits.refused != implied.refused {
            conjoin(schema, not(of_values(limits.refused.clone())));
        }
        if limits.is_non_zero && !implied.is_non_zero {
            conjoin(schema, not(of_values(vec![Json::Integer(0)])));
        }

        let mut remainders = vec![];
        for side in [Side::Lower, Side::Upper] {
            if let Some(bound) = limits.bound(side).filter(|own| Some(*own) != implied.bound(side))
            {
                remainders.extend(write_bound(schema, side, bound, set.types));
            }
        }
        for factor in limits.multiples.iter().filter(|own| !implied.multiples.contains(own)) {
            match multiple(*factor, set.types) {
                Some(Multiple::Keyword(keyword)) => {
                    add(schema, |schema| &mut schema.multiple_of, keyword)
                }
                Some(Multiple::Rule(rule)) => remainders.push(Remainder { rule, junctor: None }),
                None => {
                    let what = format!(
                        "the server cannot test exactly whether {} is a multiple of {factor}",
                        set.types.describe()
                    );
                    let help = "use a factor of at most 10 digits, or an integer in a smaller unit";
                    self.fail(place.origin, Code::Inexpressible, what, help);
                }
            }
        }
        for given in limits.keywords.iter().filter(|own| !implied.keywords.contains(own)) {
            self.write_as_given(schema, set, Schema::clone(&given.schema), place);
        }
        remainders
    }
}

/// Beside `enum`, null is refused. Out of sight, it no longer bounds the cost of rules.
pub(crate) fn let_null_past_enum(schema: &mut Schema) {
    if schema.nullable && !schema.enum_values.is_empty() {
        let values = std::mem::take(&mut schema.enum_values);
        let lengths =
            values.iter().filter_map(|value| Some(value.as_str()?.chars().count() as i64));
        schema.max_length = lengths.max().into_iter().chain(schema.max_length).min();
        schema.all_of.insert(0, of_values(values));
    }
}

fn beyond(own: Count, implied: Count) -> (Option<i64>, Option<i64>) {
    (own.min.filter(|_| own.min != implied.min), own.max.filter(|_| own.max != implied.max))
}

/// Sets a keyword, in `allOf` if the schema has it already.
pub(super) fn add<T>(schema: &mut Schema, keyword: fn(&mut Schema) -> &mut Option<T>, value: T) {
    if keyword(schema).is_none() {
        *keyword(schema) = Some(value);
    } else {
        let mut more = Schema::default();
        *keyword(&mut more) = Some(value);
        schema.all_of.push(more);
    }
}

/// The server cuts 1.5 to 1 before it compares it with a whole number in `enum`.
fn exactly_these_numbers(allowed: &[Json]) -> Schema {
    if !allowed.iter().any(|value| matches!(value, Json::Integer(_))) {
        return Schema::default();
    }
    let exactly = |value: f64| {
        let mut schema = Schema::default();
        set_keyword(&mut schema, Side::Lower, value, false);
        set_keyword(&mut schema, Side::Upper, value, false);
        schema
    };
    let arms = allowed.iter().map(|value| match value {
        Json::Integer(integer) => exactly(*integer as f64),
        other => of_values(vec![other.clone()]),
    });
    any_of(arms.collect_vec())
}
