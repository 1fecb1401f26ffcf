//! Finds a key of an object, wherever flattening and enum tagging have put it.

use super::message::{Message, same_text};
use crate::shape::{
    Body, CustomResourceSchema, Fact, Field, Kind, Shape, Tagging, UNKNOWN, each, has,
};

/// Leaves room in the message for what follows the list.
const MAX_LIST_LENGTH: usize = 600;

#[derive(Clone, Copy)]
pub(super) enum KeyTarget {
    Field(&'static Field),
    /// A tag, a map value, or the content of a variant.
    Other(&'static Shape),
    /// The fields of a struct variant, which have no shape of their own.
    Content(&'static Body),
}

impl KeyTarget {
    #[inline]
    pub(super) const fn shape(self) -> &'static Shape {
        match self {
            Self::Field(field) | Self::Content(Body::Wrapper(field)) => field.shape,
            Self::Other(shape) => shape,
            Self::Content(_) => UNKNOWN,
        }
    }
}

pub(super) struct Search<'a> {
    wanted: &'a str,
    found: Option<KeyTarget>,
    /// What any key that is not declared leads to, if there may be such keys.
    fallback: Option<&'static Shape>,
    /// The declared keys. Gathered only for a message.
    names: Option<Message>,
}

impl<'a> Search<'a> {
    #[inline]
    const fn run(within: KeyTarget, wanted: &'a str, names: Option<Message>) -> Self {
        let mut search = Self { wanted, found: None, fallback: None, names };
        match within {
            KeyTarget::Content(body) => search.in_body(body),
            _ => search.in_shape(within.shape()),
        }
        search
    }

    #[inline]
    pub(super) const fn find(within: KeyTarget, wanted: &'a str) -> Option<KeyTarget> {
        match Self::run(within, wanted, None) {
            Self { found: None, fallback: Some(shape), .. } => Some(KeyTarget::Other(shape)),
            Self { found, .. } => found,
        }
    }

    #[inline]
    pub(super) const fn declares(shape: &'static Shape, wanted: &'a str) -> bool {
        Self::run(KeyTarget::Other(shape), wanted, None).found.is_some()
    }

    /// The help for a key that was not found.
    #[inline]
    pub(super) const fn candidates(within: KeyTarget) -> Message {
        match Self::run(within, "", Some(Message::of(&[]))).names {
            Some(names) if names.len() > 0 => {
                Message::of(&["the fields there are ", names.as_str()])
            }
            _ => Message::of(&["that value has no fields"]),
        }
    }

    #[inline]
    const fn offer(&mut self, name: &str, member: KeyTarget) {
        match &mut self.names {
            Some(names) if names.len() > MAX_LIST_LENGTH => {}
            Some(names) => {
                names.extend(&[if names.len() == 0 { "`" } else { ", `" }, name, "`"]);
                if names.len() > MAX_LIST_LENGTH {
                    names.extend(&[", …"]);
                }
            }
            // Variants that share a key may differ in what they hold there.
            None if same_text(name, self.wanted) => {
                self.found =
                    Some(if self.found.is_some() { KeyTarget::Other(UNKNOWN) } else { member });
            }
            None => {}
        }
    }

    #[inline]
    const fn in_shape(&mut self, shape: &'static Shape) {
        match &shape.core().kind {
            Kind::Named(named) => self.in_body(&named.body),
            Kind::Map { values, .. } => self.fallback = Some(*values),
            Kind::Any => self.fallback = Some(UNKNOWN),
            _ if shape.is_opaque() => self.fallback = Some(UNKNOWN),
            _ => {}
        }
    }

    #[inline]
    const fn in_body(&mut self, body: &'static Body) {
        match body {
            Body::Unit | Body::Tuple(_) => {}
            Body::Wrapper(field) => self.in_shape(field.shape),
            Body::Struct(fields) => each!(field in *fields => {
                if has!(field.facts, Fact::Flattened) {
                    self.in_shape(field.shape);
                } else {
                    self.offer(field.name, KeyTarget::Field(field));
                }
            }),
            Body::Enum(tagging, variants) => {
                if let Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } = tagging {
                    self.offer(tag, KeyTarget::Other(str::SHAPE));
                }
                if let Tagging::Adjacent { content, .. } = tagging {
                    self.offer(content, KeyTarget::Other(UNKNOWN));
                }
                each!(variant in *variants => {
                    match (variant.tagging(*tagging), &variant.content.body) {
                        (_, Body::Unit) | (Tagging::Adjacent { .. }, _) => {}
                        (Tagging::External, body) => self.offer(variant.name, KeyTarget::Content(body)),
                        (_, body) => self.in_body(body),
                    }
                });
            }
        }
    }
}
