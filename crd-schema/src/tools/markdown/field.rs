//! One row of a table: a field's name, its type, and all that is asked of it.

use super::Descriptions;
use super::sections::{Sections, is_own_rule, shown_rules};
use super::text::{code, text};
use crate::meaning::value_set::Reading;
use crate::meaning::{ValueSet, forbids_change};
use crate::model::text::series;
use crate::model::{ListType, MapType, Rule, Type, Types};
use crate::tools::prose::{Prose, type_name};

pub(super) const PROSE: Prose = Prose { code };

pub(super) const RULES_IN_CEL: &str = "The rules in CEL";

/// Of a longer description, all but the first paragraph is folded away.
const SHORT_DESCRIPTION: usize = 300;

pub(super) fn row(sections: &Sections<'_>, name: &str, set: &ValueSet, required: bool) -> String {
    let mut description = described(set, sections.descriptions);
    let inner = set.items.as_deref().or(set.values.as_deref());
    let has_no_place =
        |inner: &&ValueSet| sections.of_set(inner).is_none_or(|own| !own.has_description());
    if let Some(inner) = inner.filter(has_no_place) {
        let own = described(inner, sections.descriptions);
        description.extend(if own == description { Vec::new() } else { own });
    }
    let in_view = match description.iter().map(String::len).sum::<usize>() {
        ..SHORT_DESCRIPTION => description.len(),
        // The limits must not look like the list that a paragraph announces.
        _ => description
            .iter()
            .position(|paragraph| !paragraph.ends_with(':'))
            .map_or(description.len(), |at| at + 1),
    };
    let mut folded = description.split_off(in_view);
    let mut cell = description.join("<br>");
    let mut facts = Facts::default();
    facts.lines.extend(
        set.default.iter().map(|default| format!("Default: {}", PROSE.value(&default.value))),
    );
    facts.add(set, "");
    if !facts.lines.is_empty() {
        cell += &format!("<ul><li>{}</li></ul>", facts.lines.join("</li><li>"));
    }
    let summary = match (folded.is_empty(), facts.expressions.is_empty()) {
        (true, _) => RULES_IN_CEL,
        (false, true) => "Full description",
        (false, false) => "Full description, and the rules in CEL",
    };
    folded.append(&mut facts.expressions);
    if !folded.is_empty() {
        cell +=
            &format!("<details><summary>{summary}</summary>{}</details>", folded.join("<br><br>"));
    }
    row_of(name, &type_of(sections, set, ""), required && set.default.is_none(), &cell)
}

pub(super) fn row_of(name: &str, ty: &str, required: bool, cell: &str) -> String {
    let required = if required { "<br>*required*" } else { "" };
    format!("| {}{required} | {ty} | {cell} |\n", code(name))
}

/// The title, the description and the link to further reading, as paragraphs.
pub(super) fn described(set: &ValueSet, descriptions: Descriptions) -> Vec<String> {
    // The page says what the notes do, in its own words.
    let notes = set.docs.notes.first().map_or("", String::as_str);
    let description =
        set.docs.description.as_deref().map(|text| text.strip_suffix(notes).unwrap_or(text));
    let texts = set.docs.title.as_deref().into_iter().chain(description);
    let mut all: Vec<_> = texts.flat_map(|raw| descriptions.paragraphs(raw)).collect();
    all.extend(set.docs.external_docs.iter().map(|docs| {
        format!("{}: {}", text(docs.description.as_deref().unwrap_or("See")), text(&docs.url))
    }));
    all
}

/// `plural` is the ending for the name of a JSON type.
fn type_of(sections: &Sections<'_>, set: &ValueSet, plural: &str) -> String {
    if is_any(set) {
        return format!("any value{plural}");
    }
    let holding = |word: &str, inner: &ValueSet| {
        let name = type_of(sections, inner, "s");
        match has_one_type(inner) && !inner.admits_null() || is_any(inner) {
            true => format!("{word}{plural} of {name}"),
            false => format!("{word}{plural} of ({name})"),
        }
    };
    let name = |ty: Type| {
        let plain = format!("{}{plural}", type_name(ty));
        match (ty, set.items.as_deref(), set.values.as_deref(), sections.of_set(set)) {
            (Type::Array, Some(items), ..) => holding("list", items),
            (Type::Object, _, _, Some(section)) => {
                format!(
                    "[{}](#{})",
                    set.docs.type_name.as_deref().map_or(plain, text),
                    section.anchor
                )
            }
            (Type::Object, _, Some(values), _) => holding("map", values),
            _ => plain,
        }
    };
    if set.is_unset() {
        return if set.is_nullable() { "null" } else { "no value" }.to_owned();
    }
    let names = series(set.types.types().into_iter().map(name).collect(), "or");
    let or_null = if set.admits_null() { " or null" } else { "" };
    let rust_name = set.docs.type_name.as_deref().filter(|_| sections.of_set(set).is_none());
    let formats = set.limits.format_names().into_iter().filter(|_| has_one_type(set));
    match rust_name.into_iter().chain(formats).map(text).collect::<Vec<_>>().join(", ") {
        detail if detail.is_empty() => format!("{names}{or_null}"),
        detail => format!("{names} ({detail}){or_null}"),
    }
}

