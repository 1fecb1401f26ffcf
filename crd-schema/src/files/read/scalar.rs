//! What a scalar means to kubectl: YAML 1.1 as go-yaml 2 reads it, then turned into JSON.

use crate::go;
use crate::model::{Json, Release};

/// What a tag says, as far as kubectl heeds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Null,
    Bool,
    Integer,
    Float,
    Binary,
    Timestamp,
    Merge,
    /// A lone `!`.
    Unspecific,
    Other,
}

impl Tag {
    /// The tag `!!name`.
    pub(super) fn core(name: &str) -> Self {
        match name {
            "null" => Self::Null,
            "bool" => Self::Bool,
            "int" => Self::Integer,
            "float" => Self::Float,
            "binary" => Self::Binary,
            "timestamp" => Self::Timestamp,
            "merge" => Self::Merge,
            _ => Self::Other,
        }
    }
}

/// A scalar between YAML and JSON.
#[derive(Clone, Debug)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    /// A `<<` that merges if it is a key.
    Merge,
}

impl Scalar {
    /// `None` if the text does not fit its tag.
    pub(super) fn read(text: String, is_bare: bool, tag: Option<Tag>) -> Option<Self> {
        let may_merge = tag.map_or(is_bare, |tag| matches!(tag, Tag::Merge | Tag::Unspecific));
        if may_merge && text == "<<" {
            return Some(Self::Merge);
        }
        let Some(tag) = tag else {
            return is_bare.then(|| resolve(&text)).flatten().or(Some(Self::Text(text)));
        };
        match (tag, resolve(&text)) {
            (Tag::Null, Some(scalar @ Self::Null))
            | (Tag::Bool, Some(scalar @ Self::Bool(_)))
            | (Tag::Integer, Some(scalar @ Self::Integer(_)))
            | (Tag::Float, Some(scalar @ Self::Float(_))) => Some(scalar),
            (Tag::Float, Some(Self::Integer(wide))) => {
                i64::try_from(wide).ok().map(|integer| Self::Float(integer as f64))
            }
            (Tag::Null | Tag::Bool | Tag::Integer | Tag::Float, _) => None,
            (Tag::Binary, _) => {
                go::formats::base64::decode_standard(&text).map(|bytes| Self::Text(as_text(&bytes)))
            }
            (Tag::Timestamp, _) => is_timestamp(&text).then_some(Self::Text(text)),
            (Tag::Merge | Tag::Unspecific | Tag::Other, _) => Some(Self::Text(text)),
        }
    }

    pub(super) fn into_value(self) -> Result<Json, &'static str> {
        Ok(match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(flag),
            Self::Integer(wide) => wide.try_into().map_or(Json::Float(wide as f64), Json::Integer),
            Self::Float(float) if !float.is_finite() => {
                return Err("YAML reads this as infinity or NaN, which JSON cannot hold");
            }
            // kubectl sends the shortest digits, and the server reads them as an integer if it can.
            Self::Float(float) => {
                float.to_string().parse().map_or(Json::Float(float), Json::Integer)
            }
            Self::Text(text) => Json::String(text),
            Self::Merge => "<<".into(),
        })
    }

    pub(super) fn into_key(self) -> Result<String, &'static str> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Merge => Ok("<<".into()),
            Self::Bool(flag) => Ok(flag.to_string()),
            Self::Integer(wide) if i64::try_from(wide).is_ok() => Ok(wide.to_string()),
            Self::Integer(_) => Err("YAML reads this key as a number beyond 64 bits"),
            Self::Float(float) => Ok(float_key(float as f32)),
            Self::Null => Err("YAML reads this key as null"),
        }
    }
}

/// Go replaces each stray byte, where Rust would replace a run of them.
fn as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    text
}

/// A date, a date and a time after a space, or both with a zone. Leading zeros may be left out.
fn is_timestamp(text: &str) -> bool {
    let (moment, zone) = text.split_at(text.find(['Z', '+']).unwrap_or(text.len()));
    let mut padded = String::new();
    for part in moment.split_inclusive(['-', 'T', 't', ' ', ':', '.']) {
        let is_short = part.bytes().filter(u8::is_ascii_digit).count() == 1;
        padded.extend(is_short.then_some('0'));
        padded += part;
    }
    let complete = match padded.split_once(' ') {
        Some((day, time)) => format!("{day}T{}Z", time.trim_start_matches(' ')),
        None if padded.contains(['T', 't']) => padded.replace('t', "T"),
        None => padded + "T00:00:00Z",
    };
    go::formats::time::timestamp(&(complete + zone), Release::NEWEST).is_some()
}

/// `None` for a string.
fn resolve(text: &str) -> Option<Scalar> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Scalar::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Scalar::Bool(false)
        }
        ".nan" | ".NaN" | ".NAN" => Scalar::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Scalar::Float(f64::NEG_INFINITY),
        _ => return number(text),
    })
}

fn number(text: &str) -> Option<Scalar> {
    let separates_digits = |(at, _): (usize, &str)| {
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        is_digit(at - 1) && is_digit(at + 1)
    };
    match text.as_bytes().first()? {
        b'0'..=b'9' | b'+' | b'-' => {}
        b'.' if text.match_indices('_').all(separates_digits) => {}
        _ => return None,
    }
    let bare = text.replace('_', "");
    let float = || bare.parse().ok().filter(|float: &f64| float.is_finite());
    integer(&bare).map(Scalar::Integer).or_else(|| float().map(Scalar::Float))
}

/// Go's integer literals, in which a leading zero means octal.
fn integer(text: &str) -> Option<i128> {
    if let Some(bits) = text.strip_prefix("0b")
        && let Ok(integer) = i64::from_str_radix(bits, 2)
    {
        // Only here may a sign follow the prefix.
        return Some(integer.into());
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let size = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    let value = if text.starts_with('-') { -i128::from(size) } else { i128::from(size) };
    (unsigned == text || i64::try_from(value).is_ok()).then_some(value)
}

/// go-yaml writes a float key at 32 bits, with YAML's words for what is not finite.
fn float_key(float: f32) -> String {
    match float {
        f32::INFINITY => ".inf".into(),
        f32::NEG_INFINITY => "-.inf".into(),
        _ if float.is_nan() => ".nan".into(),
        _ => go::float::general(float),
    }
}
