//! The Rust type and the keys for one value of a schema.

use std::collections::HashMap;

use super::kubernetes::{self, Known};
use super::model::{Body, Content, Def, DefId, Flavour, Key, Tagging, Ty, Value, Variant, Words};
use super::sharing::RustTypes;
use super::{keys, words};
use crate::meaning::limits::Limits;
use crate::meaning::value_set::Choice;
use crate::meaning::{ValueSet, forbids_change, recover};
use crate::model::text::listed;
use crate::model::{
    Additional, Code, Diagnostic, Json, Keyword, Path, RESOURCE_FIELDS, Schema, Step, Types,
};
use crate::tools::quantity;

pub(super) struct Importer {
    pub(super) flavour: Flavour,
    pub(super) types: RustTypes,
    pub(super) warnings: Vec<Diagnostic>,
    /// The CRD, and the position and name of the version.
    pub(super) subject: (String, usize, String),
    pub(super) path: Path,
    /// Something in the value at hand is said only by a junctor further up.
    pub(super) has_unsaid: bool,
    /// By the digest of the object.
    pub(super) rule_unions: HashMap<u64, Option<Choice>>,
}

/// A value of the schema.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) set: &'a ValueSet,
    /// As it is written. The set has more if a junctor above narrows it.
    pub(super) written: Option<&'a Schema>,
    /// The set is one form or variant of what is written.
    pub(super) is_part: bool,
    /// What the field's holder is known to have here.
    pub(super) known: Option<&'static Known>,
}

/// A type before it is shared.
pub(super) struct Draft {
    pub(super) form: Form,
    /// Those that belong to the type, if it is named.
    pub(super) keys: Vec<Key>,
    pub(super) inner_docs: Vec<Key>,
    /// The limits that the Rust type has by itself.
    pub(super) limits: Limits,
    pub(super) has_unsaid_junctors: bool,
}

pub(super) enum Form {
    Inline(Ty),
    /// Its limits and rules stand where it is used.
    Scalar(Def),
    Compound(Body),
}

impl<'a> Node<'a> {
    pub(super) fn of(set: &'a ValueSet, written: &'a Schema) -> Self {
        Self { set, written: Some(written), is_part: false, known: None }
    }

    /// `set` is what the step leads to.
    pub(super) fn child(self, step: &Step, set: &'a ValueSet) -> Self {
        let written = self.written.and_then(|schema| schema.child(step));
        let known = match step {
            Step::Property(name) => self.known.and_then(|holder| holder.inside(name)),
            _ => self.known,
        };
        Self { set, written, is_part: false, known }
    }

    pub(super) fn part(self, set: &'a ValueSet) -> Self {
        Self { set, is_part: true, known: None, ..self }
    }
}

impl Draft {
    pub(super) fn new(form: Form, has_unsaid_junctors: bool) -> Self {
        Self {
            form,
            keys: vec![],
            inner_docs: vec![],
            limits: Limits::default(),
            has_unsaid_junctors,
        }
    }
}

impl Importer {
    pub(super) fn new(flavour: Flavour) -> Self {
        Self {
            flavour,
            types: RustTypes::default(),
            warnings: vec![],
            subject: Default::default(),
            path: Path::default(),
            has_unsaid: false,
            rule_unions: HashMap::new(),
        }
    }

