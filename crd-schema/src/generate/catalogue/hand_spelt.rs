//! JSON as a person might write it, where serde would write it otherwise.

use fastrand::Rng;
use serde_json::{Value, json};

use super::random::one_of;

/// `value` with some parts spelled otherwise. It may have become invalid, or another value.
/// `other` is one more value of its type, which shows the keys that `value` leaves out.
pub fn hand_spelt(value: &Value, other: &Value, rng: &mut Rng) -> Value {
    match value {
        Value::Object(entries) => {
            let mut spelt = serde_json::Map::new();
            for (key, value) in entries {
                let is_blank =
                    [json!(null), json!([]), json!({}), json!(0), json!("")].contains(value);
                if !is_blank || rng.u8(..3) == 0 {
                    spelt.insert(key.clone(), hand_spelt(value, &other[key], rng));
                }
            }
            for (key, full) in other.as_object().into_iter().flatten() {
                if !entries.contains_key(key) && rng.u8(..3) == 0 {
                    let empty = if full.is_array() { json!([]) } else { json!({}) };
                    spelt.insert(key.clone(), one_of(rng, &[Value::Null, empty]));
                }
            }
            spelt.into()
        }
        Value::Array(items) => {
            let mut items: Vec<_> =
                items.iter().map(|item| hand_spelt(item, &other[0], rng)).collect();
            rng.shuffle(&mut items);
            items.into()
        }
        Value::String(text) if rng.bool() => text_spelt(text, rng),
        _ => value.clone(),
    }
}

fn text_spelt(text: &str, rng: &mut Rng) -> Value {
    if let Ok(number) = text.parse::<i64>() {
        number.into()
    } else if let Some(time) = text.strip_suffix('Z') {
        format!("{time}{}", one_of(rng, &["+00:00", ".50Z"])).into()
    } else if text.contains("PT") {
        one_of(rng, &["1h 30m", "PT90M", "-5s 20ms"]).into()
    } else if text.contains(':') && text.contains('.') {
        format!("{}0", &text[..text.len() - 2]).into()
    } else if text.contains([':', '-']) {
        text.to_uppercase().into()
    } else {
        one_of(rng, &[text, "Newer"]).into()
    }
}
