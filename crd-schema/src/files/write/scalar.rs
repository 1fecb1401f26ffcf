//! How one key or value is spelled, so that readers of YAML 1.1, of YAML 1.2 and go-yaml all get it
//! back.

use std::sync::LazyLock;

use crate::go::regex::Pattern;

/// What some reader takes for null, a boolean, a float or a special key, in one case or another.
const RESERVED_WORDS: [&str; 23] = [
    "", "~", "null", "true", "false", "y", "yes", "on", "n", "no", "off", "inf", "+inf", "-inf",
    ".inf", "+.inf", "-.inf", "nan", ".nan", "+.nan", "-.nan", "<<", "=",
];

/// At the start of a value, each of these begins something other than bare text.
const INDICATORS: &str = "!\"#%&'*,:>@[]`{|}";

/// Numbers of any size, once their underscores are gone: go-yaml drops those wherever they are.
static NUMBER: LazyLock<Pattern> = LazyLock::new(|| {
    any_of(&[
        r"[-+]?(\d+|\d*\.[\d.]*)([eE][-+]?\d+)?",
        r"[-+]?0([bB][01]+|[oO][0-7]+|[xX][\da-fA-F]+)",
        r"0(b[-+][01]+|o[-+][0-7]+)",
    ])
});

/// The other types of YAML 1.1: base 60, a radix with no digit, and timestamps, valid or not.
static OTHER_TYPE: LazyLock<Pattern> = LazyLock::new(|| {
    any_of(&[
        r"[-+]?[1-9][\d_]*(:[0-5]?\d)+",
        r"[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*",
        r"[-+]?0[bBoOxX]_+",
        r"\d{4}-\d\d?-\d\d?(([Tt]| +)\d\d?:\d\d?:\d\d?([.,]\d*)? *(Z|[-+]\d\d?(:\d\d)?)?)?",
    ])
});

fn any_of(forms: &[&str]) -> Pattern {
    Pattern::compile(&format!("^({})$", forms.join("|"))).expect("a valid constant pattern")
}

pub(super) fn key(name: &str) -> String {
    let is_bare = can_be_bare(name) && !name.contains(|c: char| ":,[]{}".contains(c));
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// A string value on one line.
pub(super) fn text(text: &str) -> String {
    match text {
        "." | "#" | "-" => format!("'{text}'"),
        _ if can_be_bare(text) && !text.chars().any(is_unusual_space) => text.to_owned(),
        _ => quoted(text),
    }
}

/// Whether a string has several lines, and is safe as a literal block. Tools that trim a document,
/// or indent a block anew, change the space at its edges and at the ends of its lines.
pub(super) fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && text.trim() == text
        && !text.contains(" \n")
        && text.chars().all(|c| c == '\n' || !(is_unprintable(c) || is_unusual_space(c)))
}

/// The digits that JSON has. YAML 1.1 also wants a point in every float, and a sign in its exponent.
pub(super) fn float(value: f64) -> String {
    let Some(number) = serde_json::Number::from_f64(value) else {
        return format!("{value}").replace("inf", ".inf").replace("NaN", ".nan");
    };
    let number = number.to_string();
    let Some((digits, exponent)) = number.split_once('e') else { return number };
    let point = if digits.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with(|c: char| c.is_ascii_digit()) { "+" } else { "" };
    format!("{digits}{point}e{sign}{exponent}")
}

fn can_be_bare(text: &str) -> bool {
    !is_another_type(text) && !holds_syntax(text) && !text.chars().any(is_unprintable)
}

fn is_another_type(text: &str) -> bool {
    if RESERVED_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return true;
    }
    text.starts_with(|c: char| c.is_ascii_digit() || "+-._".contains(c))
        && (NUMBER.is_match(&text.replace('_', "")) || OTHER_TYPE.is_match(text))
}

/// Whether a reader would see structure or a comment in the text, or trim it.
fn holds_syntax(text: &str) -> bool {
    let first_word = text.split_once(' ').map_or(text, |(word, _)| word);
    if matches!(first_word, "" | "-" | "?" | "---" | "...") {
        return true;
    }
    // The line break stands for the edges of the text.
    let mut previous = '\n';
    for c in text.chars() {
        match (previous, c) {
            ('\n', _) if INDICATORS.contains(c) => return true,
            (_, '#') if previous.is_whitespace() => return true,
            (':', ' ') => return true,
            _ => previous = c,
        }
    }
    matches!(previous, ' ' | ':')
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Such as a no-break space, which Helm's `trim` takes off the end of a document.
fn is_unusual_space(c: char) -> bool {
    c != ' ' && c.is_whitespace()
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match (short_escape(c), u32::from(c)) {
            (Some(letter), _) => {
                quoted.push('\\');
                quoted.push(letter);
            }
            _ if !is_unprintable(c) => quoted.push(c),
            (None, code @ ..=0xff) => quoted += &format!("\\x{code:02X}"),
            (None, code) => quoted += &format!("\\u{code:04X}"),
        }
    }
    quoted + "\""
}

/// The letter that stands for a character after a backslash.
fn short_escape(c: char) -> Option<char> {
    Some(match c {
        '"' | '\\' => c,
        '\0' => '0',
        '\x07'..='\r' => char::from(b"abtnvfr"[c as usize - 7]),
        '\x1b' => 'e',
        '\u{85}' => 'N',
        '\u{2028}' => 'L',
        '\u{2029}' => 'P',
        _ => return None,
    })
}
