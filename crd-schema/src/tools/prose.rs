//! What a set demands of a value, in plain words.

use std::collections::BTreeMap;

use crate::meaning::limits::{Bound, Count, Limits};
use crate::meaning::value_set::{Choice, Condition, Group, GroupCount, Selector};
use crate::meaning::{Member, ValueSet, differ_in_type};
use crate::model::text::{counted, series};
use crate::model::{Json, Type, Types};

/// Writes English around names and values, which `code` marks up for the output at hand.
#[derive(Clone, Copy)]
pub(crate) struct Prose {
    pub(crate) code: fn(&str) -> String,
}

pub(crate) fn type_name(ty: Type) -> &'static str {
    if ty == Type::Array { "list" } else { ty.as_str() }
}

pub(crate) fn type_names(types: Types) -> String {
    match types.types() {
        _ if types.covers(Types::NOT_NULL) => "any value".to_owned(),
        types if types.is_empty() => "no value".to_owned(),
        types => series(types.into_iter().map(|ty| type_name(ty).to_owned()).collect(), "or"),
    }
}

fn with_article(types: Types) -> String {
    let names = type_names(types);
    format!("{} {names}", if names.starts_with(['i', 'o']) { "an" } else { "a" })
}

impl Prose {
    /// A word is written bare, unless it could be taken for something else.
    pub(crate) fn value(self, value: &Json) -> String {
        let is_word = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_alphabetic())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
                && !["true", "false", "null", "yes", "no", "on", "off", "y", "n"]
                    .contains(&text.to_ascii_lowercase().as_str())
        };
        match value.as_str() {
            Some(text) if is_word(text) => (self.code)(text),
            _ => (self.code)(&value.to_string()),
        }
    }

    pub(crate) fn values<'a>(
        self,
        values: impl IntoIterator<Item = &'a Json>,
        word: &str,
    ) -> String {
        series(values.into_iter().map(|value| self.value(value)).collect(), word)
    }

    pub(crate) fn names(self, names: &[impl AsRef<str>], word: &str) -> String {
        series(names.iter().map(|name| (self.code)(name.as_ref())).collect(), word)
    }

    /// The names of variants, to follow "is".
    pub(crate) fn tags(self, names: &[&str]) -> String {
        series(names.iter().map(|&name| self.value(&name.into())).collect(), "or")
    }

    /// The limits on the value itself but its formats, each to follow a subject: "has at most 3 items".
    pub(crate) fn limits(self, set: &ValueSet) -> Vec<String> {
        let (limits, mut words) = (&set.limits, Vec::new());
        if let Some(allowed) = &limits.allowed {
            words.push(match allowed.as_slice() {
                [] => "has no allowed value".to_owned(),
                [only] => format!("is exactly {}", self.value(only)),
                [_, _] => format!("is either {}", self.values(allowed, "or")),
                _ => format!("is one of {}", self.values(allowed, "or")),
            });
        }
        if set.types.meets(Types::NUMBER) {
            words.extend(range(limits));
            words.extend(limits.is_non_zero.then(|| "is not 0".to_owned()));
            let factors = limits.multiples.iter().map(|factor| factor.to_json());
            words.extend(factors.map(|factor| format!("is a multiple of {factor}")));
        }
        for (types, count, unit) in [
            (Types::STRING, limits.length, "character"),
            (Types::LIST, limits.items, "item"),
            (Types::OBJECT, limits.properties, "key"),
        ] {
            // Beside a list of values, a length is only there for the cost of rules.
            let is_shown = set.types.meets(types) && limits.allowed.is_none();
            words.extend(size(count, unit).filter(|_| is_shown));
        }
        if set.types.meets(Types::STRING) {
            words.extend(
                limits.patterns.iter().map(|text| format!("matches {}", (self.code)(text))),
            );
        }
        words
    }

    pub(crate) fn formats(self, set: &ValueSet) -> Vec<String> {
        let formats = set.limits.formats.iter().filter(|_| set.types.meets(Types::STRING));
        formats.map(|format| format!("has the format {}", (self.code)(format))).collect()
    }

    /// One sentence for each thing that the set's unions, conditions and groups demand. A group
    /// that a rule spells is left to the rule's own message.
    pub(crate) fn conditions(self, set: &ValueSet, subject: &str) -> Vec<String> {
        let mut sentences = Vec::new();
        for choice in &set.choices {
            match &choice.selector {
                Selector::Tag(tag) => self.add_variants(tag, choice, subject, &mut sentences),
                Selector::Trial => self.add_trial(choice, subject, &mut sentences),
                Selector::Key => {}
            }
        }
        sentences.extend(set.junctor_groups().iter().map(|group| self.group(group, subject)));
        sentences.extend(set.conditions.iter().map(|condition| match condition {
            Condition::All(demands) => self.demands(demands, subject),
            Condition::ExactlyOne(arms) => {
                self.alternatives(&Vec::from_iter(arms), GroupCount::Exactly, subject)
            }
            Condition::Not(refused) => self.negation(refused, subject),
        }));
        sentences
    }

    fn add_variants(self, tag: &str, choice: &Choice, subject: &str, sentences: &mut Vec<String>) {
        let tag_is =
            |names: &[&str]| format!("{} is {}", self.child(subject, tag), self.tags(names));
        for arm in choice.arms.iter().filter(|arm| !arm.set.demands_nothing()) {
            let when = match arm.is_fallback {
                true => format!("unless {}", tag_is(&choice.tags())),
                false => format!("where {}", tag_is(&[&arm.name])),
            };
            sentences.push(format!("{when}: {}", self.demands(&arm.set, subject)));
        }
        let mut keys_by_owners: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (key, owners) in choice.owners() {
            keys_by_owners.entry(owners).or_default().push(self.child(subject, key));
        }
        for (owners, keys) in keys_by_owners {
            sentences.push(format!(
                "{} may be set only where {}",
                series(keys, "and"),
                tag_is(&owners)
            ));
        }
    }

    fn add_trial(self, choice: &Choice, subject: &str, sentences: &mut Vec<String>) {
        let arms: Vec<_> = choice.arms.iter().map(|arm| &arm.set).collect();
        if !differ_in_type(arms.iter().copied()) {
            return sentences.push(self.alternatives(&arms, GroupCount::AtLeast, subject));
        }
        for arm in arms.into_iter().filter(|arm| !arm.has_only_types()) {
            let clauses = self.clauses(arm, subject, None);
            sentences.push(format!("as {}, {clauses}", with_article(arm.types)));
        }
    }

    pub(crate) fn group(self, group: &Group, subject: &str) -> String {
        let members = group.members.iter().map(|name| self.child(subject, name)).collect();
        match (group.count, group.members.len()) {
            (GroupCount::Exactly | GroupCount::AtLeast, 1) => {
                format!("{} is set", series(members, "and"))
            }
            (count, _) => format!("{} of {} is set", how_many(count), series(members, "and")),
        }
    }

    pub(crate) fn alternatives(
        self,
        arms: &[&ValueSet],
        count: GroupCount,
        subject: &str,
    ) -> String {
        let arms: Vec<_> =
            arms.iter().map(|arm| format!("({})", self.demands(arm, subject))).collect();
        format!("{} of these holds: {}", how_many(count), arms.join(" or "))
    }

    pub(crate) fn negation(self, refused: &ValueSet, subject: &str) -> String {
        if let Some(values) = refused.only_values() {
            return match values {
                [only] => format!("{} is not {}", self.subject(subject), self.value(only)),
                _ => format!("{} is none of {}", self.subject(subject), self.values(values, "and")),
            };
        }
        format!("it is not true that ({})", self.demands(refused, subject))
    }

    /// All that a narrowing set demands of the value at the path `subject`, which is empty for "it".
    pub(crate) fn demands(self, set: &ValueSet, subject: &str) -> String {
        let first = match set.types {
            _ if set.limits.allowed.is_some() => None,
            Types::ALL => None,
            Types::NOT_NULL => Some("is not null".to_owned()),
            Types::NULL => Some("is null".to_owned()),
            Types::NONE => Some("is not there".to_owned()),
            types => Some(format!("is {}", with_article(types))),
        };
        self.clauses(set, subject, first)
    }

    fn clauses(self, set: &ValueSet, subject: &str, first: Option<String>) -> String {
        let own: Vec<_> =
            first.into_iter().chain(self.limits(set)).chain(self.formats(set)).collect();
        let mut clauses = Vec::new();
        if !own.is_empty() {
            clauses.push(format!("{} {}", self.subject(subject), series(own, "and")));
        }
        let is_unset = |member: &Member| member.set.is_unset() && !member.is_required();
        for (has_state, state) in
            [(Member::is_required as fn(&_) -> _, "set"), (is_unset, "not set")]
        {
            let members = set.members.iter().filter(|(_, member)| has_state(member));
            let names: Vec<_> = members.map(|(name, _)| self.child(subject, name)).collect();
            if !names.is_empty() {
                let verb = if names.len() == 1 { "is" } else { "are" };
                clauses.push(format!("{} {verb} {state}", series(names, "and")));
            }
        }
        for (name, member) in set.members.iter().filter(|(_, member)| !is_unset(member)) {
            // "Is set" has said that it is not null.
            let takes_any = member.set.has_only_types() && member.set.types.covers(Types::NOT_NULL);
            if !(takes_any && member.is_required()) {
                clauses.push(self.demands(&member.set, &below(subject, name)));
            }
        }
        clauses.extend(set.items.iter().map(|items| self.demands(items, &format!("{subject}[*]"))));
        clauses.extend(self.conditions(set, subject));
        if clauses.is_empty() { "anything goes".to_owned() } else { clauses.join("; ") }
    }

    fn subject(self, path: &str) -> String {
        match path {
            "" => "it".to_owned(),
            "[*]" => "each item".to_owned(),
            _ => (self.code)(path),
        }
    }

    fn child(self, subject: &str, name: &str) -> String {
        (self.code)(&below(subject, name))
    }
}

