//! Rust names for names on the wire, which may hold anything.

use std::collections::{HashMap, HashSet};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// Keywords that `r#` does not turn into names.
const NEVER_RAW: [&str; 3] = ["crate", "self", "super"];

/// A longer name is cut, which keeps every line within rustfmt's width.
const MAX_NAME_BYTES: usize = 56;

const SYMBOLS: [(char, &str); 16] = [
    ('!', "not"),
    ('=', "equal"),
    ('<', "less"),
    ('>', "greater"),
    ('~', "match"),
    ('*', "star"),
    ('+', "plus"),
    ('-', "minus"),
    ('/', "slash"),
    ('.', "dot"),
    ('%', "percent"),
    ('&', "and"),
    ('|', "or"),
    ('$', "dollar"),
    ('_', "underscore"),
    (' ', "space"),
];

/// In lower case: `podIPs` has `pod` and `ips`. A name with no letter or digit has its symbols.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = vec![];
    for run in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty()) {
        let bytes = run.as_bytes();
        let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
        for (at, byte) in bytes.iter().enumerate() {
            // `URLs` and `IPv4` are one word each.
            let ends_acronym =
                is_lower(at + 1) && (is_lower(at + 2) || !b"sv".contains(&bytes[at + 1]));
            let starts = at == 0
                || byte.is_ascii_uppercase()
                    && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym);
            words.extend(starts.then(String::new));
            words
                .last_mut()
                .into_iter()
                .for_each(|word| word.push(byte.to_ascii_lowercase().into()));
        }
    }
    if name.is_empty() {
        words.push("empty".to_owned());
    } else if name.starts_with('-') && name.parse::<f64>().is_ok() {
        words.insert(0, "minus".to_owned());
    } else if words.is_empty() {
        let named =
            |c| SYMBOLS.iter().find(|(symbol, _)| *symbol == c).map(|(_, word)| word.to_string());
        words.extend(name.chars().filter_map(named));
    }
    words
}

/// It starts with a digit if the first word does.
pub(super) fn pascal(words: &[String]) -> String {
    let mut name = String::new();
    for word in words {
        let is_digit = |c: char| c.is_ascii_digit();
        name.extend((name.ends_with(is_digit) && word.starts_with(is_digit)).then_some('_'));
        name += &word[..1].to_ascii_uppercase();
        name += &word[1..];
    }
    name
}

/// For the name of a list's item.
pub(super) fn singular(word: &str) -> String {
    const NO_PLURALS: [&str; 12] = [
        "alias",
        "aws",
        "cors",
        "dns",
        "gcs",
        "https",
        "kms",
        "kubernetes",
        "nfs",
        "os",
        "series",
        "tls",
    ];
    let cut = |ending: &str, new: &str| Some(format!("{}{new}", word.strip_suffix(ending)?));
    let has_ending = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let singular = match word {
        _ if NO_PLURALS.contains(&word) || has_ending(&["ss", "us", "sis"]) => None,
        _ if has_ending(&["sses", "xes", "tches", "nches", "shes", "tuses", "iases"]) => {
            cut("es", "")
        }
        "cookies" => cut("s", ""),
        _ => cut("ies", "y").or_else(|| cut("lves", "lf")).or_else(|| cut("s", "")),
    };
    singular.filter(|singular| singular.len() > 1).unwrap_or_else(|| word.to_owned())
}

/// The names that are taken in one scope.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// The last number that each name was given.
    numbers: HashMap<String, usize>,
}

