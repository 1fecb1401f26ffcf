//! The values of CEL. Those from the object borrow it, and take their type from its schema.

use std::fmt;
use std::net::IpAddr;
use std::ops::Deref;
use std::rc::Rc;

use super::collections::{Entries, Key, List, Map};
use super::library::{Cidr, NamedFormat, Quantity, Semver};
use super::{EvalError, Stop};
use crate::cel::syntax::Literal;
use crate::cel::types::{SchemaType, TypedSchema};
use crate::go::formats::time::{SECOND, SECONDS_A_DAY, Timestamp};
use crate::go::formats::{base64, time};
use crate::model::{CollectVec, Json, Schema};

pub(super) type Outcome<'a> = Result<Value<'a>, Stop>;

#[derive(Clone)]
pub(in crate::cel) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Text<'a>),
    Bytes(Rc<[u8]>),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(Timestamp),
    List(List<'a>),
    Map(Map<'a>),
    /// It can hold a member that cannot be read, which fails only when it is taken out.
    Optional(Option<Rc<Outcome<'a>>>),
    Type(&'static str),
    /// Text that is known to be a URL.
    Url(Text<'a>),
    Quantity(Quantity),
    Ip(IpAddr),
    Cidr(Cidr),
    Format(&'static NamedFormat),
    Semver(Rc<Semver>),
    /// A stored value that has no CEL type. It equals only what is written the same.
    Unseen(&'a Json),
    /// The sum of an empty list. It is the zero of whatever type it meets.
    EmptySum,
}

#[derive(Clone)]
pub(in crate::cel) enum Text<'a> {
    Borrowed(&'a str),
    Built(Rc<str>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Built(text) => text,
        }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

pub(super) fn error(message: impl Into<String>) -> Stop {
    Stop::Error(EvalError::Other(message.into()))
}

pub(super) fn no_overload(arguments: &[Value]) -> Stop {
    let types = arguments.iter().map(Value::type_name).collect_vec();
    error(format!("no such overload for ({})", types.join(", ")))
}

/// `text` is not a valid `noun`.
pub(super) fn invalid(text: &str, noun: &str) -> Stop {
    error(format!("{:?} is not {noun}", format!("{text:.80}")))
}

impl<'a> Value<'a> {
    pub(in crate::cel) fn of_literal(literal: &'a Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Bool(flag) => Self::Bool(*flag),
            Literal::Int(int) => Self::Int(*int),
            Literal::Uint(uint) => Self::Uint(*uint),
            Literal::Double(double) => Self::Double(*double),
            Literal::String(text) => Self::String(Text::Borrowed(text)),
            Literal::Bytes(bytes) => Self::Bytes(bytes.as_slice().into()),
        }
    }

    pub(super) fn text(text: impl AsRef<str>) -> Self {
        Self::String(Text::Built(text.as_ref().into()))
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        Self::List(List::Built(Rc::new(items), None))
    }

    pub(super) fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(|value| Rc::new(Ok(value))))
    }

    pub(super) fn stored(json: &'a Json, node: TypedSchema<'a>) -> Outcome<'a> {
        Ok(match (node.kind(), json) {
            (_, Json::Null) if node.schema.nullable => Self::Null,
            (SchemaType::Bool, Json::Bool(flag)) => Self::Bool(*flag),
            (SchemaType::Int | SchemaType::IntOrString, Json::Integer(integer)) => {
                Self::Int(*integer)
            }
            (SchemaType::Double, Json::Integer(integer)) => Self::Double(*integer as f64),
            (SchemaType::Double, Json::Float(float)) => Self::Double(*float),
            (SchemaType::String | SchemaType::IntOrString, Json::String(text)) => {
                Self::String(Text::Borrowed(text))
            }
            (SchemaType::Bytes, Json::String(text)) => {
                let bytes = base64::decode_url_safe(text);
                Self::Bytes(
                    bytes.ok_or_else(|| invalid(text, "URL-safe base64, which rules need"))?.into(),
                )
            }
            (SchemaType::Duration, Json::String(text)) => Self::Duration(
                time::loose_duration(text).ok_or_else(|| invalid(text, "a duration"))?,
            ),
            (SchemaType::Date, Json::String(text)) => {
                let day = time::date(text).ok_or_else(|| invalid(text, "a date"))?;
                let nanos = i128::from(day * SECONDS_A_DAY) * i128::from(SECOND);
                Self::Timestamp(Timestamp { nanos, offset_seconds: 0 })
            }
            (SchemaType::Timestamp, Json::String(text)) => Self::Timestamp(
                time::timestamp(text, node.reader)
                    .ok_or_else(|| invalid(text, "a time in RFC 3339"))?,
            ),
            (SchemaType::List(item), Json::Array(items)) => {
                Self::List(List::Stored(items, node.schema, item))
            }
            (SchemaType::Map(_) | SchemaType::Object, Json::Object(fields)) => {
                Self::Map(Map::Stored(fields, node))
            }
            (SchemaType::Int | SchemaType::IntOrString, Json::Float(_)) => {
                return Err(error(format!("{json} is not written as an integer")));
            }
            _ => return Err(error("a value does not have the type that its schema gives")),
        })
    }

    /// A value that the type checker does not know, and that a rule has reached through `dyn`.
    pub(super) fn unseen(json: &'a Json, schema: &Schema) -> Self {
        match (json, schema.items.as_deref(), schema.values()) {
            (Json::Null, ..) if schema.nullable => Self::Null,
            (Json::Array(items), Some(each), _) if schema.ty.is_some() => {
                Self::list(items.iter().map(|item| Self::unseen(item, each)).collect_vec())
            }
            (Json::Object(fields), _, Some(each)) if schema.ty.is_some() => {
                let mut entries = Entries::new();
                for (key, value) in fields {
                    let entry = (Self::String(Text::Borrowed(key)), Self::unseen(value, each));
                    entries.insert(Key::String(key.clone()), entry);
                }
                Self::Map(Map::Built(Rc::new(entries)))
            }
            _ => Self::Unseen(json),
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::EmptySum => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Unseen(_) => "unknown",
            Self::Url(_) => "kubernetes.URL",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Semver(_) => "kubernetes.Semver",
        }
    }

    /// The size on which the cost of a call depends.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::String(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.len(),
            Self::Map(map) => map.len(),
            Self::Optional(Some(value)) => (**value).as_ref().map_or(1, Self::size),
            _ => 1,
        }
    }

    /// The zero of this value's type, for a type that can be summed.
    pub(super) fn zero(&self) -> Self {
        match self {
            Self::Uint(_) => Self::Uint(0),
            Self::Double(_) => Self::Double(0.0),
            Self::Duration(_) | Self::Timestamp(_) => Self::Duration(0),
            _ => Self::Int(0),
        }
    }
}

/// The names by which a rule can mention a type.
pub(super) const TYPE_NAMES: [&str; 15] = [
    "null_type",
    "bool",
    "int",
    "uint",
    "double",
    "string",
    "bytes",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "list",
    "map",
    "optional_type",
    "type",
    "net.IP",
    "net.CIDR",
];
