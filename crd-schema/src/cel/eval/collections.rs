//! Lists, maps and objects.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Stop;
use super::meter::Meter;
use super::value::{Outcome, Text, Value, error, no_overload};
use crate::cel::names::{escape, unescape};
use crate::cel::types::{SchemaType, TypedSchema};
use crate::model::{Json, ListType, Schema};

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
    pub(super) fn keyed(&self) -> Option<&'a Schema> {
        let schema = match self {
            Self::Stored(_, schema, _) => Some(*schema),
            Self::Built(_, schema) => *schema,
        };
        schema.filter(|list| matches!(list.list_type, Some(ListType::Set | ListType::Map)))
    }

    /// Where the item with each key stands. The last of two with one key wins.
    pub(super) fn positions(
        &self,
        keyed: &Schema,
        meter: &mut Meter,
    ) -> Result<HashMap<Vec<Key>, usize>, Stop> {
        let entry = |index| {
            let key = match self {
                // The server hashes its own items as they are written, not as their type reads them.
                Self::Stored(items, ..) if keyed.list_type == Some(ListType::Set) => {
                    vec![Key::written(&items[index])?.counted(meter)?]
                }
                _ => item_key(&self.item(index)?, keyed, meter)?,
            };
            Ok((key, index))
        };
        (0..self.len()).map(entry).collect()
    }

    /// `+`, which merges into a set or map list, and grows a list that nothing else holds in place.
    pub(super) fn extended(self, other: &Self, meter: &mut Meter) -> Outcome<'a> {
        let keyed = self.keyed();
        let mut positions = keyed.map(|keyed| self.positions(keyed, meter)).transpose()?;
        let mut items = match self {
            Self::Built(items, _) if Rc::strong_count(&items) == 1 => items,
            shared => Rc::new(shared.to_vec(meter)?),
        };
        let all = Rc::make_mut(&mut items);
        meter.visit_members(other.len())?;
        for item in other.iter() {
            let item = item?;
            let position = match keyed.zip(positions.as_mut()) {
                Some((set, positions)) if set.list_type == Some(ListType::Set) => {
                    *positions.entry(item_key(&item, set, meter)?).or_insert(all.len())
                }
                Some((map, positions)) => {
                    positions.get(&item_key(&item, map, meter)?).copied().unwrap_or(all.len())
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

/// What identifies an item of a set or map list.
pub(super) fn item_key(item: &Value, keyed: &Schema, meter: &mut Meter) -> Result<Vec<Key>, Stop> {
    match item {
        Value::Map(Map::Stored(fields, _)) if keyed.list_type == Some(ListType::Map) => {
            // The server looks a key up by its escaped name, and so misses one that needs escaping.
            let part = |name: &String| {
                let value = fields.get(escape(name).as_ref().unwrap_or(name));
                value.map_or(Ok(Key::Null), Key::written)?.counted(meter)
            };
            keyed.list_map_keys.iter().map(part).collect()
        }
        Value::Double(double) => Ok(vec![Key::Double((double + 0.0).to_bits())]),
        _ => Ok(vec![Key::of(item)?.counted(meter)?]),
    }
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
            Json::Array(_) | Json::Object(_) => {
                return Err(error("a rule cannot compare or add sets of lists or objects"));
            }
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
