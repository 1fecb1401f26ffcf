//! Unions as enums, wherever an enum holds the same values.

use std::collections::BTreeSet;

use super::model::{Body, Content, Def, Key, Tagging, Ty, Value, Variant};
use super::values::{Draft, Form, Importer, Node};
use super::words::variant_idents;
use super::{keys, rule_unions};
use crate::meaning::limits::Limits;
use crate::meaning::value_set::{Arm, Choice, Group, GroupCount, Selector};
use crate::meaning::{Member, ValueSet, differ_in_type};
use crate::model::{Json, Step, Types};
use crate::tools::digest::digest;

/// An enum for some of an object's keys.
pub(super) struct Union {
    /// For the field that holds it.
    pub(super) name: String,
    pub(super) keys: BTreeSet<String>,
    pub(super) body: Body,
    pub(super) type_keys: Vec<Key>,
    pub(super) is_optional: bool,
    /// The object with these keys only.
    pub(super) set: ValueSet,
}

impl Importer {
    /// The object's enums, the groups that junctors spell and that are no enums, and whether its
    /// junctors say still more.
    pub(super) fn unions(&mut self, node: Node<'_>) -> (Vec<Union>, Vec<Group>, bool) {
        let set = node.set;
        let (mut unions, mut taken) = (vec![], BTreeSet::new());
        let mut has_more = !set.conditions.is_empty();
        let mut add = |union: Option<Union>, taken: &mut BTreeSet<_>| {
            union.map(|union| (taken.extend(union.keys.clone()), unions.push(union))).is_some()
        };
        for choice in set.choices.iter().filter(|choice| choice.selector != Selector::Key) {
            has_more |= !add(self.tagged(node, choice, &taken), &mut taken);
        }
        let mut groups = set.junctor_groups();
        // In a group of one, it is the same whether a null counts.
        for group in &mut groups {
            group.counts_null |= group
                .members
                .iter()
                .all(|name| set.member(name).is_some_and(|set| !set.is_nullable()));
        }
        groups.retain(|group| !add(self.keyed(node, group, &taken), &mut taken));
        if set.choices.is_empty() && !set.rules.is_empty() && !node.is_part {
            let found = self
                .rule_unions
                .entry(digest(set))
                .or_insert_with(|| rule_unions::find(set))
                .clone();
            add(found.and_then(|choice| self.tagged(node, &choice, &taken)), &mut taken);
        }
        for group in set.groups.iter().filter(|group| group.count == GroupCount::Exactly) {
            add(self.keyed(node, group, &taken), &mut taken);
        }
        (unions, groups, has_more)
    }

    /// An externally tagged enum.
    fn keyed(&mut self, node: Node<'_>, group: &Group, taken: &BTreeSet<String>) -> Option<Union> {
        let object = node.set;
        let is_variant = |name: &String| {
            let counts_null = group.counts_null && group.count == GroupCount::Exactly;
            let member =
                object.members.get(name).filter(|member| counts_null || !member.set.is_nullable());
            member.is_some_and(|member| !member.is_always_stored()) && !taken.contains(name)
        };
        let is_enum = group.count != GroupCount::AtLeast
            && (group.members.len() > 1 || object.members.len() == 1)
            && !object.keeps_unknown
            && group.members.iter().all(is_variant);
        is_enum.then_some(())?;
        let names = Vec::from_iter(group.members.iter().map(String::as_str));
        let variants = names.iter().zip(variant_idents(&names)).map(|(name, ident)| {
            let set = &object.members[*name].set;
            let mut value = self.below(node, Step::Property((*name).to_owned()), set);
            if set.is_nullable() && !matches!(value.ty, Ty::Any | Ty::Scalar("()")) {
                value.ty = value.ty.optional();
            }
            Variant { name: (*name).to_owned(), ident, content: Content::One(value) }
        });
        let (body, keys) = (
            Body::Enum(Tagging::External, variants.collect()),
            group.members.iter().cloned().collect(),
        );
        let (is_optional, set) = (group.count == GroupCount::AtMost, with_only(object, &keys));
        Some(Union { name: "choice".to_owned(), keys, body, type_keys: vec![], is_optional, set })
    }

