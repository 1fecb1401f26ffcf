//! A set of JSON values, said without Kubernetes' restrictions on schemas.

use std::collections::BTreeSet;

use super::annotations::{Docs, RustFacts};
use super::limits::Limits;
use super::members::{Member, Members};
use crate::model::{Code, Diagnostic, Json, ListType, MapType, Rule, Types};

/// A value is in the set if it has one of the `types`, meets what the set says of that type, and
/// is in one arm of each choice.
///
/// A set either declares a value, or only [narrows](Self::narrowing) one that is declared already.
/// A Rust type declares each arm whole. A schema declares the fields of all arms once, so the arms
/// and conditions that `recover` finds only narrow those.
///
/// Two sets are equal if they say the same of values, whatever their `docs`, `rust` and `findings`.
#[derive(Clone, Default)]
pub(crate) struct ValueSet {
    pub(crate) types: Types,
    pub(crate) limits: Limits,
    /// `None` for a list of anything.
    pub(crate) items: Option<Box<ValueSet>>,
    /// The values of a map.
    pub(crate) values: Option<Box<ValueSet>>,
    pub(crate) members: Members,
    /// Keys that are not members must be stored.
    pub(crate) keeps_unknown: bool,
    /// A key that is not a member is an error.
    pub(crate) is_closed: bool,
    /// An arm of a merged part: other parts have keys in the same object.
    pub(crate) shares_its_object: bool,
    pub(crate) is_embedded: bool,
    pub(crate) choices: Vec<Choice>,
    pub(crate) groups: Vec<Group>,
    pub(crate) rules: Vec<SetRule>,
    /// Only `recover` makes these, and `encode` takes no set that has any.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) topology: Topology,
    pub(crate) docs: Docs,
    pub(crate) rust: RustFacts,
    /// Reported once the whole type is lowered, when the path is known and no marker can replace
    /// the set any more.
    pub(crate) findings: Vec<Diagnostic>,
}

/// A union.
#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    pub(crate) selector: Selector,
    pub(crate) arms: Vec<Arm>,
}

/// How a reader picks an arm.
#[derive(Clone, PartialEq)]
pub(crate) enum Selector {
    /// By the value of this member.
    Tag(String),
    /// By which key is present. Each arm is an object with that one member.
    Key,
    /// By trying each.
    Trial,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Arm {
    /// The tag or key. For a trial it only names the arm in descriptions, and may be empty.
    pub(crate) name: String,
    /// Stands for every tag that no other arm has.
    pub(crate) is_fallback: bool,
    /// Keys that are declared outside the choice, and that only the arms which own them may have.
    /// An arm that declares its own members owns those without listing them.
    pub(crate) owns: Vec<String>,
    pub(crate) set: ValueSet,
}

#[derive(Clone, PartialEq)]
pub(crate) struct DefaultValue {
    pub(crate) value: Json,
    /// From `#[crd(default)]`. serde does not know of it, so it cannot be left out.
    pub(crate) is_marked: bool,
}

/// How server-side apply merges the value.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Topology {
    pub(crate) list_type: Option<ListType>,
    pub(crate) list_keys: Vec<String>,
    pub(crate) map_type: Option<MapType>,
    /// From a marker, so it cannot be left out.
    pub(crate) is_marked: bool,
}

/// A junctor that is neither a union nor a group. Its sets narrow the value.
#[derive(Clone, PartialEq)]
pub(crate) enum Condition {
    /// What is demanded of members and items that cannot be said where they are declared.
    All(ValueSet),
    ExactlyOne(Vec<ValueSet>),
    Not(ValueSet),
}

/// A CEL rule. It equals the same rule written elsewhere.
#[derive(Clone)]
pub(crate) struct SetRule {
    pub(crate) rule: Rule,
    /// What `recover` took the rule for, if the set says all that the rule does.
    pub(crate) read_as: Option<Reading>,
    pub(crate) role: RuleRole,
}

/// `immutable` leaves it to `encode` to word its rules, since that depends on the schema.
#[derive(Clone, PartialEq)]
pub(crate) enum RuleRole {
    AsWritten,
    /// The value of the member with this name may not change.
    Unchanged(String),
    /// On the object that holds this immutable member: what a rule on the member does not see.
    Holds(String),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Reading {
    Limits,
    Group(Group),
    /// It only puts into words what a union demands anyway.
    Explanation,
}

/// A one-of group: how many of some members are set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(PartialOrd, Ord, Hash))]
pub(crate) struct Group {
    pub(crate) count: GroupCount,
    pub(crate) members: Vec<String>,
    /// Whether a member that is null counts as set. It does for `required`, and not for `has()`.
    pub(crate) counts_null: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(PartialOrd, Ord, Hash))]
pub(crate) enum GroupCount {
    Exactly,
    AtMost,
    AtLeast,
}

impl PartialEq for ValueSet {
    fn eq(&self, other: &Self) -> bool {
        // Without `..`, so that a new field has to be placed on one side or the other.
        let Self {
            types,
            limits,
            items,
            values,
            members,
            keeps_unknown,
            is_closed,
            shares_its_object,
            is_embedded,
            choices,
            groups,
            rules,
            conditions,
            default,
            topology,
            docs: _,
            rust: _,
            findings: _,
        } = self;
        *types == other.types
            && *limits == other.limits
            && *items == other.items
            && *values == other.values
            && *members == other.members
            && *keeps_unknown == other.keeps_unknown
            && *is_closed == other.is_closed
            && *shares_its_object == other.shares_its_object
            && *is_embedded == other.is_embedded
            && *choices == other.choices
            && *groups == other.groups
            && *rules == other.rules
            && *conditions == other.conditions
            && *default == other.default
            && *topology == other.topology
    }
}

