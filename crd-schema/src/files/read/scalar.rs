//! What a scalar means to kubectl: YAML 1.1 as go-yaml 2 reads it, then turned into JSON.

use granit_parser::Tag;

use crate::go;
use crate::model::Json;

const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// A scalar between YAML and JSON.
#[derive(Debug)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
}

impl Scalar {
    /// The error says why the text does not fit its tag.
    pub(super) fn read(text: String, is_plain: bool, tag: Option<&Tag>) -> Result<Self, String> {
        let Some(tag) = tag else {
            return Ok(is_plain.then(|| resolve(&text)).flatten().unwrap_or(Self::Text(text)));
        };
        let name = tag.suffix_in_namespace(CORE_TAGS).unwrap_or_default();
        let scalar = match (&*name, resolve(&text)) {
            ("null", Some(scalar @ Self::Null))
            | ("bool", Some(scalar @ Self::Bool(_)))
            | ("int", Some(scalar @ Self::Integer(_)))
            | ("float", Some(scalar @ Self::Float(_))) => Some(scalar),
            ("float", Some(Self::Integer(integer))) => Some(Self::Float(integer as f64)),
            ("null" | "bool" | "int" | "float", _) => None,
            ("binary", _) => go::formats::base64::decode_standard(&text)
                .map(|bytes| Self::Text(String::from_utf8_lossy(&bytes).into_owned())),
            _ => Some(Self::Text(text)),
        };
        scalar.ok_or_else(|| format!("this is not a valid `!!{name}`"))
    }

    pub(super) fn into_value(self) -> Result<Json, String> {
        Ok(match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(flag),
            Self::Integer(wide) => wide.try_into().map_or(Json::Float(wide as f64), Json::Integer),
            Self::Float(float) if !float.is_finite() => {
                return Err("YAML reads this as infinity or NaN, which JSON cannot hold".into());
            }
            // kubectl sends the shortest digits, and the server reads them as an integer if it can.
            Self::Float(float) => {
                float.to_string().parse().map_or(Json::Float(float), Json::Integer)
            }
            Self::Text(text) => Json::String(text),
        })
    }

    pub(super) fn into_key(self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Bool(flag) => Ok(flag.to_string()),
            Self::Integer(wide) if i64::try_from(wide).is_ok() => Ok(wide.to_string()),
            Self::Integer(_) => Err("YAML reads this key as a number beyond 64 bits".into()),
            Self::Float(float) => Ok(float_key(float as f32)),
            Self::Null => Err("YAML reads this key as null".into()),
        }
    }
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
