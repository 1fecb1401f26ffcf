//! Small random changes to a value.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::differential::pick;

const CHARACTERS: &str = "0011259afzAFTXZé漢€--..::/ _+=%@#?*,[]<>()\"\\\n";

/// Changes one place in `value`.
pub fn edit(rng: &mut Rng, value: &mut Value) {
    let goes_deeper = rng.u8(..3) > 0;
    let chosen = |rng: &mut Rng, length: usize| rng.usize(..length.max(1));
    match value {
        _ if rng.u8(..14) == 0 => *value = any_value(rng),
        Value::Array(items) => {
            let at = chosen(rng, items.len());
            match rng.u8(..4) {
                _ if items.is_empty() => items.push(any_value(rng)),
                _ if goes_deeper => edit(rng, &mut items[at]),
                0 => drop(items.remove(at)),
                1 => items.reverse(),
                2 => items.push(items[at].clone()),
                _ => {
                    let mut copy = items[at].clone();
                    edit(rng, &mut copy);
                    items.insert(0, copy);
                }
            }
        }
        Value::Object(fields) => {
            let Some(key) = fields.keys().nth(chosen(rng, fields.len())).cloned() else {
                return drop(fields.insert("a".into(), any_value(rng)));
            };
            match rng.u8(..5) {
                _ if goes_deeper => edit(rng, &mut fields[&key]),
                0..3 => drop(fields.remove(&key)),
                3 => fields[&key] = Value::Null,
                _ => drop(fields.insert(edit_text(rng, &key), fields[&key].clone())),
            }
        }
        Value::String(text) => *text = edit_text(rng, text),
        Value::Number(number) => {
            let float = number.as_f64().unwrap();
            *value = match (number.as_i64(), rng.u8(..8)) {
                (Some(integer), 0..4) => json!(integer.saturating_add(rng.i64(-2..=2))),
                (Some(integer), 4) => {
                    json!(integer.saturating_mul(*pick(rng, &[-1, 2, 10, 1 << 31])))
                }
                (_, 5) => json!(float),
                _ => json!(float + pick(rng, &[0.5, -0.5, 0.1, 0.01, 1e-10, 1.0])),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Null => *value = any_value(rng),
    }
}

pub fn edit_text(rng: &mut Rng, text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let other = rng.choice(CHARACTERS.chars().collect::<Vec<_>>()).unwrap();
    let at = rng.usize(..=characters.len());
    match rng.u8(..12) {
        _ if at == characters.len() => characters.push(other),
        0..2 => characters.insert(at, other),
        2..4 => characters[at] = other,
        4..6 => drop(characters.remove(at)),
        6 => characters.insert(at, characters[at]),
        7 => characters.truncate(at),
        8 => characters[at].make_ascii_uppercase(),
        _ if characters[at].is_ascii_digit() => characters[at] = rng.digit(10),
        _ => characters[at] = rng.lowercase(),
    }
    characters.into_iter().collect()
}

fn any_value(rng: &mut Rng) -> Value {
    let values = json!([
        null, null, true, 0, 1, -1, 65, 1.0, 2.5, 1000000000.5, 1e18, i64::MAX, i64::MIN, u64::MAX,
        "", "a", "1", "x".repeat(64), "é".repeat(300), [], [null], ["a", "a"], [{}], {}, { "a": { "b": 1 } },
    ]);
    pick(rng, values.as_array().unwrap()).clone()
}
