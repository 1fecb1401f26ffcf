//! Finds the structural schema that admits the same values as a set.
//!
//! A structural schema declares each field once, outside all junctors. So a set with choices is
//! first widened to one without (`widen`), which gives the structure, and junctors then take it
//! back to what each arm admits (`narrow`).

mod as_given;
mod bounds;
mod explain;
mod groups;
mod junctors;
mod keywords;
mod lift;
mod merging;
mod narrow;
mod objects;
mod owners;
mod shut_out;
mod unchanged;
mod unions;
mod widen;

use junctors::{conjoin, not, not_null, of_values};
pub(crate) use keywords::let_null_past_enum;
use merging::{Remedy, Slot};

use super::value_set::Topology;
use super::{Member, ValueSet};
use crate::meaning::annotations::Docs;
use crate::model::text::shortened_at_sentence;
use crate::model::{
    Additional, Cardinality, Code, CollectVec, Diagnostic, Json, ListType, Origin, Path,
    RULE_BUDGET, Release, Rule, SCHEMA_BUDGET, Schema, Step, Type, Types,
};

/// Rules that junctors can stand in for take at most half of a schema's budget, so that they never
/// crowd out the author's own.
const OPTIONAL_RULES_BUDGET: u64 = SCHEMA_BUDGET / 2;

/// Rules that only explain a junctor take a tenth more.
const EXPLANATIONS_BUDGET: u64 = SCHEMA_BUDGET / 10;

/// What a list of values of several types fills in for null, and then refuses.
pub(super) const NULL_ITEM: &str = "null is not allowed in this list";

/// The server refuses a junctor that has a property of this name, at any depth.
const UNNAMEABLE: &str = "metadata";

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) target: Release,
    pub(crate) max_desc_len: Option<usize>,
    pub(crate) subject: Subject,
    pub(crate) conventions: Conventions,
}

/// Whose ways a schema follows where neither the type nor its markers decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Conventions {
    /// Values merge and are limited as in built-in resources, and apply stores what it is sent.
    #[default]
    Kubernetes,
    /// Values merge and take null as in the CRD that kube's derive makes.
    KubeDerive,
    /// Nothing is added for the sake of apply or of messages, so that a CRD can be said exactly.
    Verbatim,
}

/// What a schema describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A whole object.
    #[default]
    Resource,
    /// A value that some field will hold.
    Field,
    /// No server sees these, and nothing writes them.
    HelmValues,
}

pub(crate) fn encode(set: &ValueSet, options: Options) -> (Schema, Vec<Diagnostic>) {
    let mut encoder = Encoder {
        target: options.target,
        subject: options.subject,
        conventions: options.conventions,
        explains: options.subject != Subject::HelmValues
            && options.conventions != Conventions::Verbatim,
        path: Path::default(),
        diagnostics: vec![],
        budget: OPTIONAL_RULES_BUDGET,
        budget_for_words: EXPLANATIONS_BUDGET,
    };
    let place = Surroundings {
        cardinality: Cardinality::ONCE,
        times: 1,
        is_unpruned: false,
        runs_rules: true,
        is_merged: options.subject != Subject::HelmValues
            && options.conventions == Conventions::Kubernetes,
        keeps_its_topology: false,
        has_rules_above: false,
        variants: 0,
        max_desc_len: options.max_desc_len,
        origin: None,
    };
    let schema = match options.subject {
        Subject::Field => encoder.merged(set, Slot::Alone, place),
        _ => encoder.structure(set, place),
    };
    (schema, encoder.diagnostics)
}

struct Encoder {
    target: Release,
    subject: Subject,
    /// Whether descriptions get notes, and unions rules that put them into words.
    explains: bool,
    conventions: Conventions,
    path: Path,
    diagnostics: Vec<Diagnostic>,
    budget: u64,
    budget_for_words: u64,
}

