//! Makes a value smaller for as long as it stays of interest.

use crate::model::{CollectVec, Json};

/// How many smaller values are tried in all.
const MAX_TRIES: usize = 4000;

#[inline]
pub(crate) fn shrunk(mut value: Json, is_of_interest: &mut dyn FnMut(&Json) -> bool) -> Json {
    let mut tries = 0;
    loop {
        let before = value.clone();
        value = shrunk_once(value, &mut |smaller| {
            tries += 1;
            tries <= MAX_TRIES && is_of_interest(smaller)
        });
        if value == before {
            return value;
        }
    }
}

#[inline]
fn shrunk_once(value: Json, keeps: &mut dyn FnMut(&Json) -> bool) -> Json {
    let smaller = match &value {
        Json::Object(entries) => {
            let mut kept = entries.clone();
            for (key, value) in entries {
                kept.remove(key);
                if !keeps(&Json::Object(kept.clone())) {
                    let value = shrunk_once(value.clone(), &mut |part| {
                        let mut whole = kept.clone();
                        whole.insert(key.clone(), part.clone());
                        keeps(&Json::Object(whole))
                    });
                    kept.insert(key.clone(), value);
                }
            }
            return Json::Object(kept);
        }
        Json::Array(items) => {
            let mut kept = items.clone();
            for index in (0..items.len()).rev() {
                let item = kept.remove(index);
                if !keeps(&Json::Array(kept.clone())) {
                    let item = shrunk_once(item, &mut |part| {
                        let mut whole = kept.clone();
                        whole.insert(index, part.clone());
                        keeps(&Json::Array(whole))
                    });
                    kept.insert(index, item);
                }
            }
            return Json::Array(kept);
        }
        // Each step takes off half as much as the one before, which finds the edge of a range.
        Json::Integer(number) => {
            let steps = std::iter::successors(Some(*number), |step| Some(step / 2));
            steps
                .take_while(|step| *step != 0)
                .map(|step| Json::Integer(number - step))
                .collect_vec()
        }
        Json::Float(float) => vec![Json::Integer(0), Json::number(float.trunc())],
        Json::String(text) => {
            let middle = text.char_indices().nth(text.chars().count() / 2).map_or(0, |(at, _)| at);
            let last = text.char_indices().last().map_or(0, |(at, _)| at);
            ["", &text[..middle], &text[middle..], &text[..last]].map(Json::from).to_vec()
        }
        Json::Bool(_) | Json::Null => vec![],
    };
    smaller.into_iter().find(|smaller| *smaller != value && keeps(smaller)).unwrap_or(value)
}
