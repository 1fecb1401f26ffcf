use crate::errors::Errors;

/// Each error's message, with its help.
fn errors(source: &str) -> Vec<String> {
    let input = syn::parse_str(source).unwrap();
    let mut errors = Errors::default();
    crate::checked_item(&input, &mut errors);
    let tokens = errors.into_tokens().into_iter().filter_map(|tree| match tree {
        proc_macro2::TokenTree::Group(call) => syn::parse2::<syn::LitStr>(call.stream()).ok(),
        _ => None,
    });
    tokens.map(|message| message.value()).collect()
}

#[track_caller]
fn assert_one_error(source: &str, part: &str) {
    let found = errors(source);
    assert!(matches!(&found[..], [only] if only.contains(part)), "{source}: {found:#?}");
}

#[track_caller]
fn assert_clean(source: &str) {
    assert_eq!(errors(source), [""; 0], "{source}");
}

#[test]
fn a_leftover_is_refused_until_the_spelling_that_it_offers_stands_beside_it() {
    let cases = [
        ("schemars(range(min = 1, max = MAX))", "u8", "minimum = 1, maximum = MAX"),
        ("garde(range(equal = 3))", "u8", "minimum = 3, maximum = 3"),
        ("validate(length(min = 1))", "Option<String>", "min_length = 1"),
        ("schemars(length(max = 4))", "Option<Vec<String>>", "max_items = 4"),
        ("garde(length(chars, max = 4))", "BTreeMap<String, Vec<u8>>", "max_properties = 4"),
        (r#"schemars(regex(pattern = r"^\d$"))"#, "String", r#"pattern = r"^\d$""#),
        (r#"garde(pattern("^a"))"#, "String", r#"pattern = "^a""#),
        (r#"validate(regex(path = "NAME"))"#, "String", r#"pattern = "..""#),
        ("garde(url)", "String", r#"format = "uri""#),
        ("validate(email)", "String", r#"format = "email""#),
        ("schemars(required)", "Option<u8>", "required"),
        ("schemars(inner(length(max = 9)))", "Vec<String>", "items(max_length = 9)"),
        ("garde(inner(length(max = 9)))", "Option<String>", "max_length = 9"),
        (r#"schemars(with = "String")"#, "Other", "with = String"),
        ("schemars(regex(pattern = names::NAME))", "String", "pattern = names::NAME"),
        ("schemars(range(max = Self::MAX))", "u8", "maximum = Self::MAX"),
        ("schemars(range(max = MAX as i64))", "u8", "maximum = MAX as i64"),
        (r#"x_kube(validation = "a".replace("a", "b"))"#, "u8", r#"rule = "..""#),
        (r#"x_kube(validation = frozen("a"))"#, "u8", r#"rule = "..""#),
        (r#"validate(rule = "a", message = "b")"#, "u8", r#"rule(expr = "a", message = "b")"#),
        ("schemars(default)", "u8", "default = Default::default()"),
        ("x_kube(validation = RULE)", "u8", "rule = RULE"),
        (
            "x_kube(validation = Rule::new(RULE).message(WHY))",
            "u8",
            "rule(expr = RULE, message = WHY)",
        ),
        (r#"x_kube(validation = Rule::new(format!("{A}")))"#, "u8", r#"rule = "..""#),
        (r#"validate(rule = Rule::new("a"))"#, "u8", r#"rule = "a""#),
        (
            "x_kube(merge_strategy = ListMerge::Map(vec![KEY.into()]))",
            "Vec<A>",
            "list_map_key = KEY",
        ),
        (r#"schemars(default = "a::b")"#, "u8", "default = a::b()"),
        (r#"schemars(description = "Hi.")"#, "u8", r#"description = "Hi.""#),
        (r#"x_kube(validation = "self > 1")"#, "u8", r#"rule = "self > 1""#),
        (r#"x_kube(validation = Rule::new("a"))"#, "u8", r#"rule = "a""#),
        (r#"x_kube(validation = ("a", "b"))"#, "u8", r#"rule(expr = "a", message = "b")"#),
        (
            r#"x_kube(validation = Rule::new("a").message(Message::Expression("b".into()))
                .reason(Reason::FieldValueForbidden).optional_old_self(true))"#,
            "u8",
            r#"rule(expr = "a", message_expression = "b", reason = "FieldValueForbidden", optional_old_self)"#,
        ),
        ("x_kube(merge_strategy = ListMerge::Set)", "Vec<u8>", r#"list_type = "set""#),
        ("x_kube(merge_strategy = StructMerge::Atomic)", "Other", r#"map_type = "atomic""#),
        (
            r#"x_kube(merge_strategy = ListMerge::Map(vec!["a".into(), "b".into()]))"#,
            "Vec<Other>",
            r#"list_map_key = "a", list_map_key = "b""#,
        ),
    ];
    for (theirs, ty, ours) in cases {
        let with = |ours: &str| format!("struct S {{ #[{theirs}] #[crd({ours})] field: {ty} }}");
        assert_one_error(&with(""), &format!("write `#[crd({ours})]`"));
        assert_clean(&with(ours));
        assert_clean(&with("ignore_foreign_attributes"));
    }
}

#[test]
fn half_a_translation_is_refused() {
    assert_one_error(
        "struct S { #[garde(range(min = 1, max = 2))] #[crd(minimum = 1)] a: u8 }",
        "`#[crd(maximum = 2)]`",
    );
    assert_one_error(
        r#"#[x_kube(validation = "a", validation = "b")] #[crd(rule = "a")] struct S { a: u8 }"#,
        r#"`#[crd(rule = "b")]`"#,
    );
    assert_one_error(
        r#"enum E { A { #[schemars(extend("x-kubernetes-list-type" = "set"))] #[crd(max_items = 1)] a: Vec<u8> } }"#,
        "list_type",
    );
}

#[test]
fn a_key_that_says_something_else_does_not_stand_in() {
    let field =
        |theirs: &str, ours: &str| format!("struct S {{ #[{theirs}] #[crd({ours})] a: A }}");
    assert_one_error(&field(r#"schemars(schema_with = "f")"#, "schemars"), "what `f` adds");
    assert_one_error(&field(r#"schemars(with = "B")"#, "schemars"), "with = B");
    assert_one_error(&field(r#"x_kube(validation = "self > 1")"#, "immutable"), "self > 1");

    let two = r#"x_kube(validation = "self > 1", validation = "self == oldSelf")"#;
    assert_one_error(&field(two, "immutable"), "self > 1");
    assert_clean(&field(two, r#"immutable, rule = "self > 1""#));
}

#[test]
fn the_help_for_an_extension_leads_out() {
    let with = |ours: &str| {
        let theirs = r#"schemars(extend("x-kubernetes-list-type" = "set"))"#;
        format!(r#"struct S {{ #[{theirs}] #[crd(list_type = "set", {ours})] a: Vec<u8> }}"#)
    };
    assert_one_error(&with(""), "and remove this; to keep it for `JsonSchema`, also add");
    assert_clean(&with("ignore_foreign_attributes"));
}

#[test]
fn the_values_of_an_extension_are_carried_over() {
    for (theirs, ours) in [
        (
            r#""x-kubernetes-list-type" = "map", "x-kubernetes-list-map-keys" = ["a", B]"#,
            r#"list_type = "map", list_map_key = "a", list_map_key = B"#,
        ),
        (
            r#""x-kubernetes-preserve-unknown-fields" = true, "maxItems" = MOST"#,
            "preserve_unknown_fields, max_items = MOST",
        ),
        (
            r#""x-kubernetes-validations" = [{"message": "m", "rule": "a", "optionalOldSelf": true}, {"rule": B}]"#,
            r#"rule(expr = "a", message = "m", optional_old_self), rule = B"#,
        ),
        (r#""enum" = ["a", "b"], "minimum" = -1"#, r#"enum_values = ["a", "b"], minimum = -1"#),
        (
            r#""oneOf" = [{"required": ["a"]}], "not" = {"maximum": -1.5}"#,
            r##"keywords = r#"{"oneOf": [{"required": ["a"]}], "not": {"maximum": -1.5}}"#"##,
        ),
        (r#""oneOf" = arms()"#, r##"keywords = r#"{..}"#"##),
    ] {
        assert_one_error(
            &format!("struct S {{ #[schemars(extend({theirs}))] a: A }}"),
            &format!("`#[crd({ours})]`"),
        );
        assert_clean(&format!("struct S {{ #[crd({ours})] a: A }}"));
    }
}

#[test]
fn a_default_that_says_nothing_is_to_be_deleted() {
    assert_one_error("struct S { #[schemars(default)] a: Option<u8> }", "help: delete it");
    assert_one_error(
        "struct S { #[schemars(default)] #[serde(default)] a: u8 }",
        "help: delete it",
    );
}

#[test]
fn kubes_own_validation_draws_a_warning() {
    let warns = |source: &str| {
        let mut errors = Errors::default();
        crate::checked_item(&syn::parse_str(source).unwrap(), &mut errors);
        errors.into_tokens().to_string().contains("`validate_cel` runs only the rules")
    };
    assert!(warns(&spec(r#"schema = "derived", cel"#, "")));
    assert!(warns("#[x_kube(cel)] struct S { a: u8 }"));
    assert!(!warns(&spec(r#"schema = "derived", cel"#, "ignore_foreign_attributes")));
}

#[test]
fn what_never_reached_the_crd_is_left_alone() {
    assert_clean(
        r#"#[schemars(crate = "other", deny_unknown_fields)] #[garde(allow_unvalidated)]
        struct S {
            #[garde(dive, custom(check), ascii)] a: Inner,
            #[validate(nested)] b: Inner,
            #[serde(skip)] #[garde(range(min = 1))] c: u8,
        }"#,
    );
    assert_clean("#[crd(ignore_foreign_attributes)] struct S { #[garde(email)] a: String }");
}

fn spec(kube: &str, crd: &str) -> String {
    format!(
        r#"#[kube(group = "a.io", version = "v1", kind = "Foo", {kube})] #[crd({crd})]
        struct FooSpec {{ a: u8 }}"#
    )
}

#[test]
fn kube_and_crd_stand_side_by_side() {
    let own = r#"resource(rule = "a"), list_kind = "Foos", label("a", "b"), selectable_field = ".spec.a""#;
    assert_clean(&spec(r#"schema = "disabled", status = "Status<A, B>", doc = "Hi.""#, own));
    assert_clean(&spec(r#"schema = "derived", validation = "a""#, own));
    assert_clean(&spec(r#"schema = "manual""#, "ignore_foreign_attributes"));
}

#[test]
fn what_kube_would_lose_or_contradict_is_refused() {
    assert_one_error(&spec("", ""), r#"add `schema = "disabled"`"#);
    assert_one_error(&spec(r#"schema = "manual""#, ""), "nothing of the `JsonSchema`");
    assert_one_error(&spec(r#"schema = "derived", validation = "a""#, ""), "resource(rule");
    for (kube, crd, part) in [
        (r#"validation = "a""#, "", r#"`#[crd(resource(rule = "a"))]`"#),
        (r#"validation = "a""#, r#"resource(rule = "a")"#, "in its place"),
        (r#"scale = "{}""#, "", "no status"),
        (r#"doc = "A.""#, r#"resource(description = "B.")"#, "describes this resource already"),
        ("", r#"version = "v2""#, "`version` comes from there"),
        ("", "unserved", "`#[kube(served = false)]`"),
        ("", "status = Status", "`status` comes from there"),
    ] {
        assert_one_error(&spec(&format!(r#"schema = "disabled", {kube}"#), crd), part);
    }
}