impl PartialEq for SetRule {
    fn eq(&self, other: &Self) -> bool {
        self.rule == Rule { origin: self.rule.origin, ..other.rule.clone() }
    }
}

impl Condition {
    pub(crate) fn sets(&self) -> &[ValueSet] {
        match self {
            Self::All(set) | Self::Not(set) => std::slice::from_ref(set),
            Self::ExactlyOne(sets) => sets,
        }
    }
}

impl SetRule {
    /// Whether the set's limits or unions say all that the rule does.
    #[cfg(feature = "tools")]
    pub(crate) fn only_repeats(&self) -> bool {
        matches!(self.read_as, Some(Reading::Limits | Reading::Explanation))
    }
}

impl From<Rule> for SetRule {
    fn from(rule: Rule) -> Self {
        Self { rule, read_as: None, role: RuleRole::AsWritten }
    }
}

impl Arm {
    pub(crate) fn new(name: &str, set: ValueSet) -> Self {
        Self { name: name.to_owned(), is_fallback: false, owns: vec![], set }
    }
}

impl ValueSet {
    pub(crate) fn of(types: Types) -> Self {
        Self { types, ..Self::default() }
    }

    pub(crate) fn any() -> Self {
        Self { keeps_unknown: true, ..Self::of(Types::ALL) }
    }

    /// The values of any of the arms.
    pub(crate) fn union(mut arms: Vec<Arm>) -> Self {
        if let [only] = arms.as_mut_slice() {
            return std::mem::take(&mut only.set);
        }
        let types = arms.iter().fold(Types::NONE, |types, arm| types.or(arm.set.types));
        Self { choices: vec![Choice { selector: Selector::Trial, arms }], ..Self::of(types) }
    }

    /// Stands for a value that has no schema, so that the mistake is reported once.
    pub(crate) fn failed(code: Code, what: impl Into<String>, help: &str) -> Self {
        let mut set = Self::any();
        set.fail(code, what, help);
        set
    }

    pub(crate) fn fail(&mut self, code: Code, what: impl Into<String>, help: &str) {
        self.findings.push(Diagnostic::error(code, what).with_help(help));
    }

    pub(crate) fn is_nullable(&self) -> bool {
        self.types.meets(Types::NULL)
    }

    /// The types of the values that it holds. An `enum` can refuse the null of `nullable`.
    pub(crate) fn admitted_types(&self) -> Types {
        if self.limits.refuses_null { self.types.non_null() } else { self.types }
    }

    pub(crate) fn admits_null(&self) -> bool {
        self.admitted_types().meets(Types::NULL)
    }

    /// Whether this is [`ValueSet::any`], but for null and for limits.
    pub(crate) fn is_free_form(&self) -> bool {
        self.types.or(Types::NULL) == Types::ALL && self.choices.is_empty()
    }

    pub(crate) fn add_member(&mut self, name: &str, member: Member) {
        let position = self.members.len();
        self.members.insert(name.to_owned(), Member { position, ..member });
    }

    pub(crate) fn arms(&self) -> impl Iterator<Item = &Arm> {
        self.choices.iter().flat_map(|choice| &choice.arms)
    }

    /// This set, and its arms and conditions at any depth: all that describe the same value.
    pub(crate) fn layers(&self) -> Vec<&Self> {
        let mut layers = vec![self];
        for arm in self.arms() {
            layers.append(&mut arm.set.layers());
        }
        for condition in &self.conditions {
            for set in condition.sets() {
                layers.append(&mut set.layers());
            }
        }
        layers
    }

    pub(crate) fn layers_of<'a>(sets: &[&'a Self]) -> Vec<&'a Self> {
        let mut layers = vec![];
        for set in sets {
            layers.append(&mut set.layers());
        }
        layers
    }

    pub(crate) fn for_each_layer(&mut self, edit: &mut dyn FnMut(&mut Self)) {
        edit(self);
        for choice in &mut self.choices {
            for arm in &mut choice.arms {
                arm.set.for_each_layer(edit);
            }
        }
    }

    /// The keys that any layer declares.
    pub(crate) fn member_names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        for layer in self.layers() {
            for name in layer.members.keys() {
                names.insert(name.as_str());
            }
        }
        names
    }

    /// Narrows this set to the values that are in `other` too. Its own docs come first.
    pub(crate) fn meet(&mut self, mut other: Self) {
        self.types = self.types.and(other.types);
        self.limits.tighten(other.limits);
        for (own, other) in [(&mut self.items, other.items), (&mut self.values, other.values)] {
            match (own, other) {
                (Some(own), Some(other)) => own.meet(*other),
                (own, other) => *own = own.take().or(other),
            }
        }
        let offset = self.members.len();
        for (name, member) in other.members {
            match self.members.get_mut(&name) {
                Some(own) => {
                    own.is_demanded |= member.is_required();
                    own.set.meet(member.set);
                }
                None => {
                    self.members
                        .insert(name, Member { position: offset + member.position, ..member });
                }
            }
        }
        self.keeps_unknown |= other.keeps_unknown;
        self.is_embedded |= other.is_embedded;
        self.choices.append(&mut other.choices);
        self.default = self.default.take().or(other.default);
        if self.topology == Topology::default() {
            self.topology = other.topology;
        }
        self.rules.append(&mut other.rules);
        self.groups.append(&mut other.groups);
        self.conditions.append(&mut other.conditions);
        self.docs.fill_from(other.docs);
        self.rust.unconsented_float = self.rust.unconsented_float.or(other.rust.unconsented_float);
        self.findings.append(&mut other.findings);
    }
}
