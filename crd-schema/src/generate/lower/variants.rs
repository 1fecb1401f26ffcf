//! Enums, in each of serde's taggings.

use super::flatten::{keyed, merge, refuse_parsed_keys};
use super::unit_enums::{aliases, names, warn_of_aliases};

use super::shapes::{Lowering, origin};
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{CollectVec, Json, Types};
use crate::shape::{Body, Role, Tagging, Variant, reads_absent};

impl Lowering {
    pub(super) fn variants(
        &mut self,
        tagging: Tagging,
        variants: &'static [Variant],
        is_closed: bool,
    ) -> ValueSet {
        self.shared_fields = (!matches!(tagging, Tagging::External)).then(Default::default);
        let (untagged, tagged): (Vec<_>, Vec<_>) = variants
            .iter()
            .partition(|variant| matches!(variant.tagging(tagging), Tagging::Untagged));
        let parts = match tagging {
            _ if tagged.is_empty() => vec![],
            Tagging::Internal { tag } => vec![self.with_tag(tag, None, &tagged, is_closed)],
            Tagging::Adjacent { tag, content } => {
                vec![self.with_tag(tag, Some(content), &tagged, is_closed)]
            }
            _ => self.external(&tagged, is_closed),
        };
        let mut arms = parts.into_iter().map(|part| Arm::new("", part)).collect_vec();
        for variant in &untagged {
            arms.push(Arm::new(variant.name, self.content(variant, is_closed)));
        }
        let mut set = ValueSet::union(arms);
        if !untagged.is_empty() {
            refuse_parsed_keys(&mut set);
        }
        set
    }

    fn content(&mut self, variant: &'static Variant, is_closed: bool) -> ValueSet {
        ValueSet { default: None, ..self.named(&variant.content, is_closed) }
    }

    /// A string for the unit variants, and an object for those with data.
    fn external(&mut self, variants: &[&'static Variant], is_closed: bool) -> Vec<ValueSet> {
        let (units, others): (Vec<_>, Vec<_>) =
            variants.iter().copied().partition(|variant| is_unit(variant));
        let contents = others.iter().map(|variant| {
            let mut content = self.content(variant, is_closed);
            warn_of_aliases(&mut content, variant, "prunes");
            (variant.name.to_owned(), content)
        });
        let object = (!others.is_empty()).then(|| keyed(contents.collect_vec()));
        let text = (!units.is_empty()).then(|| {
            let mut text = names(&units);
            let mut with_data = vec![];
            for variant in &others {
                with_data.extend(aliases(variant));
                with_data.push(variant.name);
            }
            keep_from_fallback(&mut text, with_data);
            text
        });
        text.into_iter().chain(object).collect_vec()
    }

    /// An object whose `tag` names the variant. The content is under `key`, or beside the tag.
    fn with_tag(
        &mut self,
        tag: &'static str,
        key: Option<&'static str>,
        variants: &[&'static Variant],
        is_closed: bool,
    ) -> ValueSet {
        let arms = variants.iter().map(|variant| {
            let mut object = ValueSet::of(Types::OBJECT);
            object.add_member(tag, Member::required(ValueSet::of(Types::STRING)));
            let mut content = self.content(variant, is_closed);
            match key {
                // A unit variant ignores other keys, but fails on content.
                Some(_) if is_unit(variant) => object.is_closed = is_closed,
                None if is_unit(variant) => {}
                Some(key) => {
                    // The server sorts keys, and serde buffers content that comes before its tag.
                    if key < tag {
                        refuse_parsed_keys(&mut content);
                    }
                    let reads_absent = match &variant.content.body {
                        Body::Wrapper(field) => reads_absent(field.shape, field.facts),
                        _ => false,
                    };
                    object.add_member(key, Member { reads_absent, ..Member::required(content) });
                    object.is_closed = is_closed;
                }
                None => merge(&mut object, content),
            }
            object.docs.origin = origin(&variant.content, variant.content.line);
            Arm { is_fallback: variant.role == Role::Other, ..Arm::new(variant.name, object) }
        });
        let choices =
            vec![Choice { selector: Selector::Tag(tag.to_owned()), arms: arms.collect_vec() }];
        let mut object = ValueSet { choices, ..ValueSet::of(Types::OBJECT) };
        let mut tags = names(variants);
        let mut with_data = vec![];
        for variant in variants {
            if !is_unit(variant) {
                with_data.extend(aliases(variant));
            }
        }
        keep_from_fallback(&mut tags, with_data);
        object.add_member(tag, Member::required(tags));
        object
    }
}

fn is_unit(variant: &Variant) -> bool {
    matches!(variant.content.body, Body::Unit)
}

/// `#[serde(other)]` takes any name but those by which serde knows a variant with data.
fn keep_from_fallback(text: &mut ValueSet, names: Vec<&str>) {
    if text.limits.allowed.is_none() {
        text.limits.refused = names.into_iter().map(Json::from).collect_vec();
    }
}