/// What the sets above a set mean for it.
#[derive(Clone, Copy)]
struct Surroundings {
    cardinality: Cardinality,
    /// How often the server charges for a rule here. It is known once the children are encoded.
    times: u64,
    /// The server leaves unknown keys in place here.
    is_unpruned: bool,
    /// The server runs no rule below a node that has no type.
    runs_rules: bool,
    /// Server-side apply merges all that lies above, and the schema may be changed for its sake.
    is_merged: bool,
    /// Nothing here is changed for the sake of an apply that empties it.
    keeps_its_topology: bool,
    has_rules_above: bool,
    /// While the members of a tagged variant are narrowed: how many variants there are.
    variants: usize,
    max_desc_len: Option<usize>,
    origin: Option<Origin>,
}

/// The one `type` of these values. `None` is int-or-string, or a set of several types.
fn single_type(types: Types) -> Option<Type> {
    match types.non_null() {
        Types::BOOLEAN => Some(Type::Boolean),
        Types::INTEGER => Some(Type::Integer),
        Types::NUMBER => Some(Type::Number),
        Types::STRING => Some(Type::String),
        Types::LIST => Some(Type::Array),
        // Null has no type of its own.
        Types::OBJECT | Types::NONE => Some(Type::Object),
        _ => None,
    }
}

fn is_typeless(types: Types) -> bool {
    single_type(types).is_none() && types.non_null() != Types::INT_OR_STRING
}

/// Whether CEL has a type for the values of the set.
fn is_visible(set: &ValueSet) -> bool {
    let set = &*widen::without_choices(set);
    match (&set.items, &set.values) {
        _ if is_typeless(set.types) => false,
        (Some(items), _) => is_visible(items),
        (_, Some(values)) => **values == ValueSet::any() || is_visible(values),
        _ => !set.types.meets(Types::LIST),
    }
}

/// Where the structure has no type, server-side apply takes null for a value. The server drops that
/// null when it reads the object back, and the required member is gone.
fn loses_null(member: &Member, structure: &ValueSet) -> bool {
    member.is_required()
        && is_typeless(structure.types)
        && !structure.is_nullable()
        && structure.default.is_none()
}

impl Encoder {
    fn fail(&mut self, origin: Option<Origin>, fault: Code, what: impl Into<String>, help: &str) {
        let found = Diagnostic::error(fault, what).with_help(help);
        self.diagnostics.push(found.at(self.path.clone()).written_at(origin));
    }

    fn report(&mut self, found: Diagnostic, place: Surroundings) {
        self.diagnostics.push(found.at(self.path.clone()).written_at(place.origin));
    }

    /// Whether a junctor may speak of this key. It is an error if not.
    fn can_name(&mut self, name: &str, place: Surroundings) -> bool {
        if name == UNNAMEABLE {
            let what = "this `metadata` has several types or depends on the variant, and \
                        Kubernetes allows no such condition on a field of that name";
            let help =
                "rename the field, or give it one JSON type and the same limits in every variant";
            self.fail(place.origin, Code::Inexpressible, what, help);
        }
        name != UNNAMEABLE
    }

