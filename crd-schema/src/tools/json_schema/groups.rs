//! Rules that only count which fields are set, and so can be said in JSON Schema.

use std::collections::BTreeMap;

use crate::cel::escape;
use crate::model::{Schema, tree_of};

/// The schema in its plain form, with a junctor in the place of each such rule.
pub(super) fn prepared(schema: &Schema) -> Schema {
    let mut schema = schema.plain();
    schema.walk_mut(&mut |node| {
        if node.rules.is_empty() {
            return;
        }
        let names =
            node.properties.keys().filter_map(|name| Some((escape(name)?.to_string(), name)));
        let names: BTreeMap<_, _> = tree_of(names);
        node.rules.retain(|rule| {
            junctor(&rule.expression, &names).map(|junctor| node.all_of.push(junctor)).is_none()
        });
    });
    schema
}

/// `names` leads from a field's spelling in CEL to its own.
fn junctor(expression: &str, names: &BTreeMap<String, &String>) -> Option<Schema> {
    let not = |schema| Schema { not: Some(Box::new(schema)), ..Schema::default() };
    let each = |text: &str, separator: &str, [before, after]: [&str; 2]| {
        let is_set = text.split(separator).map(|test| {
            let name = *names.get(test.strip_prefix(before)?.strip_suffix(after)?)?;
            let properties = tree_of([(name.clone(), not(Schema::default()))]);
            Some(not(Schema { properties, ..Schema::default() }))
        });
        is_set.collect::<Option<Vec<_>>>()
    };
    let terms = |sum| each(sum, "+", ["(has(self.", ")?1:0)"]);
    let expression: String = expression.split_whitespace().collect();
    if let Some(sum) = expression.strip_suffix("==1") {
        Some(Schema { one_of: terms(sum)?, ..Schema::default() })
    } else if let Some(sum) = expression.strip_suffix("<=1") {
        let mut one_of = terms(sum)?;
        one_of.push(not(Schema { any_of: one_of.clone(), ..Schema::default() }));
        Some(Schema { one_of, ..Schema::default() })
    } else {
        Some(Schema { any_of: each(&expression, "||", ["has(self.", ")"])?, ..Schema::default() })
    }
}
