//! Lists, maps and objects.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Stop;
use super::meter::Meter;
use super::value::{Outcome, Text, Value, error, no_overload};
use crate::cel::names::{escape, unescape};
use crate::cel::types::{SchemaType, TypedSchema};
use crate::model::{Json, ListType, Release, Schema, Since};

#[derive(Clone)]
pub(in crate::cel) enum List<'a> {
    /// With the schema of the list, and the node of its items.
    Stored(&'a [Json], &'a Schema, TypedSchema<'a>),
    /// With the schema of the stored list that it was made from by `+`.
    Built(Rc<Vec<Value<'a>>>, Option<&'a Schema>),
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
            Self::Built(items, _) => Ok(items[index].clone()),
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Outcome<'a>> + ExactSizeIterator {
        (0..self.len()).map(|index| self.item(index))
    }

    pub(super) fn to_vec(&self, meter: &mut Meter) -> Result<Vec<Value<'a>>, Stop> {
        meter.visit_members(self.len())?;
        self.iter().collect()
    }

    /// The schema of a set or map list. Only the left side of `==` or `+` has a say.
    fn keyed(&self) -> Option<&'a Schema> {
        let schema = match self {
            Self::Stored(_, schema, _) => Some(*schema),
            Self::Built(_, schema) => *schema,
        };
        schema.filter(|list| matches!(list.list_type, Some(ListType::Set | ListType::Map)))
    }

    /// How `==` pairs the items, if this is a set or map list.
    pub(super) fn pairing(&self, target: Release) -> Option<Pairing<'a>> {
        let list = self.keyed()?;
        let is_stored_map =
            matches!(self, Self::Stored(..)) && list.list_type == Some(ListType::Map);
        Some(Pairing {
            list,
            is_by_value: Since::PairingByValue.holds_on(target) && !is_stored_map,
        })
    }

    /// Where the item with each key stands. The last of two with one key wins.
    pub(super) fn positions(
        &self,
        pairing: Pairing,
        meter: &mut Meter,
    ) -> Result<HashMap<Vec<Key>, usize>, Stop> {
        let entry = |index| {
            let key = match self {
                Self::Stored(items, ..) if pairing.is_set() && !pairing.is_by_value => {
                    vec![Key::written(&items[index])?.counted(meter)?]
                }
                _ => pairing.key(&self.item(index)?, meter)?,
            };
            Ok((key, index))
        };
        (0..self.len()).map(entry).collect()
    }

    /// `+`, which merges into a set or map list, and grows a list that nothing else holds in place.
    pub(super) fn extended(self, other: &Self, target: Release, meter: &mut Meter) -> Outcome<'a> {
        let (keyed, is_by_value) = (self.keyed(), Since::PairingByValue.holds_on(target));
        let pairing = keyed.map(|list| Pairing { list, is_by_value });
        let mut positions = pairing.map(|pairing| self.positions(pairing, meter)).transpose()?;
        let mut items = match self {
            Self::Built(items, _) if Rc::strong_count(&items) == 1 => items,
            shared => Rc::new(shared.to_vec(meter)?),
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
        Ok(Value::List(Self::Built(items, keyed)))
    }
}

/// How the items of a set or map list are told apart.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    list: &'a Schema,
    /// Otherwise the server hashes stored items as they are written, not as their type reads them.
    is_by_value: bool,
}

impl Pairing<'_> {
    pub(super) fn is_set(self) -> bool {
        self.list.list_type == Some(ListType::Set)
    }

    /// What identifies an item.
    pub(super) fn key(self, item: &Value, meter: &mut Meter) -> Result<Vec<Key>, Stop> {
        let (map, fields) = match item {
            Value::Map(map @ Map::Stored(fields, _)) if !self.is_set() => (map, fields),
            _ => return Ok(vec![self.scalar(item)?.counted(meter)?]),
        };
        let part = |name: &String| {
            let escaped = escape(name);
            let name = escaped.as_ref().unwrap_or(name);
            match self.is_by_value {
                true => self.scalar(&map.field(name).and_then(Result::ok).unwrap_or(Value::Null)),
                // The server looks among the stored names, and so misses one that needs escaping.
                false => fields.get(name).map_or(Ok(Key::Null), Key::written),
            }?
            .counted(meter)
        };
        self.list.list_map_keys.iter().map(part).collect()
    }

    fn scalar(self, value: &Value) -> Result<Key, Stop> {
        match value {
            Value::Double(double) => Ok(Key::Double((double + 0.0).to_bits())),
            // One moment in two zones is two keys.
            Value::Timestamp(moment) if self.is_by_value => Ok(Key::String(moment.to_string())),
            Value::Bytes(bytes) if self.is_by_value => {
                Ok(Key::String(bytes.escape_ascii().to_string()))
            }
            Value::List(_) | Value::Map(_) if self.is_set() => Err(compound_in_set()),
            _ => Key::of(value),
        }
    }
}

fn compound_in_set() -> Stop {
    error("a rule cannot compare or add sets of lists or objects")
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

    fn written(json: &Json) -> Result<Self, Stop> {
        Ok(match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Integer(integer) => Self::Whole((*integer).into()),
            Json::Float(float) => Self::Double((float + 0.0).to_bits()),
            Json::String(text) => Self::String(text.clone()),
            Json::Array(_) | Json::Object(_) => return Err(compound_in_set()),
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
                fields.keys().map(|key| Value::String(Text::Borrowed(key))).collect()
            }
            Self::Built(entries) => entries.values().map(|(key, _)| key.clone()).collect(),
        })
    }

    pub(super) fn entries(&self, meter: &mut Meter) -> Result<Vec<(Value<'a>, Value<'a>)>, Stop> {
        let entry = |key| Some(self.get(&key)?.map(|value| (key, value)));
        self.keys(meter)?.into_iter().filter_map(entry).collect()
    }
}