    /// An internally tagged enum, with the fields on which the tag has a bearing.
    fn tagged(
        &mut self,
        node: Node<'_>,
        choice: &Choice,
        taken: &BTreeSet<String>,
    ) -> Option<Union> {
        let (object, Selector::Tag(tag)) = (node.set, &choice.selector) else { return None };
        let declared = &object.members.get(tag).filter(|member| member.is_always_stored())?.set;
        let allowed = declared.limits.allowed.as_ref()?;
        let arms = Vec::from_iter(
            choice.arms.iter().filter(|arm| allowed.contains(&arm.name.as_str().into())),
        );
        let owners = std::collections::BTreeMap::from_iter(choice.owners());
        let mentioned = arms.iter().flat_map(|arm| mentioned_keys(&arm.set));
        let mut own: BTreeSet<_> =
            mentioned.chain(owners.keys().map(|key| (*key).to_owned())).collect();
        let is_shared_out = |name: &String| {
            let is_everywhere = !owners.contains_key(name.as_str());
            let member = object.members.get(name).filter(|_| name != tag && name != "metadata");
            member.is_some_and(|member| is_everywhere || member.set.default.is_none())
                && !taken.contains(name)
        };
        let counts_keys =
            |arm: &&Arm| arm.set.layers().iter().any(|layer| layer.limits != Limits::default());
        let is_enum = !object.keeps_unknown
            && !declared.has_junctors()
            && !taken.contains(tag)
            && !arms.is_empty()
            && !arms.iter().any(counts_keys)
            && own.iter().all(is_shared_out);
        is_enum.then_some(())?;
        let type_keys = Key::below(&Step::Property(tag.clone()), keys_of_tag(declared)?)?;

        let names = Vec::from_iter(arms.iter().map(|arm| arm.name.as_str()));
        let variants = arms.iter().zip(variant_idents(&names)).map(|(arm, ident)| {
            let may_have =
                |name: &&String| !owners.contains_key(name.as_str()) || arm.owns.contains(name);
            let mut set = with_only(object, &own.iter().filter(may_have).cloned().collect());
            let mut demands = arm.set.clone();
            demands.members.retain(|name, _| set.members.contains_key(name));
            set.meet(demands);
            drop_unset(&mut set);
            Variant { name: arm.name.clone(), ident, content: self.content(node.part(&set)) }
        });
        let body = Body::Enum(Tagging::Internal(tag.clone()), variants.collect());
        own.insert(tag.clone());
        let set = with_only(object, &own);
        Some(Union { name: tag.clone(), keys: own, body, type_keys, is_optional: false, set })
    }

    fn content(&mut self, node: Node<'_>) -> Content {
        let draft = self.object(node);
        self.has_unsaid |= draft.has_unsaid_junctors;
        match draft.form {
            Form::Compound(Body::Struct(fields)) if fields.is_empty() => Content::Unit,
            Form::Compound(Body::Struct(fields)) if draft.keys.is_empty() => {
                Content::Fields(fields)
            }
            Form::Compound(body) => {
                let def = Def { body, keys: draft.keys, known_as: None };
                Content::One(Value::of(Ty::Def(self.types.shared_exactly(def, node.set))))
            }
            Form::Inline(_) | Form::Scalar(_) => Content::Unit,
        }
    }

    /// An enum with a variant for each JSON type, or one whose unit variants are names and whose
    /// other variants are keys.
    pub(super) fn several_types(&mut self, node: Node<'_>) -> Option<Draft> {
        let set = node.set;
        let arms = match &set.choices[..] {
            [Choice { selector: Selector::Trial, arms }] => {
                arms.iter().map(|arm| arm.set.clone()).collect()
            }
            [] if set.types.non_null() != Types::NOT_NULL => {
                let types = set.types.types().into_iter().map(Types::of);
                types.map(ValueSet::of).collect()
            }
            _ => vec![],
        };
        (!arms.is_empty()
            && differ_in_type(&arms)
            && set.groups.is_empty()
            && set.rules.is_empty())
        .then_some(())?;
        let forms = Vec::from_iter(
            arms.into_iter().map(|arm| one_form(set, arm)).filter(|form| !form.is_unset()),
        );
        let mut variants = vec![];
        for form in &forms {
            let name = match form.types {
                Types::BOOLEAN => "Bool",
                Types::INTEGER => "Int",
                Types::NUMBER => "Number",
                Types::STRING => "String",
                Types::LIST => "List",
                Types::OBJECT => "Object",
                _ => return None,
            };
            let content = Content::One(self.value(node.part(form)));
            variants.push(Variant { name: name.to_owned(), ident: name.to_owned(), content });
        }
        let body =
            self.names_and_keys(&variants).unwrap_or(Body::Enum(Tagging::Untagged, variants));
        Some(Draft {
            limits: set.limits.clone(),
            ..Draft::new(Form::Compound(body), !set.conditions.is_empty())
        })
    }