fn has_one_type(set: &ValueSet) -> bool {
    set.types.types().len() == 1
}

fn is_any(set: &ValueSet) -> bool {
    set.types.covers(Types::NOT_NULL) && set.members.is_empty()
}

/// What is asked of a value.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) lines: Vec<String>,
    /// The CEL of the rules whose lines give only their message.
    pub(super) expressions: Vec<String>,
}

impl Facts {
    /// `lead` names the part of the field that `set` describes, and is empty for the whole.
    fn add(&mut self, set: &ValueSet, lead: &str) {
        self.lines.extend(traits(set).iter().map(|fact| match lead {
            "" => sentence(fact.strip_prefix("is ").or(fact.strip_prefix("has ")).unwrap_or(fact)),
            _ => format!("{lead} {fact}"),
        }));
        let has_table = !set.members.is_empty();
        let mut notes: Vec<_> = set
            .docs
            .example
            .iter()
            .map(|value| format!("example: {}", PROSE.value(value)))
            .collect();
        if !has_table {
            notes.extend(PROSE.conditions(set, ""));
        }
        self.lines.extend(notes.iter().map(|note| match lead {
            "" => sentence(note),
            _ => format!("{lead}: {note}"),
        }));
        for rule in shown_rules(set).filter(|rule| !has_table || !is_own_rule(set, rule)) {
            self.add_rule(set, rule, lead);
        }
        for (inner, part) in [(set.items.as_deref(), "item"), (set.values.as_deref(), "value")] {
            let Some(inner) = inner else { continue };
            let lead = match lead {
                "" => format!("Each {part}"),
                _ => format!("Each {part} of {}", lead.to_lowercase()),
            };
            if let Some(default) = &inner.default {
                self.lines
                    .push(format!("{lead} that is null becomes {}", PROSE.value(&default.value)));
            }
            self.add(inner, &lead);
        }
    }

    pub(super) fn add_rule(&mut self, set: &ValueSet, rule: &Rule, lead: &str) {
        let lines = rule.expression.trim().lines().map(|line| code(line.trim()));
        let expression = lines.collect::<Vec<_>>().join("<br>");
        let message =
            rule.message.as_deref().or_else(|| forbids_change(rule).then_some("cannot be changed"));
        let message = message.map(text).or_else(|| {
            match &set.rules.iter().find(|known| known.rule == *rule)?.read_as {
                Some(Reading::Group(group)) => Some(PROSE.group(group, "")),
                _ => None,
            }
        });
        let on =
            if lead.is_empty() { String::new() } else { format!(" on {}", lead.to_lowercase()) };
        self.lines.push(format!("Rule{on}: {}", message.as_ref().unwrap_or(&expression)));
        self.expressions.extend(message.map(|_| expression));
    }
}

/// The limits of a value, and how the server treats it, each to follow a subject.
fn traits(set: &ValueSet) -> Vec<String> {
    let mut traits = PROSE.limits(set);
    // The format of a value of one type is beside that type.
    traits.extend(PROSE.formats(set).into_iter().filter(|_| !has_one_type(set)));
    match set.topology.list_type {
        Some(ListType::Set) => traits.push("has no item twice".to_owned()),
        Some(ListType::Map) => {
            let keys = PROSE.names(&set.topology.list_keys, "and");
            traits.push(format!("has no two items with the same {keys}"));
        }
        _ => {}
    }
    for (applies, words) in [
        (
            set.topology.map_type == Some(MapType::Atomic),
            "is replaced as a whole by server-side apply",
        ),
        (set.is_embedded, "is a Kubernetes object, with `apiVersion` and `kind`"),
        (set.keeps_unknown && has_one_type(set), "keeps fields that are not listed"),
    ] {
        traits.extend(applies.then(|| words.to_owned()));
    }
    traits
}

pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
