//! How `==` and `+` pair the items of a set or map list. Only their left side has a say.

use std::collections::HashMap;

use super::Stop;
use super::collections::{Base, Key, List, Map};
use super::meter::Meter;
use super::value::{Value, error};
use crate::cel::names::escape;
use crate::model::{CollectVec, Json, ListType, Schema};

#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    list: &'a Schema,
    /// The stored items, if the server hashes them as they are written and not as their type
    /// reads them.
    written: Option<&'a [Json]>,
}

impl<'a> Pairing<'a> {
    /// `None` for a plain list.
    pub(super) fn of(Base { schema, written, .. }: Base<'a>) -> Option<Self> {
        let is_keyed = matches!(schema.list_type, Some(ListType::Set | ListType::Map));
        is_keyed.then_some(Self { list: schema, written })
    }

    /// For `==`, in which every release takes the keys of a stored map list as they are written.
    pub(super) fn for_equality(self, left: &List<'a>) -> Self {
        match left {
            List::Stored(items, ..) if !self.is_set() => Self { written: Some(items), ..self },
            _ => self,
        }
    }

    pub(super) fn is_set(self) -> bool {
        self.list.list_type == Some(ListType::Set)
    }

    /// Where the item with each key is. The last of two with one key wins.
    pub(super) fn positions(
        self,
        list: &List,
        meter: &mut Meter,
    ) -> Result<HashMap<Vec<Key>, usize>, Stop> {
        let written = self.written.filter(|_| self.is_set()).unwrap_or_default();
        let mut positions = HashMap::new();
        for index in 0..list.len() {
            let key = match written.get(index) {
                Some(item) => vec![self.as_written(item)?.counted(meter)?],
                None => self.key(&list.item_as_added(index)?, meter)?,
            };
            positions.insert(key, index);
        }
        Ok(positions)
    }

    /// What identifies an item.
    pub(super) fn key(self, item: &Value, meter: &mut Meter) -> Result<Vec<Key>, Stop> {
        let (map, fields) = match item {
            Value::Map(map @ Map::Stored(fields, _)) if !self.is_set() => (map, fields),
            _ => return Ok(vec![self.by_value(item)?.counted(meter)?]),
        };
        let part = |name: &String| {
            let escaped = escape(name);
            let name = escaped.as_ref().unwrap_or(name);
            let key = match self.written {
                // The server looks among the stored names, and so misses one that needs escaping.
                Some(_) => self.as_written(fields.get(name).unwrap_or(&Json::Null)),
                None => self.by_value(&map.field(name).and_then(Result::ok).unwrap_or(Value::Null)),
            };
            key?.counted(meter)
        };
        self.list.list_map_keys.iter().map(part).try_collect_vec()
    }

    fn by_value(self, value: &Value) -> Result<Key, Stop> {
        match value {
            Value::Double(double) => Ok(Key::Double((double + 0.0).to_bits())),
            // One moment in two zones is two keys.
            Value::Timestamp(moment) => Ok(Key::Moment(moment.nanos, moment.offset_seconds)),
            Value::Bytes(bytes) if self.written.is_none() => {
                Ok(Key::String(bytes.escape_ascii().to_string()))
            }
            Value::Bytes(_) => Err(self.unpairable("bytes")),
            Value::List(_) | Value::Map(_) if self.is_set() => Err(self.unpairable(COMPOUNDS)),
            _ => Key::of(value),
        }
    }

    fn as_written(self, json: &Json) -> Result<Key, Stop> {
        Ok(match json {
            Json::Null => Key::Null,
            Json::Bool(flag) => Key::Bool(*flag),
            Json::Integer(integer) => Key::Whole((*integer).into()),
            Json::Float(float) => Key::Double((float + 0.0).to_bits()),
            Json::String(text) => Key::String(text.clone()),
            Json::Array(_) | Json::Object(_) => return Err(self.unpairable(COMPOUNDS)),
        })
    }

    /// A server that hashes what is written panics on these.
    fn unpairable(self, items: &str) -> Stop {
        match error(format!("a rule cannot compare or add sets of {items}")) {
            Stop::Error(cause) if self.written.is_some() => Stop::Crash(cause),
            failure => failure,
        }
    }
}

const COMPOUNDS: &str = "lists or objects";
