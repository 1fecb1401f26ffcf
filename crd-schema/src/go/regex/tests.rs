use super::Pattern;
use super::error::Flaw;

fn matches(pattern: &str, text: &str) -> bool {
    Pattern::compile(pattern).unwrap().is_match(text)
}

fn all<'t>(pattern: &str, text: &'t str) -> Vec<&'t str> {
    Pattern::compile(pattern).unwrap().find_all(text).collect()
}

#[test]
fn refuses_what_go_refuses_and_names_the_piece() {
    for (pattern, flaw, piece) in [
        ("a(?=b)", Flaw::LookAround, "(?="),
        (r"(a)\1", Flaw::BackReference, r"\1"),
        ("a++", Flaw::DoubleRepeat, "++"),
        (r"a\Z", Flaw::EndOfText, r"\Z"),
        ("a{1001}", Flaw::RepeatCount, "{1001}"),
        ("(a{30}){40}", Flaw::NestedRepeatCount, "{40}"),
        ("(?x)a", Flaw::GroupSyntax, "(?x"),
        (r"[a\u0041]", Flaw::CodePoint, r"\u"),
        (r"\p{Alphabetic}", Flaw::UnicodeClass, r"\p{Alphabetic}"),
        ("*.com", Flaw::NothingToRepeat, "*"),
        ("x[az-a]", Flaw::BackwardRange, "z-a"),
        ("x[]", Flaw::UnclosedClass, "[]"),
        ("x(a(b)", Flaw::UnclosedGroup, "(a(b)"),
        ("[[:big:]]", Flaw::PosixClass, "[:big:]"),
    ] {
        let error = Pattern::compile(pattern).unwrap_err();
        assert_eq!((error.flaw, &*error.piece), (flaw, piece), "{pattern}");
    }
}

#[test]
fn reads_what_rust_reads_otherwise() {
    assert!(matches(r"^\Q.*\E$", ".*") && !matches(r"\Q.*", "ab"));
    assert!(matches("^a{,5}$", "a{,5}") && !matches("a{,5}", "aa"));
    assert!(matches("^[a&&b]$", "&") && matches("^[[a]]$", "[]"));
    assert!(!matches(r"\d", "٣") && !matches(r"\w", "é") && !matches(r"\s", "\u{b}"));
    assert!(matches(r"é\ba", "éa") && matches(r"\<", "<") && matches(r"\101", "A"));
    assert!(matches(r"(?i)k", "\u{212a}") && !matches(r"(?i)[^k]", "K"));
    assert!(matches(r"\p{Greek}", "λ") && !matches(r"\p{^Greek}", "λ"));
    assert!(!matches("a$", "a\n") && matches("(?m)a$", "a\n"));
}

#[test]
fn finds_the_leftmost_preferred_match() {
    assert_eq!(Pattern::compile("a|ab").unwrap().find("cab"), Some("a"));
    assert_eq!(all("a{2,3}", "aaaaaaa"), ["aaa", "aaa"]);
    assert_eq!(all("a+?", "aa"), ["a", "a"]);
    assert_eq!(all("a*", "éaab"), ["", "aa", ""]);
    assert_eq!(all("(|a)*", "aa"), ["", "", ""]);
    assert_eq!(all("^a", "aa"), ["a"]);
}

#[test]
fn neither_depth_nor_ambiguity_does_harm() {
    let nested = |open: &str, depth| open.repeat(depth) + "a" + &")".repeat(depth);
    assert!(matches(&nested("(", 999), "a") && matches(&nested("(?:", 100_000), "a"));
    assert_eq!(Pattern::compile(&nested("(", 1000)).unwrap_err().flaw, Flaw::TooDeep);
    assert!(!matches("(a*)*b", &"a".repeat(20_000)));
}