    pub(super) fn warn(&mut self, code: Code, message: &str, help: &str) {
        let (crd, position, version) = &self.subject;
        let warning = Diagnostic::warning(code, message).with_help(help).at(self.path.clone());
        let warning = warning.in_version(*position, version).about(crd);
        // Each variant that has a field imports it.
        if !self.warnings.iter().rev().take(64).any(|known| *known == warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn below(&mut self, node: Node<'_>, step: Step, set: &ValueSet) -> Value {
        let child = node.child(&step, set);
        self.path.push(step);
        let value = self.value(child);
        self.path.pop();
        value
    }

    /// Whether it may be absent or null is left to the caller.
    pub(super) fn value(&mut self, mut node: Node<'_>) -> Value {
        let set = node.set;
        if !set.members.is_empty() && !node.is_part {
            node.known = node
                .known
                .filter(|known| known.is_like(set))
                .or_else(|| kubernetes::recognise(set, &self.path));
        }
        let foreign = (self.flavour == Flavour::Kube).then(|| kubernetes::foreign(node)).flatten();
        let mut value = foreign.unwrap_or_else(|| self.own_value(node));
        if let Some(default) = &set.default {
            value.keys.push(self.default(&value.ty, &default.value));
        }
        value.keys.extend(keys::notes(set));
        value.docs = Words(set.docs.description.clone());
        value
    }

    fn own_value(&mut self, node: Node<'_>) -> Value {
        let (set, had_unsaid) = (node.set, std::mem::take(&mut self.has_unsaid));
        let Some(mut draft) = self.draft(node) else {
            let value = self.unchecked(node);
            self.has_unsaid |= had_unsaid;
            return value;
        };
        let mut keys = self.limits(node, &mut draft);
        keys.append(&mut draft.keys);
        // Such an `enum` refuses the null that `nullable` lets in, and the derive's would not.
        let refuser = node.written.filter(|_| set.limits.refuses_null && !node.is_part);
        keys.extend(refuser.and_then(|own| {
            self.keywords(&Schema { enum_values: own.enum_values.clone(), ..Schema::default() })
        }));

        keys.extend(self.junctors(node, draft.has_unsaid_junctors));
        self.has_unsaid |= had_unsaid;
        keys.extend(keys::topology(set));
        // A type is often immutable in one place only.
        let (frozen, rules): (Vec<_>, Vec<_>) =
            set.rules.iter().partition(|rule| forbids_change(&rule.rule));
        keys.extend(rules.into_iter().map(|rule| keys::rule(&rule.rule)));

        let (ty, inner_docs) = match draft.form {
            Form::Inline(ty) => (ty, draft.inner_docs),
            Form::Scalar(def) => (Ty::Def(self.types.shared(def, set).0), vec![]),
            Form::Compound(body) => {
                let known_as =
                    node.known.filter(|_| !set.members.is_empty()).map(|known| known.name);
                let (id, docs) =
                    self.types.shared(Def { body, keys: std::mem::take(&mut keys), known_as }, set);
                (Ty::Def(id), docs)
            }
        };
        keys.extend(frozen.into_iter().map(|rule| keys::rule(&rule.rule)));
        Value { keys, inner_docs: Words(inner_docs), ..Value::of(ty) }
    }

    /// `None` if no Rust type but `serde_json::Value` keeps all of its values.
    pub(super) fn draft(&mut self, node: Node<'_>) -> Option<Draft> {
        let set = node.set;
        let inline = |ty| Some(Draft::new(Form::Inline(ty), set.has_junctors()));
        match set.types.non_null() {
            Types::NONE if set.is_nullable() => {
                Some(Draft::new(Form::Inline(Ty::Scalar("()")), false))
            }
            Types::BOOLEAN => inline(Ty::Scalar("bool")),
            Types::INTEGER => {
                let (name, limits) = keys::integer_type(&set.limits);
                Some(Draft { limits, ..inline(Ty::Scalar(name))? })
            }
            Types::NUMBER => inline(Ty::Float(keys::float_type(&set.limits))),
            Types::STRING => names(set).or_else(|| inline(Ty::Scalar("String"))),
            Types::INT_OR_STRING if set.choices.is_empty() => Some(int_or_string(set)),
            // Its items would keep their unknown fields too.
            Types::LIST
                if set.keeps_unknown
                    && !node.is_part
                    && node.written.is_some_and(|own| own.ty.is_some()) =>
            {
                None
            }
            Types::LIST => Some(self.collection(node, Step::Items, Ty::List)),
            Types::OBJECT if has_no_struct(node) => None,
            Types::OBJECT if set.values.is_some() => {
                Some(self.collection(node, Step::Values, Ty::Map))
            }
            Types::OBJECT if set.members.is_empty() && set.keeps_unknown => {
                inline(Ty::Map(Box::new(Ty::Any)))
            }
            Types::OBJECT => Some(self.object(node)),
            Types::NOT_NULL
                if !set.has_junctors()
                    && set.members.is_empty()
                    && set.items.is_none()
                    && set.values.is_none() =>
            {
                inline(Ty::Any)
            }
            _ => self.several_types(node),
        }
    }

    fn collection(&mut self, node: Node<'_>, step: Step, wrap: fn(Box<Ty>) -> Ty) -> Draft {
        let any = ValueSet::any();
        let set = node.set.child(&step).unwrap_or(&any);
        let Value { ty, keys, docs: Words(docs), inner_docs: Words(mut inner_docs) } =
            self.below(node, step.clone(), set);
        if let Some(text) = docs.filter(|text| !self.describes(&ty, text)) {
            inner_docs.insert(0, Key::text("description", &text));
        }
        let is_optional = set.is_nullable() && !matches!(ty, Ty::Any | Ty::Scalar("()"));
        let ty = wrap(Box::new(if is_optional { ty.optional() } else { ty }));
        let nest = |keys: Vec<Key>| {
            Vec::from_iter(
                (!keys.is_empty())
                    .then(|| Key::Call(if step == Step::Items { "items" } else { "values" }, keys)),
            )
        };
        let mut keys = nest(keys);
        // The derive keys a list of conditions by itself.
        if matches!(ty.core(), Ty::Kubernetes { name: "Condition", .. })
            && step == Step::Items
            && node.set.topology.list_type.is_none()
        {
            keys.push(Key::text("list_type", "atomic"));
        }
        Draft {
            keys,
            inner_docs: nest(inner_docs),
            ..Draft::new(Form::Inline(ty), node.set.has_junctors())
        }
    }

    /// Makes the text the doc comment of the type if it has none, and tells whether it is that.
    pub(super) fn describes(&mut self, ty: &Ty, text: &str) -> bool {
        let Ty::Def(id) = ty else { return false };
        let entry = &mut self.types.all[id.0];
        !matches!(entry.def.body, Body::Enum(Tagging::Untagged, _))
            && *entry.docs.get_or_insert_with(|| text.to_owned()) == text
    }

    fn default(&self, ty: &Ty, value: &Json) -> Key {
        let variant = |id: DefId| {
            let Body::Enum(Tagging::External, variants) = &self.types.get(id).def.body else {
                return None;
            };
            let is_it = |variant: &Variant| {
                variant.content == Content::Unit && Some(&*variant.name) == value.as_str()
            };
            Some(Key::IsVariant("default", id, variants.iter().position(is_it)?))
        };
        let named = if let Ty::Def(id) = ty { variant(*id) } else { None };
        named.unwrap_or_else(|| Key::Is("default", keys::expression(value)))
    }

    fn limits(&mut self, node: Node<'_>, draft: &mut Draft) -> Vec<Key> {
        let set = node.set;
        // A bound that a rule states stays that rule, with its message.
        let without_rules = node
            .written
            .filter(|_| set.rules.iter().any(|rule| rule.only_repeats()) && set.members.is_empty());
        let without_rules =
            without_rules.map(|own| recover(&Schema { rules: vec![], ..own.clone() }));
        let limits = without_rules.as_ref().map_or(&set.limits, |bare| &bare.limits);
        draft.has_unsaid_junctors |= keys::has_further_limits(limits);
        let fits_the_fields = set.members.is_empty() && (set.keeps_unknown || set.values.is_some())
            || !set.types.is_only(Types::OBJECT)
            || limits.properties.min.is_none_or(|least| least <= set.members.len() as i64)
                && limits.properties.max.is_none_or(|most| {
                    most >= set.members.values().filter(|member| member.is_always_stored()).count()
                        as i64
                });
        if let Some(keys) =
            keys::limits(limits, set.types, &draft.limits).filter(|_| fits_the_fields)
        {
            return keys;
        }
        draft.has_unsaid_junctors = true;
        let own = node.written.filter(|_| !node.is_part).map(|own| Schema {
            format: own.format.clone().filter(|_| set.types.meets(Types::STRING)),
            ..own.limits()
        });
        Vec::from_iter(own.and_then(|own| self.keywords(&own)))
    }

    /// The value's junctors as they are written, if keys and types do not say all that they do.
    fn junctors(&mut self, node: Node<'_>, has_unsaid_junctors: bool) -> Option<Key> {
        let Some(written) = node.written.filter(|_| !node.is_part) else {
            self.has_unsaid |= has_unsaid_junctors;
            return None;
        };
        let mut speaks_of_parts = false;
        written.junctors().walk(&mut |visit| {
            speaks_of_parts |= !visit.node.properties.is_empty() || visit.node.items.is_some()
        });
        if !(has_unsaid_junctors || self.has_unsaid && speaks_of_parts) {
            return None;
        }
        self.has_unsaid = recover(written) != *node.set;
        self.keywords(&written.junctors())
    }

    /// A `serde_json::Value` that has the schema as it is written.
    fn unchecked(&mut self, node: Node<'_>) -> Value {
        let written = node.written.filter(|_| !node.is_part);
        self.has_unsaid = written.is_none_or(|written| recover(written) != *node.set);
        let schema = written.map(|written| Schema {
            title: None,
            description: None,
            example: None,
            external_docs: None,
            default: None,
            ..written.clone()
        });
        Value {
            keys: Vec::from_iter(schema.and_then(|schema| self.keywords(&schema))),
            ..Value::of(Ty::Any)
        }
    }

    pub(super) fn keywords(&mut self, schema: &Schema) -> Option<Key> {
        let names = Vec::from_iter(schema.keywords().iter().map(Keyword::as_str));
        names.first()?;
        let message = format!(
            "no Rust type or `#[crd]` key has the meaning of this {}, so it is kept in `keywords`",
            listed(&names, "and")
        );
        let help =
            "the server goes on enforcing it, but the Rust type can hold values that break it";
        self.warn(Code::ImportedAsKeywords, &message, help);
        Some(Key::keywords(schema))
    }
}

impl Schema {
    /// With the demands for keys that it does not declare.
    pub(super) fn junctors(&self) -> Self {
        Self {
            required: Vec::from_iter(
                self.required.iter().filter(|name| !self.properties.contains_key(*name)).cloned(),
            ),
            all_of: self.all_of.clone(),
            any_of: self.any_of.clone(),
            one_of: self.one_of.clone(),
            not: self.not.clone(),
            ..Self::default()
        }
    }

    pub(super) fn limits(&self) -> Self {
        Self {
            enum_values: self.enum_values.clone(),
            minimum: self.minimum,
            exclusive_minimum: self.exclusive_minimum && self.minimum.is_some(),
            maximum: self.maximum,
            exclusive_maximum: self.exclusive_maximum && self.maximum.is_some(),
            multiple_of: self.multiple_of,
            min_length: self.min_length,
            max_length: self.max_length,
            pattern: self.pattern.clone(),
            min_items: self.min_items,
            max_items: self.max_items,
            min_properties: self.min_properties,
            max_properties: self.max_properties,
            ..Self::default()
        }
    }
}

/// The server keeps keys here that a struct or a map would drop or add.
fn has_no_struct(Node { set, written, .. }: Node<'_>) -> bool {
    let lacks_resource_fields = RESOURCE_FIELDS.iter().any(|name| !set.members.contains_key(*name));
    written.is_some_and(|own| matches!(own.additional_properties, Some(Additional::Allowed(_))))
        || set.is_embedded && !set.keeps_unknown && lacks_resource_fields
        || set.values.is_some() && !set.members.is_empty()
}

/// An enum of unit variants.
fn names(set: &ValueSet) -> Option<Draft> {
    let allowed = set.limits.allowed.as_ref()?;
    let mut seen = std::collections::HashSet::new();
    let names =
        Vec::from_iter(allowed.iter().filter_map(Json::as_str).filter(|name| seen.insert(*name)));
    names.first()?;
    let variants = names.iter().zip(words::variant_idents(&names));
    let variants = variants.map(|(name, ident)| Variant {
        name: (*name).to_owned(),
        ident,
        content: Content::Unit,
    });
    let def = Def {
        body: Body::Enum(Tagging::External, variants.collect()),
        keys: vec![],
        known_as: None,
    };
    let limits = Limits { allowed: Some(allowed.clone()), ..Limits::default() };
    Some(Draft { limits, ..Draft::new(Form::Scalar(def), set.has_junctors()) })
}

fn int_or_string(set: &ValueSet) -> Draft {
    let pattern = set.limits.patterns.iter().find(|pattern| quantity::is_pattern(pattern));
    let variant = |name: &str, ty| Variant {
        name: name.to_owned(),
        ident: name.to_owned(),
        content: Content::One(Value::of(Ty::Scalar(ty))),
    };
    let def = Def {
        body: Body::Enum(
            Tagging::Untagged,
            vec![variant("Int", "i64"), variant("String", "String")],
        ),
        keys: Vec::from_iter(pattern.map(|pattern| Key::text("pattern", pattern))),
        known_as: Some(if pattern.is_some() { "Quantity" } else { "IntOrString" }),
    };
    let limits = Limits { patterns: Vec::from_iter(pattern.cloned()), ..Limits::default() };
    Draft { limits, ..Draft::new(Form::Scalar(def), set.has_junctors()) }
}
