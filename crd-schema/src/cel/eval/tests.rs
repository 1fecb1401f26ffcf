use super::*;
use crate::model::{Schema, Type};

/// Runs `rule` on a list of this many integers.
fn run(rule: &str, length: i64, budget: &mut Budget) -> Result<bool, Stop> {
    run_on(Release::v1(35), rule, length, budget)
}

fn run_on(target: Release, rule: &str, length: i64, budget: &mut Budget) -> Result<bool, Stop> {
    let items = Some(Box::new(Schema::of_type(Type::Integer)));
    let schema = Schema { items, ..Schema::of_type(Type::Array) };
    let value = Json::Array((0..length).map(Json::Integer).collect());
    let node = TypedSchema::new(&schema, false).unwrap();
    let on = Bindings { node, value: &value, old: None, is_old_optional: false };
    Program::compile(rule).unwrap().holds(on, target, budget)
}

fn verdict(rule: &str) -> Result<bool, Stop> {
    run(rule, 3, &mut Budget::default())
}

#[test]
fn each_library_answers() {
    for rule in [
        "self.map(i, i * 2) == [0, 2, 4] && self.exists_one(i, i > 1) && self.sum() == 3",
        "[1].all(y, .y == 1)",
        "self.transformMap(i, v, v + 1)[2] == 3 && self[?7].orValue(-1) == -1",
        "'a,é'.split(',')[1].size() == 1 && 'abc'.find('b.') == 'bc'",
        "'%s is %.1f'.format([['a'], 1234.5]) == '[\"a\"] is 1,234.5'",
        "'%f'.format(['NaN']) == 'NaN' && {'a-b': 1}.`a-b` == 1",
        "'%e|%.15e'.format([double('NaN'), 1.5]) == '   NaN|  1.500000×10⁰⁰'",
        "string(timestamp('2028-02-28T23:00:00Z') + duration('2h')) == '2028-02-29T01:00:00Z'",
        "url('https://[::1]:80/a b').getEscapedPath() == '/a%20b'",
        "cidr('192.0.2.0/24').containsIP('192.0.2.7') && !isIP('010.0.0.1')",
        "quantity('1Ki').sub(24) == quantity('1k') && !quantity('1000m').isInteger()",
        "semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10'))",
        "format.dns1035Label().validate('1a').hasValue()",
        "[[3, 1], [3]].flatten().distinct().sort() == [1, 3]",
        "lists.range(4).slice(1, 3).reverse() == [2, 1] && self.sortBy(i, -i)[0] == 2",
    ] {
        assert_eq!(verdict(rule), Ok(true), "{rule}");
    }
}

#[test]
fn only_a_deciding_side_absorbs_an_error() {
    assert_eq!(verdict("1 / 0 == 1 || true"), Ok(true));
    assert_eq!(verdict("self.all(i, 1 / i > 0)"), Ok(false));
    assert_eq!(verdict("1 / 0 == 1 || false"), Err(value::error("division by zero")));
    assert_eq!(
        verdict("{'a': 1}.b == 1 && true"),
        Err(Stop::Error(EvalError::MissingKey("b".into())))
    );
}

#[test]
fn a_named_time_zone_is_left_to_the_server() {
    let rule = "1 / 0 == 1 || timestamp(0).getHours('Europe/Paris') == 1";
    assert!(matches!(verdict(rule), Err(Stop::Unsupported(_))));
}

#[test]
fn a_costly_rule_ends_at_the_limit() {
    let cubic = "self.all(a, self.all(b, self.all(c, a + b + c >= 0))) || true";
    assert_eq!(run(cubic, 5000, &mut Budget::default()), Err(Stop::RuleLimit));

    let mut budget = Budget::default();

    let dear = format!(" !'{0}'.contains('{0}y')", "x".repeat(9_900));
    let verdicts: Vec<_> = (0..11).map(|_| run(&dear, 3, &mut budget)).collect();
    assert_eq!(verdicts[9..], [Ok(true), Err(Stop::ObjectLimit)]);
}

#[test]
fn work_that_the_server_prices_low_ends_too() {
    let text = "x".repeat(40_000);
    let squared = format!("'{text}'.replace('', '{text}').size() > 0");
    assert_eq!(verdict(&squared), Err(Stop::WorkLimit));
}

#[test]
fn the_deepest_rule_runs_on_a_small_stack() {
    assert_eq!(verdict(&format!("0{} == 240", " + 1".repeat(240))), Ok(true));
    let nested = format!("{}true{}", "[1].all(i, ".repeat(120), ")".repeat(120));
    assert_eq!(verdict(&nested), Ok(true));
}

