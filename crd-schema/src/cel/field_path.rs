//! Follows a rule's `fieldPath` through the schema. It has plain JSON names, not CEL's.

use crate::go::field_path::{Brackets, take_step};
use crate::model::Schema;
use crate::model::text::nearest;

/// What is wrong with a path, and what to write instead.
pub(crate) struct BadPath {
    pub(super) problem: String,
    pub(super) fix: String,
}

/// The names that `path` steps through, starting at `node`.
pub(crate) fn resolve(node: &Schema, mut path: &str) -> Result<Vec<String>, BadPath> {
    // `None` below `additionalProperties: true`.
    let mut node = Some(node);
    let mut names = Vec::new();
    while !path.is_empty() {
        let name = take_step(&mut path, Brackets::Allowed).ok_or_else(|| BadPath {
            problem: "is malformed".to_owned(),
            fix: "write each step as `.name` or `['name']`, the first one too; \
                there are no list indexes"
                .to_owned(),
        })?;
        node = match node {
            Some(holder) if holder.properties.contains_key(&name) => holder.properties.get(&name),
            Some(map) if map.properties.is_empty() && map.additional_properties.is_some() => {
                map.values()
            }
            _ => return Err(unknown(node, &name)),
        };
        names.push(name);
    }
    Ok(names)
}

fn unknown(holder: Option<&Schema>, name: &str) -> BadPath {
    let near = holder.and_then(|node| nearest(name, node.properties.keys().map(String::as_str)));
    let fix = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None if holder.is_some_and(|node| node.items.is_some()) => {
            "a path cannot enter a list: end it at the list".to_owned()
        }
        None => "start from the value that carries the rule, and use JSON names".to_owned(),
    };
    BadPath { problem: format!("leads to `{name}`, which is not declared"), fix }
}
