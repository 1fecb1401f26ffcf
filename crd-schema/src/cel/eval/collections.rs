//! Lists, maps and objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Stop;
use super::meter::Meter;
use super::pairing::Pairing;
use super::value::{Outcome, Text, Value, error, no_overload};
use crate::cel::names::unescape;
use crate::cel::types::{SchemaType, TypedSchema};
use crate::model::{CollectVec, Json, Release, Schema, Since};

#[derive(Clone)]
pub(in crate::cel) enum List<'a> {
    /// With the schema of the list, and the node of its items.
    Stored(&'a [Json], &'a Schema, TypedSchema<'a>),
    Built(Rc<Vec<Value<'a>>>, Option<Base<'a>>),
}

/// The stored list from which a list was made by `+`, and like which it behaves.
#[derive(Clone, Copy)]
pub(in crate::cel) struct Base<'a> {
    pub(super) schema: &'a Schema,
    node: TypedSchema<'a>,
    /// Its items as they are written, if the server keeps them so. It then takes those that were
    /// added for JSON too.
    pub(super) written: Option<&'a [Json]>,
}

impl<'a> List<'a> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Stored(items, ..) => items.len(),
            Self::Built(items, _) => items.len(),
        }
    }

    /// `index` must be in range.
    pub(super) fn item(&self, index: usize) -> Outcome<'a> {
        match self {
            Self::Stored(items, _, node) => Value::stored(&items[index], *node),
            Self::Built(items, Some(Base { written: Some(written), .. }))
                if index >= written.len() && !is_json(&items[index]) =>
            {
                Err(error(format!(
                    "before Kubernetes {}, a {} that `+` has added to a stored list cannot be read",
                    Since::PairingByValue.release(),
                    items[index].type_name()
                )))
            }
            Self::Built(items, Some(Base { written: Some(written), node, .. }))
                if index < written.len() =>
            {
                Value::stored(&written[index], *node).map(|_| items[index].clone())
            }
            Self::Built(items, _) => Ok(items[index].clone()),
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Outcome<'a>> + ExactSizeIterator {
        (0..self.len()).map(|index| self.item(index))
    }

    pub(super) fn to_vec(&self, meter: &mut Meter) -> Result<Vec<Value<'a>>, Stop> {
        meter.visit_members(self.len())?;
        self.iter().try_collect_vec()
    }

    /// `None` for a list that a rule has made from nothing stored.
    pub(super) fn base(&self, target: Release) -> Option<Base<'a>> {
        match self {
            Self::Stored(items, schema, node) => {
                let written = Some(*items).filter(|_| !Since::PairingByValue.holds_on(target));
                Some(Base { schema, node: *node, written })
            }
            Self::Built(_, base) => *base,
        }
    }

    /// An item as it was put in, even if the server cannot read it back.
    pub(super) fn item_as_added(&self, index: usize) -> Outcome<'a> {
        match self {
            Self::Stored(..) => self.item(index),
            Self::Built(items, _) => Ok(items[index].clone()),
        }
    }

    /// `+`, which merges into a set or map list, and grows a list that nothing else holds in place.
    pub(super) fn extended(self, other: &Self, target: Release, meter: &mut Meter) -> Outcome<'a> {
        let base = self.base(target);
        let pairing = base.and_then(Pairing::of);
        let mut positions = pairing.map(|pairing| pairing.positions(&self, meter)).transpose()?;
        let mut items = match self {
            Self::Built(items, _) if Rc::strong_count(&items) == 1 => items,
            shared => {
                meter.visit_members(shared.len())?;
                // An item that is kept as it is written fails only when it is read.
                let is_kept = base.is_some_and(|base| base.written.is_some());
                let items = (0..shared.len()).map(|index| match shared.item_as_added(index) {
                    Err(Stop::Error(_)) if is_kept => Ok(Value::Null),
                    item => item,
                });
                Rc::new(items.try_collect_vec()?)
            }
        };
        let all = Rc::make_mut(&mut items);
        meter.visit_members(other.len())?;
        for item in other.iter() {
            let item = item?;
            let position = match pairing.zip(positions.as_mut()) {
                Some((set, positions)) if set.is_set() => {
                    *positions.entry(set.key(&item, meter)?).or_insert(all.len())
                }
                Some((map, positions)) => {
                    positions.get(&map.key(&item, meter)?).copied().unwrap_or(all.len())
                }
                None => all.len(),
            };
            match all.get_mut(position) {
                Some(earlier) => *earlier = item,
                None => all.push(item),
            }
        }
        let base = base.filter(|base| pairing.is_some() || base.written.is_some());
        Ok(Value::List(Self::Built(items, base)))
    }
}