#[test]
fn null_compares_as_on_each_release() {
    let nullable = |schema| Schema { nullable: true, ..schema };
    let mut item = nullable(Schema::of_type(Type::Object));
    for name in ["a", "b"] {
        item.properties.insert(name.to_owned(), nullable(Schema::of_type(Type::String)));
    }
    let schema = Schema { items: Some(Box::new(item)), ..Schema::of_type(Type::Array) };
    for (rule, new, old, expected) in [
        ("self == oldSelf", r#"[{"a":null}]"#, r#"[{"a":null}]"#, [false, true]),
        ("self == oldSelf", r#"[{"b":null}]"#, r#"[{"a":"x"}]"#, [false, true]),
        ("self == oldSelf", r#"[{"a":"x"}]"#, r#"[{"b":null}]"#, [false, false]),
        ("self == oldSelf", r#"[{"a":null}]"#, r#"[{"a":"x"}]"#, [false, false]),
        ("[self] == [oldSelf]", "[{}]", "[null]", [true, true]),
        ("[self] == [oldSelf]", "[null]", "[{}]", [false, false]),
    ] {
        let [value, old] = [new, old].map(|text| Json::parse(text.as_bytes()).unwrap());
        let node = TypedSchema::new(&schema, false).unwrap();
        let on = Bindings { node, value: &value, old: Some(&old), is_old_optional: false };
        let program = Program::compile(rule).unwrap();
        let holds = |minor| program.holds(on, Release::v1(minor), &mut Budget::default()).unwrap();
        assert_eq!([33, 34].map(holds), expected, "{new} against {old}");
    }
}

#[test]
fn an_item_that_cannot_be_read_fails_only_where_the_server_reads_it() {
    let items = Some(Box::new(Schema::of_type(Type::Integer)));
    let schema = Schema { items, ..Schema::of_type(Type::Array) };
    let value = Json::Array(vec![Json::Integer(2), Json::Float(3.0)]);
    for (rule, expected) in [
        ("size(self + [1]) == 3", Some(true)),
        ("(self + [1])[1] == 3", None),
        ("sets.contains([1], self)", Some(false)),
        ("sets.intersects(self, [1])", Some(false)),
    ] {
        let node = TypedSchema::new(&schema, false).unwrap();
        let on = Bindings { node, value: &value, old: None, is_old_optional: false };
        let verdict =
            Program::compile(rule).unwrap().holds(on, Release::v1(34), &mut Budget::default());
        assert_eq!(verdict.ok(), expected, "{rule}");
    }
}

#[test]
fn each_change_of_an_answer_comes_with_its_release() {
    // `None` is an error.
    for (rule, minor, before, from_then) in [
        ("'a'.indexOf('b', 1) == -1", 32, None, Some(true)),
        ("isIP('00000::1')", 32, Some(true), Some(false)),
        ("timestamp('2030-01-31T09:30:00+45:30') > timestamp(0)", 32, Some(true), None),
        ("cidr('10.0.0.0/16').containsCIDR('10.0.1.0/24')", 33, Some(false), Some(true)),
        ("'%e'.format([1.5]) == '1.500000×10⁰⁰'", 33, Some(false), Some(true)),
        ("''.lastIndexOf('/') == -1", 34, None, Some(true)),
        ("isURL('http://a:1,b:2')", 36, Some(true), Some(false)),
        ("[1].all(self, .self == 1)", 37, Some(true), None),
        ("lists.range(-1) == []", 37, Some(true), None),
        ("'ab'.indexOf('', 9) == 2", 37, Some(false), Some(true)),
        ("'ab'.lastIndexOf('', -1) == -1", 37, Some(true), None),
        ("timestamp(0).getHours('+01:75') == 2", 37, Some(true), None),
        ("dyn(1).orValue(2) == 1", 37, Some(true), None),
    ] {
        let on = |minor| run_on(Release::v1(minor), rule, 3, &mut Budget::default()).ok();
        assert_eq!([minor - 1, minor].map(on), [before, from_then], "{rule}");
    }
}

#[test]
fn the_newest_release_has_other_prices() {
    let text = "x".repeat(12_000);
    let verdicts = |test: &str| {
        let rule = format!("self.all(i, {test})");
        [36, 37].map(|minor| run_on(Release::v1(minor), &rule, 1000, &mut Budget::default()))
    };
    assert_eq!(verdicts(&format!("matches('{text}', '^x')")), [Ok(true), Err(Stop::RuleLimit)]);
    assert_eq!(verdicts(&format!("'{text}'.startsWith('x')")), [Err(Stop::RuleLimit), Ok(true)]);
    assert_eq!(verdicts(&format!("!'x'.endsWith('{text}')")), [Ok(true), Err(Stop::RuleLimit)]);
}
