//! Spellings at the edges of CEL's grammar: whether they are read, and as what.

use serde_json::{Value, json};

use super::judge::Judge;

/// What a line of `syntax.cel` cannot show.
const WITH_UNSEEN_CHARACTERS: [&str; 22] = [
    "true\n&&\r\ntrue\t&&\x0ctrue\r",
    "true\x0b&& true",
    "true\u{a0}&& true",
    "true\u{2028}&& true",
    "true\u{85}",
    "\u{feff}true",
    "true\0",
    "// é\ntrue // '\n&& true\n// c",
    "true // c\r&& false",
    "1 == - // c\n1 + 2",
    "self. // c\ns == 'a'",
    "'a\nb' != ''",
    "'a\rb' != ''",
    "r'a\nb' != ''",
    "'a\\\nb' != ''",
    "'''a\\\nb''' != ''",
    "'\t\x0b\x7f\u{2028}' == '\\t\\v\\x7f\\u2028'",
    "'\0' == '\\000'",
    "'''a\nb''' == 'a\\nb'",
    "'''a\r\nb\rc''' == 'a\\nb\\nc'",
    "r'''a\r\nb\rc''' == 'a\\nb\\nc'",
    "b'''a\r\nb\rc''' == b'a\\nb\\nc'",
];

/// What opens a level, what is innermost, what closes a level, and about how many levels parse.
const NESTINGS: [(&str, &str, &str, usize); 10] = [
    ("dyn(", "1", ")", 249),
    ("!(", "true", ")", 249),
    ("-(", "1", ")", 249),
    ("true && (", "true", ")", 249),
    ("true ? (", "1", ") : 1", 249),
    ("self.l[", "0", "]", 249),
    ("true == (", "true", ")", 124),
    ("1 + (", "1", ")", 124),
    ("1 + 1 * (", "1", ")", 83),
    ("(", "1", " + 1 + 1)", 125),
];

fn root_with(rule: &str) -> Value {
    let spec = json!({
        "type": "object",
        "properties": {
            "s": { "type": "string", "maxLength": 10 },
            "l": { "type": "array", "items": { "type": "integer" }, "maxItems": 3 },
        },
        "x-kubernetes-validations": [{ "rule": rule, "message": "no" }],
    });
    json!({ "type": "object", "properties": { "spec": spec } })
}

#[test]
fn spellings_are_read_as_the_server_reads_them() {
    let mut judge = Judge::default();
    for rule in include_str!("syntax.cel").lines().chain(WITH_UNSEEN_CHARACTERS) {
        let mut root = root_with(rule);
        if judge.case(&root).server.is_ok() {
            // Both sides run the rule on a default, so the values of its literals count too.
            root["properties"]["spec"]["default"] = json!({ "s": "a", "l": [1] });
            let server = judge.case(&root).server;
            assert_eq!(server, Ok(()), "`{rule}` is meant to hold");
        }
    }
    judge.assert_agreement();
}

#[test]
fn nesting_ends_where_the_servers_does() {
    let mut judge = Judge::default();
    for (open, innermost, close, limit) in NESTINGS {
        let mut is_accepted = |levels: usize| {
            let nested = open.repeat(levels) + innermost + &close.repeat(levels);
            judge.case(&root_with(&format!("({nested}) in []"))).server.is_ok()
        };
        let verdicts = [limit - 2, limit - 1, limit, limit + 1].map(&mut is_accepted);
        assert!(matches!(verdicts, [true, .., false]), "{open}{innermost}{close}: {verdicts:?}");
    }
    judge.assert_agreement();
}
