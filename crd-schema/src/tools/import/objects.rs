//! An object as a struct, with its unions as enums.

use std::collections::HashSet;

use super::model::{Body, Def, Field, Key, Presence, Ty, Value};
use super::unions::Union;
use super::values::{Draft, Form, Importer, Node};
use super::words::{Names, idents, words};
use crate::meaning::value_set::{Group, GroupCount};
use crate::meaning::{Member, ValueSet};
use crate::model::Step;

impl Importer {
    pub(super) fn object(&mut self, node: Node<'_>) -> Draft {
        let set = node.set;
        let (mut unions, groups, mut has_unsaid_junctors) = self.unions(node);
        let in_unions: HashSet<_> = unions.iter().flat_map(|union| union.keys.clone()).collect();
        let mut members =
            Vec::from_iter(set.members.iter().filter(|(name, _)| !in_unions.contains(*name)));
        if let ([], [Union { is_optional: false, .. }]) = (&members[..], &unions[..])
            && let Some(Union { body, type_keys, .. }) = unions.pop()
        {
            return Draft {
                keys: type_keys,
                ..Draft::new(Form::Compound(body), has_unsaid_junctors || !groups.is_empty())
            };
        }

        members.sort_by_key(|(_, member)| !member.is_required());
        let (mut taken, names) =
            (Names::default(), Vec::from_iter(members.iter().map(|(name, _)| name.as_str())));
        let idents =
            idents(&names, |name| words(name).join("_"), |name| taken.field(name, "field"));
        let mut fields =
            Vec::from_iter(members.into_iter().zip(idents).map(|((name, member), ident)| {
                // A choice of one key only demands that key.
                let is_required =
                    member.is_required() || groups.iter().any(|group| demands(group, name));
                self.field(node, (name, member), ident, is_required)
            }));
        let mut keys = vec![];
        for group in
            groups.iter().filter(|group| !group.members.iter().any(|name| demands(group, name)))
        {
            let key = group_key(group, set, &fields);
            has_unsaid_junctors |= key.is_none();
            keys.extend(key);
        }
        let mut flattened = |name: &str, ty| Field {
            name: name.to_owned(),
            ident: taken.field(name, "field"),
            presence: Presence::Flattened,
            value: Value::of(ty),
        };
        for Union { name, body, type_keys, is_optional, set: own, .. } in unions {
            let ty = Ty::Def(
                self.types.shared_exactly(Def { body, keys: type_keys, known_as: None }, &own),
            );
            fields.push(flattened(&name, if is_optional { ty.optional() } else { ty }));
        }
        fields.extend(set.keeps_unknown.then(|| flattened("other", Ty::Map(Box::new(Ty::Any)))));
        Draft { keys, ..Draft::new(Form::Compound(Body::Struct(fields)), has_unsaid_junctors) }
    }

    fn field(
        &mut self,
        holder: Node<'_>,
        (name, member): (&String, &Member),
        ident: String,
        is_required: bool,
    ) -> Field {
        // The server keeps labels and the like here, whatever the schema declares.
        let open = (holder.set.is_embedded && name == "metadata")
            .then(|| ValueSet { keeps_unknown: true, ..member.set.clone() });
        let set = open.as_ref().unwrap_or(&member.set);
        let mut value = self.below(holder, Step::Property(name.clone()), set);
        let (has_default, takes_null) = (set.default.is_some(), set.is_nullable());
        let holds_null = matches!(value.ty, Ty::Any | Ty::Scalar("()"));
        // Beside a default, null and absence differ, and a stored object always has the key.
        let presence = if is_required || takes_null && has_default {
            Presence::Written
        } else {
            Presence::Skipped
        };
        let flags = [
            ("required", is_required && (has_default || takes_null != holds_null)),
            (
                "nullable",
                takes_null
                    && (presence == Presence::Skipped
                        || is_required && (has_default || !holds_null)),
            ),
        ];
        value.keys.splice(
            ..0,
            flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| Key::flag(name)),
        );
        if presence == Presence::Skipped || takes_null && !holds_null {
            value.ty = value.ty.optional();
        }
        Field { name: name.clone(), ident, presence, value }
    }
}

fn demands(group: &Group, name: &str) -> bool {
    group.count != GroupCount::AtMost && group.members == [name] && group.counts_null
}

/// `None` unless each member is a field of the struct that may be left out.
fn group_key(group: &Group, object: &ValueSet, fields: &[Field]) -> Option<Key> {
    let ident = |name: &String| {
        let member = object.members.get(name).filter(|member| !member.is_always_stored())?;
        let field = fields.iter().find(|field| field.name == *name);
        field
            .filter(|_| !(group.counts_null && member.set.is_nullable()))
            .map(|field| Key::flag(&field.ident))
    };
    let name = match group.count {
        GroupCount::Exactly => "exactly_one_of",
        GroupCount::AtMost => "at_most_one_of",
        GroupCount::AtLeast => "at_least_one_of",
    };
    let members: Vec<_> = group.members.iter().map(ident).collect::<Option<_>>()?;
    (members.len() > 1).then_some(Key::Call(name, members))
}
