//! The spellings of other generators. Our own are checked against the catalogue, in `generate`.

use super::*;
use crate::meaning::limits::Bound;
use crate::meaning::value_set::{Group, GroupCount, Reading, Selector};
use crate::model::{Number, Rule, Type, tree_of};

fn with_rule(mut schema: Schema, expression: &str) -> Schema {
    schema.rules.push(Rule { expression: expression.to_owned(), ..Rule::default() });
    schema
}

fn object(names: &[&str]) -> Schema {
    let properties = names.iter().map(|&name| (name.to_owned(), Schema::of_type(Type::String)));
    Schema { properties: tree_of(properties), ..Schema::of_type(Type::Object) }
}

fn requiring(names: &[&str]) -> Schema {
    Schema { required: names.iter().map(|&name| name.to_owned()).collect(), ..Schema::default() }
}

fn group(count: GroupCount) -> Group {
    Group { count, members: vec!["a".to_owned(), "b".to_owned()], counts_null: false }
}

#[test]
fn a_one_of_group_is_read_from_any_usual_rule() {
    use GroupCount::*;
    for (rule, count) in [
        ("[has(self.a),has(self.b)].filter(x,x==true).size() == 1", Exactly),
        ("[has(self.a),has(self.b)].filter(x,x==true).size() <= 1", AtMost),
        ("[has(self.a),has(self.b)].filter(x,x==true).size() >= 1", AtLeast),
        ("(has(self.a)?1:0)+(has(self.b)?1:0) < 2", AtMost),
        ("[has(self.a), has(self.b)].exists_one(set, set)", Exactly),
        ("has(self.a) != has(self.b)", Exactly),
        ("!(has(self.a) && has(self.b))", AtMost),
        ("!has(self.a) || !has(self.b) // not both", AtMost),
        ("(has(self.a)) || has(self.b)", AtLeast),
    ] {
        let set = recover(&with_rule(object(&["a", "b"]), rule));
        assert_eq!(set.groups, [group(count)], "{rule}");
        assert_eq!(set.unread_rules().count(), 0, "{rule}");
    }
}

#[test]
fn any_other_rule_stays_a_rule() {
    for rule in [
        "has(self.a) || has(self.c)",
        "has(self.a) || has(oldSelf.b)",
        "has(self.a) != has(self.a)",
        "!has(self.a) || has(self.b)",
        "[has(self.a), has(self.b)].filter(x, x == false).size() == 1",
        "has(self.a) ||",
    ] {
        let set = recover(&with_rule(object(&["a", "b"]), rule));
        assert!(set.groups.is_empty() && set.unread_rules().count() == 1, "{rule}");
    }
}

#[test]
fn a_bound_is_read_however_it_is_spelt() {
    for rule in ["self >= 2", "self>=2", "2 <= self", "((self) >= 0x2)"] {
        let set = recover(&with_rule(Schema::of_type(Type::Integer), rule));
        assert_eq!(set.limits.minimum, Some(Bound::inclusive(Number::Integer(2))), "{rule}");
        assert!(set.rules[0].read_as == Some(Reading::Limits), "{rule}");
    }
    let partly = recover(&with_rule(Schema::of_type(Type::Integer), "self < 9 && self != 4"));
    assert_eq!(partly.limits.maximum, Some(Bound::exclusive(Number::Integer(9))));
    assert_eq!(partly.unread_rules().count(), 1);
}

#[test]
fn kubes_enum_with_data_is_a_union_by_key() {
    let one_of = vec![requiring(&["a"]), requiring(&["b"])];
    let set = recover(&Schema { one_of, ..object(&["a", "b"]) });
    assert!(set.choices[0].selector == Selector::Key && set.conditions.is_empty());
    assert_eq!(set.choices[0].tags(), ["a", "b"]);
}

#[test]
fn junctors_over_required_keys_are_groups() {
    let any_of = vec![requiring(&["a"]), requiring(&["b"])];
    assert_eq!(
        recover(&Schema { any_of, ..object(&["a", "b"]) }).groups,
        [group(GroupCount::AtLeast)]
    );
    let not = Some(Box::new(requiring(&["a", "b"])));
    assert_eq!(recover(&Schema { not, ..object(&["a", "b"]) }).groups, [group(GroupCount::AtMost)]);
}

#[test]
fn controller_gens_int_or_string_is_no_union() {
    let any_of = vec![Schema::of_type(Type::Integer), Schema::of_type(Type::String)];
    let set = recover(&Schema { int_or_string: true, any_of, ..Schema::default() });
    assert!(set == ValueSet::of(Types::INT_OR_STRING));
}

#[test]
fn a_nullable_enum_takes_null_only_where_the_server_does() {
    let nullable = Schema { nullable: true, ..Schema::of_type(Type::String) };
    let kubes = recover(&Schema { enum_values: vec!["a".into(), Json::Null], ..nullable.clone() });
    let listed = Schema { enum_values: vec!["a".into()], ..Schema::default() };
    let ours = recover(&Schema { all_of: vec![listed], ..nullable });
    for set in [&kubes, &ours] {
        assert_eq!(set.limits.allowed, Some(vec!["a".into()]));
    }
    assert!(kubes.limits.refuses_null && !ours.limits.refuses_null);
}

#[test]
fn a_junctor_that_is_not_understood_is_kept() {
    let one_of = vec![requiring(&["a", "b"]), requiring(&["c"])];
    let set = recover(&Schema { one_of, ..object(&["a", "b", "c"]) });
    assert!(matches!(&*set.conditions, [Condition::ExactlyOne(arms)] if arms.len() == 2));
}