    fn below<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = work(self);
        self.path.pop();
        result
    }

    /// Takes the cost of a rule that junctors could stand in for, if it can run and fits.
    fn affords(&mut self, cost: u64, schema: &Schema, place: Surroundings) -> bool {
        let total = cost.saturating_mul(place.times);
        let fits =
            place.runs_rules && schema.is_visible_to_cel() && total <= RULE_BUDGET.min(self.budget);
        self.budget -= if fits { total } else { 0 };
        fits
    }

    /// The structure, with what makes server-side apply store its values as they are sent.
    fn merged(&mut self, set: &ValueSet, slot: Slot, place: Surroundings) -> Schema {
        let remedy = self.remedy(set, slot, place);
        let is_merged = place.is_merged && remedy != Some(Remedy::Atomic);
        let mut schema = self.structure(set, Surroundings { is_merged, ..place });
        if let Some(remedy) = remedy {
            remedy.write(&mut schema);
        }
        schema
    }

    fn structure(&mut self, set: &ValueSet, above: Surroundings) -> Schema {
        debug_assert!(set.conditions.is_empty(), "a recovered set has a schema already");
        let wide = widen::without_choices(set);
        let is_typeless = is_typeless(wide.types);
        let is_free_map = wide.values.as_deref().is_some_and(|values| *values == ValueSet::any());
        let preserves =
            is_typeless || wide.types.meets(Types::OBJECT) && (wide.keeps_unknown || is_free_map);
        let place = Surroundings {
            is_unpruned: above.is_unpruned || preserves,
            runs_rules: above.runs_rules && !is_typeless,
            has_rules_above: above.has_rules_above || !wide.rules.is_empty(),
            is_merged: above.is_merged && merging::merges(&wide),
            keeps_its_topology: above.keeps_its_topology
                || wide.rust.is_kubernetes
                || merging::is_frozen(&wide),
            max_desc_len: above.max_desc_len.into_iter().chain(wide.docs.max_desc_len).min(),
            origin: wide.docs.origin.or(above.origin),
            ..above
        };

        let note = explain::note(set, &wide).filter(|_| self.explains);
        let mut schema = annotated(&wide.docs, note, place);
        schema.ty = single_type(wide.types);
        schema.int_or_string = wide.types.non_null() == Types::INT_OR_STRING;
        schema.nullable = wide.is_nullable();
        schema.never_writes_null = set.rust.never_writes_null;
        schema.preserve_unknown_fields = preserves;
        schema.embedded_resource = wide.is_embedded;
        schema.default = wide.default.as_ref().map(|default| default.value.clone());
        self.topology(&mut schema, &wide.topology, place);
        self.children(&mut schema, &wide, is_free_map, place);
        let place = Surroundings { times: place.cardinality.factor(&schema), ..place };
        let mut rules = self.limits(&mut schema, &wide, place);
        rules.extend(self.groups(&mut schema, &wide, place));
        for rule in &wide.rules {
            rules.extend(self.worded(rule, &wide, place));
        }
        rules.extend(self.narrow_to_choices(&mut schema, set, &wide, place));
        if schema.is_visible_to_cel() {
            rules.extend(self.explanations(set, &schema, place));
        }
        self.add_rules(&mut schema, rules, place);
        if is_typeless && !schema.required.is_empty() {
            // Tools that see `required` take every value for an object.
            let required = std::mem::take(&mut schema.required);
            schema.all_of.insert(0, Schema { required, ..Schema::default() });
        }
        if wide.types == Types::NULL {
            // Null skips every junctor.
            conjoin(&mut schema, not(Schema::default()));
        }
        schema.keep_type_for_explain();
        schema
    }

    fn topology(&mut self, schema: &mut Schema, topology: &Topology, place: Surroundings) {
        let fits = |is_set: bool, ty| !is_set || schema.ty == Some(ty);
        if fits(topology.list_type.is_some(), Type::Array)
            && fits(topology.map_type.is_some(), Type::Object)
        {
            schema.list_type = topology.list_type;
            schema.list_map_keys.clone_from(&topology.list_keys);
            schema.map_type = topology.map_type;
        } else if topology.is_marked {
            let what =
                "a value of several types is always replaced whole, so it has no list or map type";
            self.fail(
                place.origin,
                Code::MarkerWithoutEffect,
                what,
                "remove `list_type`, `list_map_key` and `map_type`",
            );
        }
    }

    fn children(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        is_free_map: bool,
        place: Surroundings,
    ) {
        // Pruning starts again at a declared key, but not at the items of a list.
        let pruned = Surroundings { is_unpruned: false, ..place };
        for (name, member) in &set.members {
            let is_root = self.subject == Subject::Resource && self.path.steps().is_empty();
            let slot = match name.as_str() {
                "spec" | "status" if is_root => Slot::Section(member),
                "metadata" if is_root || set.is_embedded => Slot::Alone,
                _ => Slot::Member(member),
            };
            let child = self
                .below(Step::Property(name.clone()), |this| this.merged(&member.set, slot, pruned));
            schema.properties.insert(name.clone(), child);
            // In an object that has no type, each arm sees to this.
            if loses_null(member, &member.set) && schema.ty.is_some() && self.can_name(name, place)
            {
                conjoin(schema, not_null(name));
            }
        }
        let required = set.members.iter().filter(|(_, member)| member.is_required());
        schema.required = required.map(|(name, _)| name.clone()).collect_vec();

        if let Some(values) = set.values.as_deref().filter(|_| !is_free_map) {
            let place = Surroundings {
                cardinality: place.cardinality.within(set.limits.properties.max),
                ..pruned
            };
            let values =
                self.below(Step::Values, |this| this.merged(values, Slot::MapValue, place));
            schema.additional_properties = Some(Additional::Schema(Box::new(values)));
        }
        let any = (schema.ty == Some(Type::Array)).then(ValueSet::any);
        if let Some(items) = set.items.as_deref().or(any.as_ref()) {
            let place = Surroundings {
                cardinality: place.cardinality.within(set.limits.items.max),
                ..place
            };
            let place = Surroundings {
                is_merged: place.is_merged && schema.list_type == Some(ListType::Map),
                ..place
            };
            let mut item = self.below(Step::Items, |this| this.merged(items, Slot::Alone, place));
            if is_typeless(items.types) && !items.is_nullable() && item.default.is_none() {
                conjoin(schema, refusing_null_items(&mut item));
            }
            schema.items = Some(Box::new(item));
        }
    }

    fn add_rules(&mut self, schema: &mut Schema, mut rules: Vec<Rule>, place: Surroundings) {
        if place.runs_rules && schema.is_visible_to_cel() {
            rules.append(&mut schema.rules);
            schema.rules = rules;
            return;
        }
        for rule in rules {
            let what = format!(
                "the rule `{}` cannot run: CEL does not see a value that is free-form or of several \
                 types, nor a list or map of those, nor anything inside them",
                rule.expression
            );
            let help = "remove the rule or the marker that needs it, or give the value one JSON type, \
                        for example with `#[serde(tag = \"type\")]`";
            self.fail(rule.origin.or(place.origin), Code::RuleCannotRun, what, help);
        }
    }
}

