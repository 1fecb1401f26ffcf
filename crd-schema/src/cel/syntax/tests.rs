//! Whether the server agrees with these verdicts is for the tests against a server.

use fastrand::Rng;

use super::parser::MAX_LENGTH;
use super::*;

#[test]
fn prints_each_form_in_one_spelling() {
    for (text, canonical) in [
        ("self>=2", "self >= 2"),
        ("((a)) . b // c\n [ ? 0 ] . ? d", "a.b[?0].?d"),
        ("(a+b)*c-(d-e)-(f*g)", "(a + b) * c - (d - e) - f * g"),
        ("(a&&b)&&c||(d&&e)", "(a && b) && c || d && e"),
        ("(a?b:c)?(d?e:f):(g?h:i)", "(a ? b : c) ? (d ? e : f) : g ? h : i"),
        ("1in[1,?a,]==(a<b)", "1 in [1, ?a] == (a < b)"),
        ("[[,],{,},{?1:2,},.a.if{?as:1,}]", "[[], {}, {?1: 2}, .a.if{?as: 1}]"),
        ("[!!a, !!!a, !(!a), --a, !-1]", "[a, !a, !(!a), a, !-1]"),
        ("[- 1, --1, ---1, -(-1), -1.a, -1u, 1--1]", "[-1, 1, -(1), -(-1), -1.a, -1u, 1 - -1]"),
        ("[0x1F, 0xfU, 007, -0x8000000000000000]", "[31, 15u, 7, -9223372036854775808]"),
        ("[.5, 1E3, 1e+40, 1e-999, 1.e3]", "[0.5, 1000.0, 1e40, 0.0, 1.e3]"),
        (r#""\x41\101\u00e9\U0001F431\xff\?\`\"\'""#, r#"'AAé🐱ÿ?`"\''"#),
        (r"'\a\b\f\n\r\t\v'", r"'\u0007\u0008\u000c\u000a\u000d\u0009\u000b'"),
        ("[R'\\', '''a'\r\nb\r''', '''''', '']", r"['\\', 'a\'\u000ab\u000a', '', '']"),
        (r"[B'é\xff\377', bR'\n']", r"[b'\xc3\xa9\xff\xff', b'\\n']"),
        (".f(.a, self.namespace.if())", ".f(.a, self.namespace.if())"),
    ] {
        let tree = parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
        assert_eq!(tree.to_string(), canonical);
        assert_eq!(parse(canonical), Ok(tree));
    }
}

#[test]
fn names_the_first_mistake_and_its_place() {
    use Mistake::*;
    for (before, after, mistake) in [
        ("", "", ExpectedValue),
        ("f(a,", ")", ExpectedValue),
        ("a.", "(b)", ExpectedName),
        ("a{", "1: 2}", ExpectedName),
        ("'a' ", "'b'", ExpectedOperator),
        ("a.?b", "()", ExpectedOperator),
        ("(a)", "{}", ExpectedOperator),
        ("[,", "1]", ExpectedSymbol(']')),
        ("[1 ", "2]", ExpectedSymbol(']')),
        ("a ? b ", "? c : d : e", ExpectedSymbol(':')),
        ("a &&\n b ", "= c", SingleEquals),
        ("(a ", "and b)", ForeignLogic),
        ("a in ('b'", ", 'c')", Tuple),
        ("!", "-a", MixedPrefixes),
        ("-", "!a", MixedPrefixes),
        ("1 + ", "namespace.a", ReservedName),
        ("a.", "in", ReservedField),
        ("a + ", "`b-c`", QuotedName),
        ("a.", "`b+c`", QuotedName),
        ("a == ", "“b”", CurlyQuote),
        ("a ", "é", UnknownCharacter),
        ("a + ", "'b\n'", UnclosedString),
        ("", "'''a''", UnclosedString),
        ("", "'é\\", UnclosedString),
        ("'é", r"\d'", InvalidEscape),
        ("'", r"\é'", InvalidEscape),
        ("'", r"\400'", InvalidEscape),
        ("'", r"\ud800'", InvalidEscape),
        ("'", r"\UFFFFFFFF'", InvalidEscape),
        ("b'", r"\u0041'", InvalidEscape),
        ("rb", "'a'", RawBytesPrefix),
        ("0", "X1", HexPrefix),
        ("--", "9223372036854775808", NumberOutOfRange),
        ("", "18446744073709551616u", NumberOutOfRange),
        ("", "-1e999", NumberOutOfRange),
    ] {
        let text = format!("{before}{after}");
        assert_eq!(
            parse(&text),
            Err(ParseError::Syntax { mistake, offset: before.len() }),
            "{text}"
        );
    }
}

#[test]
fn a_span_covers_its_node() {
    let text = " ( 'é' + b ).f( -1 ) // c";
    let call = parse(text).unwrap();
    let ExprKind::Call { target: Some(target), args, .. } = &call.kind else { panic!("{call:?}") };
    let spans = [&call, target, &args[0]].map(|expr| &text[expr.span.clone()]);
    assert_eq!(spans, ["( 'é' + b ).f( -1 )", "'é' + b", "-1"]);
}

#[test]
fn nests_up_to_the_limit_on_the_default_stack_of_a_thread() {
    let check = || {
        for (open, close, most) in [
            ("(", ")", 249),
            ("[", "]", 249),
            ("f(", ")", 249),
            ("{1:", "}", 249),
            ("a[", "]", 249),
            ("a?a:", "", 249),
            ("a||a&&!a.f(", ")", 249),
            ("a||a&&![", "].a", 249),
            ("a||a&&!A{a:", "}?a:a", 249),
            ("a==(", ")", 124),
            ("a+(", ")", 124),
            ("a+a*(", ")", 83),
            ("", "+a", 250),
            ("", ".a", 250),
            ("", ".f()", 250),
            ("", "[0]", 250),
            ("(", ".a.a)", 125),
        ] {
            let nested = |levels| open.repeat(levels) + "a" + &close.repeat(levels);
            let tree = parse(&nested(most)).unwrap_or_else(|error| panic!("{open}: {error:?}"));
            assert!(parse(&tree.to_string()) == Ok(tree.clone()), "{open}a{close}");
            for levels in [most + 1, 5_000] {
                assert_eq!(
                    parse(&nested(levels)).err(),
                    Some(ParseError::TooDeep),
                    "{open}a{close}"
                );
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn only_length_limits_what_does_not_nest() {
    assert!(parse(&("a.b&&".repeat(19_000) + "a")).is_ok());
    assert!(parse(&("!".repeat(90_001) + "a")).is_ok());
    let string = |length| format!("'{}'", "é".repeat(length - 2));
    assert!(parse(&string(MAX_LENGTH)).is_ok());
    assert_eq!(parse(&string(MAX_LENGTH + 1)), Err(ParseError::TooLong));
}

#[test]
fn a_printed_tree_parses_back() {
    let mut random = Rng::with_seed(1);
    for _ in 0..5_000 {
        let tree = random_tree(&mut random, 4);
        assert_eq!(parse(&tree.to_string()).as_ref(), Ok(&tree), "{tree}");
    }
}

fn random_literal(random: &mut Rng) -> Literal {
    let length = random.usize(..4);
    match random.u8(..8) {
        0 => Literal::Null,
        1 => Literal::Bool(random.bool()),
        2 => Literal::Int(random.i64(..)),
        3 => Literal::Int([i64::MIN, -1, 0, 1][length]),
        4 => Literal::Uint(random.u64(..)),
        5 => Literal::Double(f64::from_bits(random.u64(..) & !(1 << 52))),
        6 => Literal::Bytes((0..length).map(|_| random.u8(..)).collect()),
        _ => Literal::String((0..length).map(|_| random.char(..'\u{100}')).collect()),
    }
}

fn random_tree(random: &mut Rng, depth: u8) -> Expr {
    use BinaryOp::*;
    let node = |kind| Expr { kind, span: 0..0 };
    let form = random.u8(..if depth == 0 { 2 } else { 12 });
    let (flag, count) = (random.bool(), random.usize(..3));
    let name = ["b", "e3", "r", "u", "x1"][random.usize(..5)].to_owned();
    let literal = random_literal(random);
    let relations = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In];
    let operators = [&relations[..], &[Add, Subtract, Multiply, Divide, Remainder]].concat();
    let op = operators[random.usize(..operators.len())];
    let mut part = || Box::new(random_tree(random, depth - 1));
    node(match form {
        0 => ExprKind::Literal(literal),
        1 => ExprKind::Ident(if flag { format!(".{name}") } else { name }),
        2 => ExprKind::Select { operand: part(), field: name, optional: flag },
        3 => ExprKind::Index { operand: part(), index: part(), optional: flag },
        4 => ExprKind::Call {
            target: flag.then(&mut part),
            function: name,
            args: (0..count).map(|_| *part()).collect(),
        },
        5 => ExprKind::Unary {
            op: if flag { UnaryOp::Not } else { UnaryOp::Negate },
            operand: part(),
        },
        6 => ExprKind::Binary { op, left: part(), right: part() },
        7 => ExprKind::Logical {
            op: if flag { LogicalOp::And } else { LogicalOp::Or },
            terms: (0..count + 2).map(|_| *part()).collect(),
        },
        8 => ExprKind::Conditional { condition: part(), then: part(), otherwise: part() },
        9 => {
            ExprKind::List((0..count).map(|_| Element { value: *part(), optional: flag }).collect())
        }
        10 => ExprKind::Map(
            (0..count).map(|_| Entry { key: *part(), value: *part(), optional: flag }).collect(),
        ),
        _ => {
            let key = node(ExprKind::Ident(name));
            let fields = vec![Entry { key, value: *part(), optional: flag }; count];
            ExprKind::Message { name: "a.B".to_owned(), fields }
        }
    })
}