fn how_many(count: GroupCount) -> &'static str {
    match count {
        GroupCount::Exactly => "exactly one",
        GroupCount::AtMost => "at most one",
        GroupCount::AtLeast => "at least one",
    }
}

fn below(subject: &str, name: &str) -> String {
    if subject.is_empty() { name.to_owned() } else { format!("{subject}.{name}") }
}

fn range(limits: &Limits) -> Option<String> {
    let words = |bound: Bound, exclusive, inclusive| {
        format!(
            "{} {}",
            if bound.is_exclusive { exclusive } else { inclusive },
            bound.value.to_json()
        )
    };
    let lower = limits.minimum.map(|bound| words(bound, "more than", "at least"));
    let upper = limits.maximum.map(|bound| words(bound, "less than", "at most"));
    Some(match limits.minimum.zip(limits.maximum) {
        Some((least, most)) if !least.is_exclusive && !most.is_exclusive => {
            format!("is from {} to {}", least.value.to_json(), most.value.to_json())
        }
        Some(_) => format!("is {} and {}", lower?, upper?),
        None => format!("is {}", lower.or(upper)?),
    })
}

fn size(Count { min: least, max: most }: Count, unit: &str) -> Option<String> {
    Some(match (least.filter(|least| *least > 0), most) {
        (Some(least), Some(most)) if least == most => {
            format!("has exactly {}", counted(most, unit))
        }
        (Some(least), Some(most)) => format!("has {least} to {}", counted(most, unit)),
        (Some(least), None) => format!("has at least {}", counted(least, unit)),
        (None, most) => format!("has at most {}", counted(most?, unit)),
    })
}