impl Names {
    pub(super) fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    pub(super) fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name)
            && name.len() <= MAX_NAME_BYTES
            && name.starts_with(char::is_alphabetic)
    }

    /// In snake case. `lead` goes before a name that cannot start one.
    pub(super) fn field(&mut self, name: &str, lead: &str) -> String {
        let name = words(name).join("_");
        let name = match name.as_str() {
            "" => lead.to_owned(),
            _ if !name.starts_with(char::is_alphabetic) => format!("{lead}_{name}"),
            _ if NEVER_RAW.contains(&&*name) => name + "_",
            _ => name,
        };
        let name = self.take(name, "_");
        if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("r#{name}") } else { name }
    }

    /// In Pascal case.
    pub(super) fn item(&mut self, words: &[String], lead: &str) -> String {
        let name = pascal(words);
        let needs_lead = !name.starts_with(char::is_alphabetic) || name == "Self";
        self.take(if needs_lead { format!("{lead}{name}") } else { name }, "")
    }

    /// The name, or the name with the first number that makes it free.
    pub(super) fn take(&mut self, mut name: String, joint: &str) -> String {
        if name.len() > MAX_NAME_BYTES {
            name = name[..MAX_NAME_BYTES].trim_end_matches('_').to_owned();
        }
        let joint = match name.chars().last() {
            Some('_') => "",
            Some('0'..='9') => "_",
            _ => joint,
        };
        let number = self.numbers.entry(name.clone()).or_insert(1);
        let mut free = name.clone();
        while !self.taken.insert(free.clone()) {
            *number += 1;
            free = format!("{name}{joint}{number}");
        }
        free
    }
}

/// Rust names for names on the wire. Of those that collide, the one that needs no `rename` wins.
pub(super) fn idents(
    names: &[&str],
    plain: impl Fn(&str) -> String,
    mut take: impl FnMut(&str) -> String,
) -> Vec<String> {
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_cached_key(|position| {
        (plain(names[*position]) != names[*position], names[*position])
    });
    let mut idents = vec![String::new(); names.len()];
    order.into_iter().for_each(|position| idents[position] = take(names[position]));
    idents
}

pub(super) fn variant_idents(names: &[&str]) -> Vec<String> {
    let mut taken = Names::default();
    idents(names, |name| pascal(&words(name)), |name| taken.item(&words(name), "Value"))
}

/// A value of serde's `rename_all`.
#[derive(Clone, Copy)]
pub(super) struct Casing {
    pub(super) name: &'static str,
    joint: &'static str,
    /// Of the first letter of the first word, that of each later word, and all other letters.
    is_upper: [bool; 3],
}

impl Casing {
    const fn new(name: &'static str, joint: &'static str, is_upper: [bool; 3]) -> Self {
        Self { name, joint, is_upper }
    }

    const CAMEL: Self = Self::new("camelCase", "", [false, true, false]);
    const PASCAL: Self = Self::new("PascalCase", "", [true, true, false]);
    const SNAKE: Self = Self::new("snake_case", "_", [false; 3]);
    const KEBAB: Self = Self::new("kebab-case", "-", [false; 3]);
    const SCREAMING: Self = Self::new("SCREAMING_SNAKE_CASE", "_", [true; 3]);

    /// Each list starts with what serde does by itself.
    pub(super) const OF_FIELDS: &[Self] =
        &[Self::SNAKE, Self::CAMEL, Self::KEBAB, Self::PASCAL, Self::SCREAMING];
    pub(super) const OF_VARIANTS: &[Self] = &[
        Self::PASCAL,
        Self::new("lowercase", "", [false; 3]),
        Self::new("UPPERCASE", "", [true; 3]),
        Self::CAMEL,
        Self::SNAKE,
        Self::KEBAB,
        Self::SCREAMING,
    ];

    /// What serde makes of the name. `None` where that is not sure, so that it gets a `rename`.
    pub(super) fn apply(self, ident: &str) -> Option<String> {
        let ident = ident.trim_start_matches("r#");
        let is_variant = ident.starts_with(char::is_uppercase);
        if ident.ends_with('_') || is_variant && ident.contains('_') {
            return None;
        }
        let (mut name, mut starts_word) = (String::new(), true);
        for c in ident.chars() {
            starts_word |= c.is_ascii_uppercase();
            if c == '_' {
                starts_word = true;
                continue;
            }
            let is_upper =
                self.is_upper[if name.is_empty() { 0 } else { 2 - usize::from(starts_word) }];
            if std::mem::take(&mut starts_word) && !name.is_empty() {
                name += self.joint;
            }
            name.push(if is_upper { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() });
        }
        Some(name)
    }
}
