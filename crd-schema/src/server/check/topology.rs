//! List types, list keys and map types, which tell server-side apply how to merge.

use std::collections::HashSet;

use super::paths::fields_help;
use super::report::{Report, keyword, noun};
use crate::model::{Code, Keyword, ListType, MapType, Schema, Since, Type, Visit};

pub(super) fn check(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    for (code, key, ty, holder) in [
        (Code::InvalidMapType, Keyword::MapType, Type::Object, "objects and maps"),
        (Code::InvalidListType, Keyword::ListType, Type::Array, "lists"),
    ] {
        if node.has(key) && node.ty != Some(ty) {
            let message =
                format!("{} is for {holder}, but this is {}", report.spell(key), noun(node));
            report.refusal(code, keyword(visit, key), &message, "remove it");
        }
    }
    if !node.list_map_keys.is_empty() && node.list_type != Some(ListType::Map) {
        let help = format!("add {}, or remove the keys", report.list_type_setting(ListType::Map));
        report.refusal(
            Code::InvalidListKey,
            keyword(visit, Keyword::ListMapKeys),
            "only a list of type `map` has keys",
            &help,
        );
    }
    let (Some(list_type), Some(items)) = (node.list_type, node.items.as_deref()) else { return };
    if list_type != ListType::Atomic && items.nullable {
        let message = format!("the elements of a list of type `{list_type}` cannot be null");
        let help =
            report.either("take the `Option` off the elements", "remove `nullable` from `items`");
        report.refusal(Code::InvalidListType, keyword(visit, Keyword::ListType), &message, help);
    }
    match list_type {
        ListType::Atomic => {}
        ListType::Set => set(report, visit, items),
        ListType::Map => map_list(report, visit, items),
    }
}

fn set(report: &mut Report, visit: &Visit, items: &Schema) {
    let is_atomic = match items.ty {
        Some(Type::Object) => items.map_type == Some(MapType::Atomic),
        Some(Type::Array) => items.list_type.is_none_or(|inner| inner == ListType::Atomic),
        _ => return,
    };
    let help = format!(
        "write {} with the fields that identify an element as keys, or make it a plain list",
        report.list_type_setting(ListType::Map)
    );
    let at = keyword(visit, Keyword::ListType);
    if is_atomic {
        let message = format!(
            "from Kubernetes {} the server warns of a set of objects or lists",
            Since::CompoundSetWarning.release()
        );
        report.mistake(Code::SetOfCompounds, at, &message, &help);
    } else {
        let message =
            format!("an element of a set cannot be {} that is merged piece by piece", noun(items));
        report.refusal(Code::InvalidListType, at, &message, &help);
    }
}

fn map_list(report: &mut Report, visit: &Visit, items: &Schema) {
    let (keys, at) = (&visit.node.list_map_keys, keyword(visit, Keyword::ListType));
    if items.ty != Some(Type::Object) {
        let message =
            format!("an element of a list of type `map` must be an object, but is {}", noun(items));
        let help =
            format!("for unique plain values, write {}", report.list_type_setting(ListType::Set));
        return report.refusal(Code::InvalidListType, at, &message, &help);
    }
    if keys.is_empty() {
        let help = format!(
            "name the fields that identify an element, with {}",
            report.spell(Keyword::ListMapKeys)
        );
        report.refusal(Code::InvalidListKey, at, "a list of type `map` needs keys", &help);
    }
    let mut required = HashSet::new();
    for name in &items.required {
        required.insert(name.as_str());
    }
    let mut seen = HashSet::new();
    for (index, key) in keys.iter().enumerate() {
        let (problem, help): (String, String) = match items.properties.get(key) {
            _ if !seen.insert(key.as_str()) => ("is listed twice".into(), "list it once".into()),
            None => ("is not a field of the elements".into(), fields_help(key, items)),
            Some(field) if matches!(field.ty, Some(Type::Array | Type::Object)) => {
                (format!("is {}", noun(field)), "choose a string, number or boolean".into())
            }
            Some(field) if field.nullable => (
                "may be null".into(),
                report.either("take the `Option` off the field", "remove its `nullable`").into(),
            ),
            Some(field) if field.default.is_none() && !required.contains(key.as_str()) => {
                let help = report.either(
                    "take the `Option` off the field, or give it `#[crd(required)]` or a default",
                    "add it to `required` in `items`, or give it a `default`",
                );
                ("may be absent".into(), help.into())
            }
            Some(_) => continue,
        };
        let at = keyword(visit, Keyword::ListMapKeys).index(index);
        report.refusal(Code::InvalidListKey, at, &format!("the list key `{key}` {problem}"), &help);
    }
}