/// Only `type` and `enum` check null, and an item of several types has neither. But the server
/// puts a default in the place of null, so the list can refuse that default instead. The item's
/// own demands move to the list, or the default would break them.
fn refusing_null_items(item: &mut Schema) -> Schema {
    let mut demands = Schema {
        enum_values: std::mem::take(&mut item.enum_values),
        min_length: item.min_length.take(),
        max_length: item.max_length.take(),
        pattern: item.pattern.take(),
        all_of: std::mem::take(&mut item.all_of),
        any_of: std::mem::take(&mut item.any_of),
        one_of: std::mem::take(&mut item.one_of),
        not: item.not.take(),
        ..Schema::default()
    };
    item.default = Some(Json::from(NULL_ITEM));
    conjoin(&mut demands, not(of_values(vec![NULL_ITEM.into()])));
    Schema { items: Some(Box::new(demands)), ..Schema::default() }
}

/// A schema that has only what is for people.
fn annotated(docs: &Docs, note: Option<String>, place: Surroundings) -> Schema {
    let variants = docs.variants.iter().map(|(name, text)| match text {
        Some(text) => format!("- `{name}`: {}", text.replace("\n\n", "\n").replace('\n', "\n  ")),
        None => format!("- `{name}`"),
    });
    let variants = explain::lists_variants(docs).then(|| variants.collect_vec().join("\n"));
    let notes = note.iter().chain(&docs.notes).map(String::as_str).collect_vec();
    let notes = Some(notes.join(" ")).filter(|notes| !notes.is_empty());
    let parts = [&docs.description, &variants, &notes];
    let parts = parts.iter().filter_map(|part| part.as_deref()).collect_vec();
    let description = Some(parts.join("\n\n")).filter(|text| !text.is_empty());
    Schema {
        title: docs.title.clone().filter(|title| !title.is_empty()),
        description: description
            .and_then(|text| shortened_at_sentence(text, place.max_desc_len.unwrap_or(usize::MAX))),
        external_docs: docs.external_docs.clone(),
        example: docs.example.clone().filter(|example| *example != Json::Null),
        origin: docs.origin,
        type_name: docs.type_name.clone(),
        notes,
        ..Schema::default()
    }
}