/// Whether Go holds the value as it holds one that is read from JSON.
fn is_json(value: &Value) -> bool {
    !matches!(
        value,
        Value::Null
            | Value::Bytes(_)
            | Value::Duration(_)
            | Value::Timestamp(_)
            | Value::List(List::Built(_, None))
            | Value::Map(Map::Built(_))
    )
}

/// A value as the key of a map.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::cel) enum Key {
    Null,
    Bool(bool),
    Whole(i128),
    Double(u64),
    String(String),
    Nanos(i128),
    /// With the offset of its zone.
    Moment(i128, i64),
}

impl Key {
    pub(super) fn of(value: &Value) -> Result<Self, Stop> {
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(int) => Self::Whole((*int).into()),
            Value::Uint(uint) => Self::Whole((*uint).into()),
            Value::EmptySum => Self::Whole(0),
            Value::Double(double) if double.fract() == 0.0 => Self::Whole(*double as i128),
            Value::Double(double) => Self::Double(double.to_bits()),
            Value::String(text) => Self::String(text.to_string()),
            Value::Duration(nanos) => Self::Nanos((*nanos).into()),
            Value::Timestamp(moment) => Self::Nanos(moment.nanos),
            other => return Err(error(format!("a {} cannot be a key", other.type_name()))),
        })
    }

    pub(super) fn counted(self, meter: &mut Meter) -> Result<Self, Stop> {
        meter.visit_members(1)?;
        if let Self::String(text) = &self {
            meter.build_bytes(text.len())?;
        }
        Ok(self)
    }
}

pub(super) type Entries<'a> = BTreeMap<Key, (Value<'a>, Value<'a>)>;

#[derive(Clone)]
pub(in crate::cel) enum Map<'a> {
    /// A map, or an object with properties.
    Stored(&'a BTreeMap<String, Json>, TypedSchema<'a>),
    Built(Rc<Entries<'a>>),
}

impl<'a> Map<'a> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Stored(fields, _) => fields.len(),
            Self::Built(entries) => entries.len(),
        }
    }

    pub(super) fn get(&self, key: &Value) -> Option<Outcome<'a>> {
        match (self, key) {
            (Self::Stored(..), Value::String(name)) => self.field(name),
            (Self::Stored(..), _) => Some(Err(no_overload(std::slice::from_ref(key)))),
            (Self::Built(entries), _) => Some(Ok(entries.get(&Key::of(key).ok()?)?.1.clone())),
        }
    }

    /// A property goes by its escaped name, and counts as absent when it is null.
    pub(super) fn field(&self, name: &str) -> Option<Outcome<'a>> {
        let Self::Stored(fields, node) = self else {
            return self.get(&Value::String(Text::Borrowed(name)));
        };
        if let SchemaType::Map(values) = node.kind() {
            return Some(Value::stored(fields.get(name)?, values));
        }
        let unescaped = name.contains("__").then(|| unescape(name)).flatten();
        let name = unescaped.as_deref().unwrap_or(name);
        let value = fields.get(name).filter(|value| !matches!(value, Json::Null))?;
        Some(match node.property(name) {
            Some(property) => Value::stored(value, property),
            None => Ok(Value::unseen(value, node.schema.properties.get(name)?)),
        })
    }

    /// In a fixed order, where the server's is random.
    pub(super) fn keys(&self, meter: &mut Meter) -> Result<Vec<Value<'a>>, Stop> {
        meter.visit_members(self.len())?;
        Ok(match self {
            Self::Stored(fields, _) => {
                fields.keys().map(|key| Value::String(Text::Borrowed(key))).collect_vec()
            }
            Self::Built(entries) => entries.values().map(|(key, _)| key.clone()).collect_vec(),
        })
    }

    pub(super) fn entries(&self, meter: &mut Meter) -> Result<Vec<(Value<'a>, Value<'a>)>, Stop> {
        let entry = |key| Some(self.get(&key)?.map(|value| (key, value)));
        self.keys(meter)?.into_iter().filter_map(entry).try_collect_vec()
    }
}
