//! Small mistakes in the JSON that a type writes.

use fastrand::Rng;
use serde_json::{Value, json};

use super::random::one_of;

/// The JSON pointer of every value in `value`, itself included.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().zip(0..).map(|(item, at)| (format!("{at}"), item)).collect()
        }
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| (key.replace('~', "~0").replace('/', "~1"), value))
            .collect(),
        _ => vec![],
    };
    let below = children.into_iter().flat_map(|(step, child)| {
        pointers(child).into_iter().map(move |rest| format!("/{step}{rest}"))
    });
    below.chain([String::new()]).collect()
}

/// `value` with one mistake. `others` are more values of its type, which lend other variants' parts.
pub fn near_miss(mut value: Value, others: &[Value], rng: &mut Rng) -> Value {
    let pointer = one_of(rng, &pointers(&value));
    let mut lent: Vec<_> = others.iter().filter_map(|other| other.pointer(&pointer)).collect();
    if lent.is_empty() {
        let other = &others[rng.usize(..others.len())];
        lent.extend(pointers(other).iter().filter_map(|pointer| other.pointer(pointer)));
    }
    let lent = one_of(rng, &lent);
    let place = value.pointer_mut(&pointer).unwrap();
    match (rng.u8(..10), &mut *place) {
        (0, _) => *place = Value::Null,
        (1, _) => *place = lent.clone(),
        (4.., Value::Number(_)) => *place = number(rng),
        (4.., Value::String(text)) => *text = corrupted(text, rng),
        (4.., Value::Array(items)) => match (rng.u8(..3), items.first().cloned()) {
            (0, Some(first)) => items.push(first),
            (1, Some(_)) => drop(items.pop()),
            _ => items.push(unrelated_value(rng)),
        },
        (3.., Value::Object(entries)) => {
            let own = rng.choice(entries.keys().cloned().collect::<Vec<_>>());
            let foreign = lent.as_object().into_iter().flatten();
            let foreign: Vec<_> = foreign.filter(|(key, _)| !entries.contains_key(*key)).collect();
            match (rng.u8(..6), own, rng.choice(foreign)) {
                (0, Some(key), _) => entries.remove(&key),
                (1, Some(key), _) => {
                    let moved = entries.remove(&key).unwrap();
                    entries.insert(corrupted(&key, rng), moved)
                }
                (2, _, Some((key, _))) => entries.insert(key.clone(), Value::Null),
                (3 | 4, _, Some((key, value))) => entries.insert(key.clone(), value.clone()),
                _ => entries.insert("extra".to_owned(), unrelated_value(rng)),
            };
        }
        _ => *place = unrelated_value(rng),
    }
    value
}

fn unrelated_value(rng: &mut Rng) -> Value {
    let all = json!([null, true, 0, 7, -1, 1.5, "", "text", "7", [], [null], [1], ["a"], [{}], {}, {"a": 1}]);
    one_of(rng, all.as_array().unwrap())
}

/// Just outside the range of some integer type, or no integer.
fn number(rng: &mut Rng) -> Value {
    let bits = one_of(rng, &[7, 8, 15, 16, 31, 32]);
    match rng.u8(..4) {
        0 => json!(1_i64 << bits),
        1 => json!(-(1_i64 << bits) - 1),
        2 => one_of(rng, &[json!(0), json!(-1), json!(1_u64 << 63), json!(u64::MAX)]),
        _ => json!(one_of(rng, &[0.5, -0.5, 1.0, 255.5, 1e10, 1e19, -1e19, 1e39, 1e300])),
    }
}

fn corrupted(text: &str, rng: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let at = rng.usize(..=characters.len());
    let stray = one_of(rng, &['0', '9', '3', '-', '+', ':', '.', 'T', 'x', ' ', '\n', '/', 'é']);
    match rng.u8(..6) {
        0 => return text.to_uppercase(),
        1 if at < characters.len() => drop(characters.remove(at)),
        2 | 3 if at < characters.len() => characters[at] = stray,
        4 => characters.insert(0, stray),
        _ => characters.insert(at, stray),
    }
    characters.into_iter().collect()
}
