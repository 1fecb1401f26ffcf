//! Random patterns. The server shows whether one matches by its verdict on a default.

use fastrand::Rng;
use serde_json::json;

use super::crds::{judge, with_spec};
use super::{pick, run};

/// Pieces that mean something to Go, to Rust, or to neither.
const SYNTAX: &str = r"a b 1 0 7 - , : ^ $ . | ( ) ( ) [ ] [ ] [^ { } * + ? *? {2} {2,} {,2} {0} {01} {3,2}
    {40} {1000} {1001} (?: (?i) (?i: (?-s: (?-) (?) (?x) (?U) (?P<n> (?<n> (?<> (?P=n) (?= (?<! (?#
    \ \\ \d \W \b \A \z \Z \Q \E \1 \8 \0 \18 \101 \x4 \x41 \x{ \x{D800} \x{110000} \u0041 \e \h \_ \< \é
    \- \] \C \pL \pX \p \p{Lu} \P{^Greek} \p{Grek} \p{Any} \p{Cs} \p{Alphabetic} [:alpha:] [:^word:] [:x:] [: :]
    && -- a-z z-a é \pl \p{Letter} \p{greek} \p{Old_Italic} \p{Cn} c d e f 2 3";
const ATOMS: &str = r"a a b b A k s é É 1 _ \n \x20 - . . ^ $ \A \z \b \B \d \D \w \W \s \S [ab] [^a] [a-c1]
    [^\W1] []a] [a&&b] [[:upper:]] [[:^lower:]] [\d-a] \pL \p{Lu} \PL \P{Ll} \p{Latin} \pC \Qa.\E \141 {,1}
    (?i) (?m) (?s) (?U) (?-i)";
const REPEATS: &str = "* + ? *? +? ?? {2} {0,2} {1,2}? {2,} {0}";
const LETTERS: &str = "aaabbAkKsſ\u{212a}éÉ1٣_ -.&]\n\u{b}😀";

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split_whitespace().collect::<Vec<_>>()).expect("some words")
}

pub fn random_pattern(rng: &mut Rng) -> String {
    (0..rng.u8(1..5)).map(|_| word(rng, SYNTAX)).collect()
}

fn plausible_pattern(rng: &mut Rng, depth: u8) -> String {
    let mut pattern = String::new();
    for _ in 0..rng.u8(1..4) {
        if depth < 2 && rng.u8(..4) == 0 {
            let open = word(rng, "( (?: (?i: (|");
            let branches: Vec<_> =
                (0..rng.u8(1..3)).map(|_| plausible_pattern(rng, depth + 1)).collect();
            pattern += &format!("{open}{})", branches.join("|"));
        } else {
            pattern += word(rng, ATOMS);
        }
        if rng.u8(..3) == 0 {
            pattern += word(rng, REPEATS);
        }
    }
    pattern
}

fn random_text(rng: &mut Rng) -> String {
    let letters: Vec<_> = LETTERS.chars().collect();
    (0..rng.u8(..8)).map(|_| pick(rng, &letters)).collect()
}

#[test]
fn patterns_are_read_as_the_server_reads_them() {
    run("pattern syntax", 200, |rng| {
        let pattern = random_pattern(rng);
        judge(&with_spec(json!({"type": "string", "pattern": pattern})), pattern)
    });
}

#[test]
fn patterns_match_what_they_match_on_the_server() {
    run("pattern matching", 200, |rng| {
        let (pattern, text) = (plausible_pattern(rng, 0), random_text(rng));
        let schema = json!({"type": "string", "pattern": pattern, "default": text});
        judge(&with_spec(schema), format!("{pattern} on {text:?}"))
    });
}

#[test]
fn rules_find_what_they_find_on_the_server() {
    run("pattern finding", 200, |rng| {
        let (pattern, text) = (plausible_pattern(rng, 0), random_text(rng));
        // Parities, so that about half of the rules hold.
        let rule = match rng.bool() {
            true => format!("self.findAll(r'{pattern}').size() % 2 == {}", rng.u8(..2)),
            false => format!("self.find(r'{pattern}').size() % 2 == {}", rng.u8(..2)),
        };
        let schema = json!({
            "type": "string", "maxLength": 10, "default": text,
            "x-kubernetes-validations": [{"rule": rule}],
        });
        judge(&with_spec(schema), format!("{rule} on {text:?}"))
    });
}
