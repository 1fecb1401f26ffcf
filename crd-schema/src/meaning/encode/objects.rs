//! What serde reads and writes of an object's keys, checked against what the server does with them.

use super::junctors::{any_of, conjoin, is_trivial, not, requiring, with_property};
use super::keywords::add;
use super::{Encoder, Subject, Surroundings, UNNAMEABLE};
use crate::meaning::value_set::Selector;
use crate::meaning::{Member, ValueSet};
use crate::model::text::{counted, listed};
use crate::model::{Code, CollectVec, Diagnostic, Schema, Step};

/// Without `additionalProperties`, "no other key" takes one arm for each set of optional keys.
const MAX_OPTIONAL_KEYS_WHEN_CLOSED: usize = 5;

impl Encoder {
    /// Adds what one layer of a set demands of its keys as a whole.
    pub(super) fn keys(&mut self, schema: &mut Schema, set: &ValueSet, place: Surroundings) {
        self.close(schema, set, place);
        self.count_keys(set, place);
        for (name, member) in &set.members {
            for alias in member.aliases.iter().filter(|alias| **alias != name) {
                self.alias(schema, set, (name, member), alias, place);
            }
        }
        if set.is_embedded {
            self.embedded(schema, set, place);
        }
    }

    /// Refuses the keys that serde would fail on, where the server does not prune them.
    fn close(&mut self, schema: &mut Schema, set: &ValueSet, place: Surroundings) {
        if !set.is_closed || !place.is_unpruned {
            return;
        }
        let optional = set.members.iter().filter(|(_, member)| !member.is_required()).collect_vec();
        let keyed = set.choices.iter().filter(|choice| choice.selector == Selector::Key).count();
        if set.shares_its_object || keyed < set.choices.len() {
            let what = "serde refuses unknown keys in a part of this object, but the server does \
                        not prune them from a value that is preserved or has several types";
            let help = "put the object in a field of its own, or remove `deny_unknown_fields`";
            return self.fail(place.origin, Code::Inexpressible, what, help);
        } else if optional.len() > MAX_OPTIONAL_KEYS_WHEN_CLOSED {
            let what = "serde refuses unknown keys here, but the server does not prune them from a \
                        value that is preserved or has several types";
            let help = format!(
                "remove `deny_unknown_fields`, have at most {MAX_OPTIONAL_KEYS_WHEN_CLOSED} optional keys, or put the value in a field of its own"
            );
            return self.fail(place.origin, Code::Inexpressible, what, &help);
        }
        let always = (set.members.len() - optional.len() + keyed) as i64;
        if optional.is_empty() {
            return add(schema, |schema| &mut schema.max_properties, always);
        }
        let subsets = (0..1_usize << optional.len()).map(|subset| {
            let present =
                optional.iter().enumerate().filter(|(position, _)| subset >> position & 1 == 1);
            let required = present.map(|(_, (name, _))| (*name).clone()).collect_vec();
            Schema {
                max_properties: Some(always + required.len() as i64),
                required,
                ..Schema::default()
            }
        });
        conjoin(schema, any_of(subsets.collect_vec()));
    }

    /// Refuses limits on the number of keys that no value of the type meets.
    fn count_keys(&mut self, set: &ValueSet, place: Surroundings) {
        let limits = set.limits.properties;
        if limits == Default::default() {
            return;
        }
        let (least, most) = (keys_written(set), set.member_names().len());
        let is_open = super::narrow::is_open(set);
        let (what, help) = match (limits.min, limits.max) {
            (_, Some(max))
                if least > max.max(0) as usize && self.subject != Subject::HelmValues =>
            {
                (
                    format!(
                        "`max_properties` is {max}, but every value that serde writes has {}, and null counts",
                        counted(least as u64, "key")
                    ),
                    "give each `Option` `#[serde(skip_serializing_if = \"Option::is_none\")]`, or count \
                 the fields that are set with `exactly_one_of` or `at_most_one_of`",
                )
            }
            (Some(min), _) if min > most as i64 && !is_open && !set.is_embedded => (
                format!(
                    "`min_properties` is {min}, but the type has {}",
                    counted(most as u64, "field")
                ),
                "lower it",
            ),
            _ => return,
        };
        self.fail(place.origin, Code::NoValueFits, what, help);
    }

    /// Where the server does not prune an alias, serde reads it. So it is checked against its
    /// field's schema.
    fn alias(
        &mut self,
        schema: &mut Schema,
        object: &ValueSet,
        (name, member): (&str, &Member),
        alias: &str,
        place: Surroundings,
    ) {
        let mut fate = Some("prunes");
        if place.is_unpruned && self.subject != Subject::HelmValues {
            let demands = self.demands_on_unknown(alias, &member.set, place);
            let demands = demands.filter(|_| !object.is_closed && alias != UNNAMEABLE);
            let is_read = demands.is_some() && !member.is_always_stored();
            fate = (!is_read).then_some("refuses");
            let both =
                Schema { required: vec![name.to_owned(), alias.to_owned()], ..Schema::default() };
            conjoin(schema, not(if is_read { both } else { requiring(alias) }));
            if let Some(demands) = demands.filter(|_| is_read) {
                if !is_trivial(&demands) {
                    conjoin(schema, with_property(alias, demands));
                }
                if !member.reads_null {
                    conjoin(schema, super::junctors::not_null(alias));
                }
            }
        }
        if let Some(fate) = fate {
            let warning =
                Diagnostic::lost_alias(alias, name, fate).written_at(member.set.docs.origin);
            self.below(Step::Property(name.to_owned()), |this| this.report(warning, place));
        }
    }

    /// The server keeps the `apiVersion`, `kind` and `metadata` of an embedded resource, whether or
    /// not the type has them, and demands the first two.
    fn embedded(&mut self, schema: &mut Schema, set: &ValueSet, place: Surroundings) {
        let names = set.member_names();
        let is_closed = set.layers().iter().any(|layer| layer.is_closed);
        let lacking =
            ["apiVersion", "kind"].into_iter().filter(|name| !names.contains(name)).collect_vec();
        if is_closed && !lacking.is_empty() {
            let what = format!(
                "the server demands {} of an embedded resource, and serde refuses what it does not know",
                listed(lacking, "and")
            );
            let help = "add the field, or remove `embedded_resource` or `deny_unknown_fields`";
            self.fail(place.origin, Code::ResourceFieldClash, what, help);
        } else if !lacking.is_empty() && !super::narrow::is_open(set) {
            let what = format!(
                "the server demands {} of an embedded resource, so it refuses what this type writes",
                listed(lacking, "and")
            );
            let warning = Diagnostic::warning(Code::ResourceFieldClash, what);
            self.report(warning.with_help("add the field, or remove `embedded_resource`"), place);
        }
        if is_closed && !names.contains("metadata") {
            conjoin(schema, not(requiring("metadata")));
        }
        if let Some(clash) =
            set.members.get("metadata").and_then(|member| member.set.metadata_clash())
        {
            self.below(Step::Property("metadata".to_owned()), |this| this.report(clash, place));
        }
    }
}

/// The fewest keys that a stored value has, if serde wrote it.
fn keys_written(set: &ValueSet) -> usize {
    let is_there = |member: &&Member| !member.may_be_left_out() || member.set.default.is_some();
    let of_choices = set.choices.iter().map(|choice| {
        let least = choice.arms.iter().map(|arm| keys_written(&arm.set)).min().unwrap_or(0);
        // Each arm declares the tag again.
        least.saturating_sub(usize::from(choice.tag().is_some()))
    });
    set.members.values().filter(is_there).count() + of_choices.sum::<usize>()
}
