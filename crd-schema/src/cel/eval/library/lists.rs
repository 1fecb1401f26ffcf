//! Lists, sets, and the steps that macros expand to.

use std::cmp::Ordering;
use std::rc::Rc;

use super::operators::add;
use super::{Context, Function, overloads};
use crate::cel::charges::NEW_LIST;
use crate::cel::eval::collections::Key;
use crate::cel::eval::compare::{contains, order, position};
use crate::cel::eval::meter::Meter;
use crate::cel::eval::value::Value::{Bool, Bytes, Int, List, Map, String as Str};
use crate::cel::eval::value::{Outcome, Value, error, no_overload};
use crate::cel::eval::{Stop, collections};
use crate::model::{CollectVec, Since};

type Items<'a> = collections::List<'a>;

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "size" => {
            overloads!([sized @ (Str(_) | Bytes(_) | List(_) | Map(_))] => Int(sized.size() as i64))
        }
        "isSorted" => overloads!(in call; [List(list)] => {
            let items = call.scan(list)?;
            let mut orders = items.windows(2).map(|pair| order(&pair[0], &pair[1], call.meter));
            Bool(orders.find(|order| !order.as_ref().is_ok_and(|order| order.is_le())).transpose()?.is_none())
        }),
        "sum" => overloads!(in call; [List(list)] => {
            let mut items = call.scan(list)?.into_iter();
            let first = items.next().unwrap_or(Value::EmptySum);
            items.try_fold(first, |sum, item| add(&mut [sum, item], call))?
        }),
        "min" => overloads!(in call; [List(list)] => call.extreme(list, Ordering::Less)?),
        "max" => overloads!(in call; [List(list)] => call.extreme(list, Ordering::Greater)?),
        "indexOf" => |arguments, call| call.index_of(arguments, false),
        "lastIndexOf" => |arguments, call| call.index_of(arguments, true),
        "includes" => overloads! { in call;
            [List(list), item] => Bool(position(call.scan(list)?.into_iter().map(Ok), item, call)?.is_some()),
            [only, item] => Bool(position([Ok(only.clone())].into_iter(), item, call)?.is_some()),
        },
        "sets.contains" => overloads!(in call; [List(a), List(b)] => {
            call.pay(1 + (a.len() * b.len()) as u64)?;
            Bool(has_all(a, b, call)?)
        }),
        "sets.intersects" => overloads!(in call; [List(a), List(b)] => {
            call.pay(1 + (a.len() * b.len()) as u64)?;
            Bool(has_any(b, a, call)?)
        }),
        "sets.equivalent" => overloads!(in call; [List(a), List(b)] => {
            call.pay(1 + 2 * (a.len() * b.len()) as u64)?;
            Bool(has_all(a, b, call)? && has_all(b, a, call)?)
        }),
        "slice" => overloads!(in call; [List(list), Int(start), Int(end)] => {
            if *start < 0 || start > end || *end > list.len() as i64 {
                return Err(error(format!("cannot slice from {start} to {end}")));
            }
            call.made((*start..*end).map(|index| list.item(index as usize)).try_collect_vec()?)?
        }),
        "reverse" => {
            overloads!(in call; [List(list)] => call.made(list.iter().rev().try_collect_vec()?)?)
        }
        "flatten" => overloads! { in call;
            [List(list)] => call.flatten(list, 1)?,
            [List(list), Int(depth @ 0..)] => call.flatten(list, depth.unsigned_abs())?,
        },
        "lists.range" => overloads!(in call; [Int(end)] => {
            if *end < 0 && Since::RangeCheck.holds_on(call.target) {
                return Err(error(format!("a range cannot have {end} items")));
            }
            call.pay(NEW_LIST + (*end).max(0).unsigned_abs())?;
            Value::list((0..*end).map(Int).collect_vec())
        }),
        "distinct" => overloads!(in call; [List(list)] => {
            call.pay_for_pairs(list)?;
            let mut kept = Vec::new();
            for item in list.to_vec(call.meter)? {
                if position(kept.iter().cloned().map(Ok), &item, call)?.is_none() {
                    kept.push(item);
                }
            }
            Value::list(kept)
        }),
        "sort" => overloads!(in call; [List(list)] => call.sort(list, list)?),
        _ => return None,
    })
}

