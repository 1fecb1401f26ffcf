use super::Pattern;
use super::error::ErrorKind;

fn matches(pattern: &str, text: &str) -> bool {
    let pattern = Pattern::compile(pattern).unwrap();
    let is_match = pattern.program().searcher(text).is_match();
    assert_eq!(pattern.automata.is_match(pattern.program(), text), is_match);
    is_match
}

fn all<'t>(pattern: &str, text: &'t str) -> Vec<&'t str> {
    Pattern::compile(pattern).unwrap().find_all(text).collect()
}

#[test]
fn refuses_what_go_refuses_and_names_the_piece() {
    for (pattern, kind, piece) in [
        ("a(?=b)", ErrorKind::LookAround, "(?="),
        (r"(a)\1", ErrorKind::BackReference, r"\1"),
        ("a++", ErrorKind::DoubleRepeat, "++"),
        (r"a\Z", ErrorKind::EndOfText, r"\Z"),
        ("a{1001}", ErrorKind::RepeatCount, "{1001}"),
        ("(a{30}){40}", ErrorKind::NestedRepeatCount, "{40}"),
        ("(?x)a", ErrorKind::GroupSyntax, "(?x"),
        (r"[a\u0041]", ErrorKind::CodePoint, r"\u"),
        (r"\p{Alphabetic}", ErrorKind::UnicodeClass, r"\p{Alphabetic}"),
        ("*.com", ErrorKind::NothingToRepeat, "*"),
        ("x[az-a]", ErrorKind::BackwardRange, "z-a"),
        ("x[]", ErrorKind::UnclosedClass, "[]"),
        ("x(a(b)", ErrorKind::UnclosedGroup, "(a(b)"),
        ("[[:big:]]", ErrorKind::PosixClass, "[:big:]"),
    ] {
        let error = Pattern::compile(pattern).err().unwrap();
        assert_eq!((error.kind, &*error.piece), (kind, piece), "{pattern}");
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
    assert_eq!(Pattern::compile(&nested("(", 1000)).err().unwrap().kind, ErrorKind::TooDeep);
    assert!(!matches("(a*)*b", &"a".repeat(20_000)));
}

#[test]
fn an_automaton_that_remembers_earlier_texts_agrees_with_a_search() {
    let pieces =
        Vec::from_iter(r"a b a* b? . \n ^ $ \b \B (?m) | | (a|b$) [^a]{2} (^b)+".split(' '));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let source: String =
            (0..rng.u8(1..7)).filter_map(|_| rng.choice(&pieces).copied()).collect();
        let pattern = Pattern::compile(&source).unwrap();
        for _ in 0..30 {
            let text: String =
                (0..rng.u8(..6)).filter_map(|_| rng.choice(['a', 'b', 'é', '\n'])).collect();
            let remembered = pattern.automata.is_match(pattern.program(), &text);
            assert_eq!(remembered, pattern.find(&text).is_some(), "{source} on {text:?}");
        }
    }
}

#[test]
fn an_automaton_that_outgrows_its_room_keeps_its_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: String = (0..12_000).map(|_| if rng.bool() { 'a' } else { 'b' }).collect();
    let text = format!("x{noise}a{}c", "b".repeat(200));
    assert!(matches("^x[ab]*a[ab]{200}c", &text) && !matches("^x[ab]*a[ab]{199}c", &text));
}
