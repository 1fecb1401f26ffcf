//! Recognises the roundabout ways in which a CRD says simple things, for those who report on it.

use crate::model::{Json, Schema};

/// One variant of a tagged union: where `tag` has one of `values`, the object must meet `fields`.
#[cfg(feature = "tools")]
pub(crate) struct Variant<'a> {
    pub(crate) tag: &'a str,
    pub(crate) values: &'a [Json],
    /// `false` turns it round: the demands hold where the tag has none of `values`.
    pub(crate) among: bool,
    pub(crate) fields: &'a Schema,
}

#[cfg(feature = "tools")]
impl<'a> Variant<'a> {
    /// The fields that may be set only where the tag has one of `values`, if that is all it says.
    pub(crate) fn own_fields(&self) -> Option<Vec<&'a str>> {
        let Schema { properties, all_of, not, .. } = self.fields;
        // A field that may not even be null is named a second time.
        let repeats = |not: &Schema| {
            not.has_only(&["required"]) && not.required.iter().all(|it| properties.contains_key(it))
        };
        let shapes: [&[&str]; 3] =
            [&["properties"], &["properties", "not"], &["properties", "allOf", "not"]];
        let says_no_more = shapes.iter().any(|keywords| self.fields.has_only(keywords))
            && properties.values().all(Schema::means_unset)
            && not.as_deref().is_none_or(repeats)
            && all_of
                .iter()
                .all(|arm| arm.has_only(&["not"]) && arm.not.as_deref().is_some_and(repeats));
        (!self.among && says_no_more).then(|| properties.keys().map(String::as_str).collect())
    }
}

impl Schema {
    /// Whether the node has exactly these keywords, given in the order of a manifest.
    pub(crate) fn has_only(&self, keywords: &[&str]) -> bool {
        matches!(self.document(), crate::model::Document::Map(entries)
            if entries.iter().map(|(keyword, _)| keyword).eq(keywords))
    }

    /// The values of a node that is an `enum` and nothing else.
    pub(crate) fn bare_enum(&self) -> Option<&[Json]> {
        (!self.enum_values.is_empty() && self.has_only(&["enum"])).then_some(&self.enum_values)
    }

    /// Whether the node is `not: {}`, which only null passes.
    pub(crate) fn means_unset(&self) -> bool {
        self.not.as_deref().is_some_and(|not| not.has_only(&[])) && self.has_only(&["not"])
    }

    /// The allowed values, wherever they stand: a nullable node has them inside `allOf`.
    pub(crate) fn choices(&self) -> &[Json] {
        match self.all_of.iter().find_map(Self::bare_enum) {
            Some(values) if self.enum_values.is_empty() => values,
            _ => &self.enum_values,
        }
    }

    /// Whether `arm` refuses the default of this list's items. The server puts that default in the
    /// place of a null item, so the two together mean only "no nulls".
    fn is_null_guard(&self, arm: &Self) -> bool {
        let default = self.items.as_deref().and_then(|items| items.default.as_ref());
        let refused = arm.items.as_deref().and_then(|items| items.not.as_deref()?.bare_enum());
        matches!((default, refused), (Some(default), Some([refused])) if default == refused)
            && arm.has_only(&["items"])
            && arm.items.as_deref().is_some_and(|items| items.has_only(&["not"]))
    }

    /// Whether the default of this list's items is there only to keep nulls out.
    pub(crate) fn guards_against_null(&self) -> bool {
        self.all_of.iter().any(|arm| self.is_null_guard(arm))
    }

    /// The entries of `allOf` that say more than the node's choices, type and null guard do.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Self> {
        let choices = self.choices();
        self.all_of.iter().filter(move |arm| {
            let spells_type = (self.int_or_string && arm.spells_int_or_string())
                || (self.ty.is_none() && arm.negates_booleans() && arm.has_only(&["not"]));
            let says_nothing = spells_type || arm.has_only(&[]);
            !says_nothing && !self.is_null_guard(arm) && arm.bare_enum() != Some(choices)
        })
    }

    fn spells_int_or_string(&self) -> bool {
        !self.any_of.is_empty() && self.any_of.iter().all(|arm| arm.has_only(&["type"]))
    }

    /// The arms of `anyOf`, unless they only spell out int-or-string.
    pub(crate) fn alternatives(&self) -> &[Self] {
        if self.int_or_string && self.spells_int_or_string() { &[] } else { &self.any_of }
    }

    /// Reads an `allOf` entry of the form "has these fields, or the tag is another".
    #[cfg(feature = "tools")]
    pub(crate) fn as_variant(&self) -> Option<Variant<'_>> {
        let [fields, other] = self.any_of.as_slice() else { return None };
        let selector = other.not.as_deref()?;
        let (tag, allowed) = selector.properties.first_key_value()?;
        let only_the_tag = selector.properties.len() == 1
            && selector.required.iter().all(|name| name == tag)
            && (selector.has_only(&["properties"])
                || selector.has_only(&["required", "properties"]));
        let refused = allowed.not.as_deref().filter(|_| allowed.has_only(&["not"]));
        let (values, among) = (refused.unwrap_or(allowed).bare_enum()?, refused.is_none());
        (only_the_tag && other.has_only(&["not"]) && self.has_only(&["anyOf"])).then_some(Variant {
            tag,
            values,
            among,
            fields,
        })
    }
}
