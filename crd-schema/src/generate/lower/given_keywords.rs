//! `#[crd(keywords = ..)]`.

use std::sync::Arc;

use crate::meaning::ValueSet;
use crate::meaning::limits::{GivenKeywords, add_new};
use crate::model::{Code, Diagnostic, Json, Keyword, Schema, Types};
use crate::server::decode::decode_schema;

pub(super) fn add(set: &mut ValueSet, text: &'static str) {
    let schema = match read(text) {
        Ok(schema) => schema,
        Err(fault) => return set.findings.push(fault),
    };
    // A value that has no schema takes this one for its own.
    let own_types =
        schema.ty.map(Types::of).or(schema.int_or_string.then_some(Types::INT_OR_STRING));
    if let Some(types) = own_types.filter(|_| set.is_free_form()) {
        set.types = if schema.nullable { types.or(Types::NULL) } else { types };
        // Pruning would empty an object of which nothing more is said.
        let is_bare = types == Types::OBJECT
            && schema.properties.is_empty()
            && schema.additional_properties.is_none();
        set.keeps_unknown = schema.preserve_unknown_fields || is_bare;
    }
    add_new(&mut set.limits.keywords, [GivenKeywords { text, schema: Arc::new(schema) }]);
}

fn read(text: &str) -> Result<Schema, Diagnostic> {
    let fault =
        |what: String, help: &str| Diagnostic::error(Code::BadKeywords, what).with_help(help);
    const EXAMPLE: &str =
        r##"write a JSON object, such as `keywords = r#"{"not": {"enum": ["all"]}}"#`"##;
    let json = Json::parse(text.as_bytes())
        .map_err(|cause| fault(format!("`keywords` is not JSON: {cause}"), EXAMPLE))?;
    let Json::Object(entries) = &json else {
        return Err(fault(format!("`keywords` is {json}, which is not a schema"), EXAMPLE));
    };
    let schema = decode_schema(&json).map_err(|cause| {
        fault(format!("in `keywords`, {}", cause.message()), cause.help().unwrap_or(EXAMPLE))
    })?;
    let is_idle = |keyword| match keyword {
        Keyword::ExclusiveMinimum => !schema.has(Keyword::Minimum),
        Keyword::ExclusiveMaximum => !schema.has(Keyword::Maximum),
        Keyword::Nullable => !schema.nullable,
        _ => false,
    };
    match entries.keys().filter_map(|key| Keyword::parse(key)).find(|keyword| is_idle(*keyword)) {
        Some(keyword) => Err(fault(
            format!("in `keywords`, this `{keyword}` has no effect"),
            "remove it, or write `required`, `exclusive_minimum` or `exclusive_maximum`",
        )),
        None => Ok(schema),
    }
}