    fn names_and_keys(&self, forms: &[Variant]) -> Option<Body> {
        let mut variants = vec![];
        for form in forms {
            let Content::One(Value { ty: Ty::Def(id), .. }) = &form.content else { return None };
            let Body::Enum(Tagging::External, own) = &self.types.get(*id).def.body else {
                return None;
            };
            variants.extend(own.iter().cloned());
        }
        let names = Vec::from_iter(variants.iter().map(|variant| variant.name.as_str()));
        let has_keys =
            |form: &Variant| matches!(&form.content, Content::One(value) if !value.keys.is_empty());
        (BTreeSet::from_iter(&names).len() == names.len() && !forms.iter().any(has_keys))
            .then_some(())?;
        let idents = variant_idents(&names);
        let variants =
            variants.into_iter().zip(idents).map(|(variant, ident)| Variant { ident, ..variant });
        Some(Body::Enum(Tagging::External, variants.collect()))
    }
}

/// The values of a set of several types that one arm admits.
fn one_form(whole: &ValueSet, arm: ValueSet) -> ValueSet {
    let is_closed = !whole.keeps_any_key();
    let mut form = ValueSet {
        limits: whole.limits.clone(),
        keeps_unknown: whole.keeps_unknown && !is_closed,
        ..ValueSet::of(whole.types.non_null() & arm.types)
    };
    if form.types == Types::OBJECT {
        (form.members, form.values) = (whole.members.clone(), whole.values.clone());
    } else if form.types == Types::LIST {
        form.items.clone_from(&whole.items);
    }
    form.meet(arm);
    if is_closed {
        form.limits.properties.max = None;
    }
    drop_unset(&mut form);
    form
}

/// Takes out the members that a variant may not have, at any depth.
fn drop_unset(set: &mut ValueSet) {
    set.members.retain(|_, member| member.set.types != Types::NONE);
    let members = set.members.values_mut().map(|member| &mut member.set);
    members.chain(set.items.as_deref_mut()).for_each(drop_unset);
}

fn with_only(object: &ValueSet, keys: &BTreeSet<String>) -> ValueSet {
    let mut set = ValueSet::of(Types::OBJECT);
    let members =
        keys.iter().filter_map(|key| Some((key.clone(), Member::clone(object.members.get(key)?))));
    set.members.extend(members);
    set
}

fn mentioned_keys(arm: &ValueSet) -> Vec<String> {
    let of_layer = |layer: &ValueSet| {
        let counted = layer.groups.iter().flat_map(|group| &group.members);
        let owned = layer.arms().flat_map(|arm| &arm.owns);
        let tags = layer.choices.iter().filter_map(Choice::tag);
        Vec::from_iter(layer.members.keys().chain(counted).chain(owned).chain(tags).cloned())
    };
    arm.layers().into_iter().flat_map(of_layer).collect()
}

/// A tag has no field on which these could appear.
fn keys_of_tag(tag: &ValueSet) -> Option<Vec<Key>> {
    let listed = Limits { allowed: tag.limits.allowed.clone(), ..Limits::default() };
    let mut all =
        Vec::from_iter(tag.docs.description.as_deref().map(|text| Key::text("description", text)));
    all.extend(keys::limits(&tag.limits, Types::STRING, &listed)?);
    all.extend(
        tag.default.iter().map(|default| Key::Is("default", keys::expression(&default.value))),
    );
    all.extend(keys::notes(tag));
    all.extend(tag.rules.iter().map(|rule| keys::rule(&rule.rule)));
    let is_text = |value: &Json| value.as_str().is_some();
    tag.limits.allowed.iter().flatten().all(is_text).then_some(all)
}