/// The server stops at the first item that is missing, and so never reads the later ones.
fn has_all(list: &Items, wanted: &Items, call: &mut Context) -> Result<bool, Stop> {
    for item in wanted.iter() {
        let is_there = match item {
            Err(Stop::Error(_)) if list.base(call.target).is_none() => false,
            item => contains(list, &item?, call)?,
        };
        if !is_there {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The server passes over an item that cannot be read or compared.
fn has_any(list: &Items, wanted: &Items, call: &mut Context) -> Result<bool, Stop> {
    for item in wanted.iter() {
        match item.and_then(|item| contains(list, &item, call)) {
            Ok(false) | Err(Stop::Error(_)) => {}
            outcome => return outcome,
        }
    }
    Ok(false)
}

/// The server's price for looking at all of a value.
fn scan_cost(value: &Value, meter: &mut Meter) -> Result<u64, Stop> {
    let parts = match value {
        Str(text) => return Ok(text.len() as u64 / 10),
        Bytes(bytes) => return Ok(bytes.len() as u64 / 10),
        List(list) => list.to_vec(meter)?,
        Map(map) => {
            let mut parts = vec![];
            for (key, value) in map.entries(meter)? {
                parts.push(key);
                parts.push(value);
            }
            parts
        }
        _ => return Ok(1),
    };
    scan_cost_of_all(&parts, meter)
}

fn scan_cost_of_all(values: &[Value], meter: &mut Meter) -> Result<u64, Stop> {
    let mut cost = 0;
    for value in values {
        cost += scan_cost(value, meter)?;
    }
    Ok(cost)
}

impl Context<'_> {
    fn scan<'a>(&mut self, list: &Items<'a>) -> Result<Vec<Value<'a>>, Stop> {
        let items = list.to_vec(self.meter)?;
        let cost = scan_cost_of_all(&items, self.meter)?;
        self.pay(cost).map(|()| items)
    }

    fn made<'a>(&mut self, items: Vec<Value<'a>>) -> Outcome<'a> {
        self.pay(NEW_LIST + items.len() as u64).map(|()| Value::list(items))
    }

    fn pay_for_pairs(&mut self, list: &Items) -> Result<(), Stop> {
        let is_text = matches!(list.iter().next(), Some(Ok(Str(_) | Bytes(_))));
        let pairs = (list.len() as f64).powi(2) * if is_text { 2.1 } else { 2.0 };
        self.pay(NEW_LIST.saturating_add(pairs as u64))
    }

    fn extreme<'a>(&mut self, list: &Items<'a>, wanted: Ordering) -> Outcome<'a> {
        let mut items = self.scan(list)?.into_iter();
        let first =
            items.next().ok_or_else(|| error("an empty list has no least or greatest item"))?;
        items.try_fold(first, |best, item| {
            Ok(if order(&item, &best, self.meter)? == wanted { item } else { best })
        })
    }

    fn index_of<'a>(&mut self, arguments: &[Value<'a>], backwards: bool) -> Outcome<'a> {
        Ok(Int(match arguments {
            [Str(text), Str(part)] => self.search(text, part, None, backwards)?,
            [Str(text), Str(part), Int(from)] => self.search(text, part, Some(*from), backwards)?,
            [List(list), wanted] => {
                let items = self.scan(list)?.into_iter().map(Ok);
                let found = match backwards {
                    true => position(items.rev(), wanted, self)?.map(|at| list.len() - 1 - at),
                    false => position(items, wanted, self)?,
                };
                found.map_or(-1, |at| at as i64)
            }
            _ => return Err(no_overload(arguments)),
        }))
    }

    fn flatten<'a>(&mut self, list: &Items<'a>, depth: u64) -> Outcome<'a> {
        self.pay(NEW_LIST.saturating_add(depth.saturating_mul(list.len() as u64)))?;
        let mut items = list.to_vec(self.meter)?;
        for _ in 0..depth {
            if !items.iter().any(|item| matches!(item, List(_))) {
                break;
            }
            self.meter.visit_members(items.len())?;
            for item in std::mem::take(&mut items) {
                match item {
                    List(inner) => items.append(&mut inner.to_vec(self.meter)?),
                    other => items.push(other),
                }
            }
        }
        Ok(Value::list(items))
    }

    /// By insertion, since keys may fail to compare, and the price is for every pair anyway.
    fn sort<'a>(&mut self, list: &Items<'a>, keys: &Items<'a>) -> Outcome<'a> {
        self.pay_for_pairs(keys)?;
        let keys = keys.to_vec(self.meter)?;
        let mut sorted: Vec<usize> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let mut at = sorted.len();
            while at > 0 && order(&keys[sorted[at - 1]], key, self.meter)?.is_gt() {
                at -= 1;
            }
            sorted.insert(at, index);
        }
        sorted.into_iter().map(|index| list.item(index)).try_collect_vec().map(Value::list)
    }
}

pub(super) fn sort_by_keys<'a>(arguments: &mut [Value<'a>], call: &mut Context) -> Outcome<'a> {
    match &*arguments {
        [List(list), List(keys)] if list.len() == keys.len() => call.sort(list, keys),
        _ => Err(no_overload(arguments)),
    }
}

pub(super) fn insert<'a>(arguments: &mut [Value<'a>], call: &mut Context) -> Outcome<'a> {
    let added = match &*arguments {
        [_, key, value] => vec![(key.clone(), value.clone())],
        [_, Map(entries)] => entries.entries(call.meter)?,
        _ => return Err(no_overload(arguments)),
    };
    let Map(collections::Map::Built(entries)) = &mut arguments[0] else {
        return Err(no_overload(arguments));
    };
    for (key, value) in added {
        let place = Key::of(&key)?.counted(call.meter)?;
        if Rc::make_mut(entries).insert(place, (key, value)).is_some() {
            return Err(error("the new map would have one key twice"));
        }
    }
    Ok(std::mem::replace(&mut arguments[0], Value::Null))
}
