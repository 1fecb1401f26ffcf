//! One row of a table: a field's name, its type, and all that is asked of it.

use super::sections::{Sections, is_own_rule};
use super::text::{code, paragraphs, text};
use crate::model::text::series;
use crate::model::{ListType, MapType, Rule, Schema, Type, Types};
use crate::tools::prose::{Prose, type_name};

pub(super) const PROSE: Prose = Prose { code };

pub(super) const RULES_IN_CEL: &str = "The rules in CEL";

/// Of a longer description, all but the first paragraph is folded away.
const SHORT_DESCRIPTION: usize = 300;

pub(super) fn row(sections: &Sections<'_>, name: &str, node: &Schema, required: bool) -> String {
    let mut description = described(node);
    let inner = node.items.as_deref().or_else(|| node.values());
    if let Some(inner) = inner.filter(|inner| inner.properties.is_empty()) {
        let own = described(inner);
        description.extend(if own == description { Vec::new() } else { own });
    }
    let in_view = match description.iter().map(String::len).sum::<usize>() {
        ..SHORT_DESCRIPTION => description.len(),
        // The limits must not look like the list that a paragraph announces.
        _ => description
            .iter()
            .position(|it| !it.ends_with(':'))
            .map_or(description.len(), |at| at + 1),
    };
    let mut folded = description.split_off(in_view);
    let mut cell = description.join("<br>");
    let mut facts = Facts::default();
    facts.lines.extend(node.default.iter().map(|value| format!("Default: {}", PROSE.value(value))));
    facts.add(node, "");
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
    row_of(name, &type_of(sections, node, ""), required && node.default.is_none(), &cell)
}

pub(super) fn row_of(name: &str, ty: &str, required: bool, cell: &str) -> String {
    let required = if required { "<br>*required*" } else { "" };
    format!("| {}{required} | {ty} | {cell} |\n", code(name))
}

/// The title, the description and the link to further reading, as paragraphs.
pub(super) fn described(node: &Schema) -> Vec<String> {
    let texts = node.title.iter().chain(&node.description);
    let mut all: Vec<_> = texts.flat_map(|text| paragraphs(text)).collect();
    all.extend(node.external_docs.iter().map(|docs| {
        format!("{}: {}", text(docs.description.as_deref().unwrap_or("See")), text(&docs.url))
    }));
    all
}

/// `plural` is the ending for the name of a JSON type.
fn type_of(sections: &Sections<'_>, node: &Schema, plural: &str) -> String {
    let kinds = node.kinds();
    if kinds == Types::NOT_NULL && node.properties.is_empty() {
        return format!("any value{plural}");
    }
    let holding = |word: &str, inner: &Schema| match type_of(sections, inner, "s") {
        name if name.contains(" or ") => format!("{word}{plural} of ({name})"),
        name => format!("{word}{plural} of {name}"),
    };
    let name = |ty: Type| {
        let plain = format!("{}{plural}", type_name(ty));
        match (ty, node.items.as_deref(), node.values(), sections.of_node(node)) {
            (Type::Array, Some(items), ..) => holding("list", items),
            (Type::Object, _, _, Some(section)) => {
                format!("[{}](#{})", node.type_name.as_deref().map_or(plain, text), section.anchor)
            }
            (Type::Object, _, Some(values), _) => holding("map", values),
            _ => plain,
        }
    };
    let names = series(kinds.types().into_iter().map(name).collect(), "or");
    let or_null = if node.nullable { " or null" } else { "" };
    let rust_name = node.type_name.as_deref().filter(|_| sections.of_node(node).is_none());
    let format = node.format.as_deref().filter(|_| node.ty.is_some());
    match rust_name.into_iter().chain(format).map(text).collect::<Vec<_>>().join(", ") {
        detail if detail.is_empty() => format!("{names}{or_null}"),
        detail => format!("{names} ({detail}){or_null}"),
    }
}

/// What is asked of a value.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) lines: Vec<String>,
    /// The CEL of the rules whose lines give only their message.
    pub(super) expressions: Vec<String>,
}

impl Facts {
    /// `lead` names the part of the field that `node` describes, and is empty for the whole.
    fn add(&mut self, node: &Schema, lead: &str) {
        self.lines.extend(traits(node).iter().map(|fact| match lead {
            "" => sentence(fact.strip_prefix("is ").or(fact.strip_prefix("has ")).unwrap_or(fact)),
            _ => format!("{lead} {fact}"),
        }));
        let has_table = !node.properties.is_empty();
        let mut notes: Vec<_> =
            node.example.iter().map(|value| format!("example: {}", PROSE.value(value))).collect();
        if !has_table {
            let keys = PROSE.names(&node.required, "and");
            notes.extend((!keys.is_empty()).then(|| format!("must hold {keys}")));
            notes.extend(PROSE.junctors(node, ""));
        }
        self.lines.extend(notes.iter().map(|note| match lead {
            "" => sentence(note),
            _ => format!("{lead}: {note}"),
        }));
        for rule in node.rules.iter().filter(|rule| !has_table || !is_own_rule(node, rule)) {
            self.add_rule(rule, lead);
        }
        for (inner, part) in [(node.items.as_deref(), "item"), (node.values(), "value")] {
            let Some(inner) = inner else { continue };
            let lead = match lead {
                "" => format!("Each {part}"),
                _ => format!("Each {part} of {}", lead.to_lowercase()),
            };
            if let Some(value) = inner.default.as_ref().filter(|_| !node.guards_against_null()) {
                self.lines.push(format!("{lead} that is null becomes {}", PROSE.value(value)));
            }
            self.add(inner, &lead);
        }
    }

    pub(super) fn add_rule(&mut self, rule: &Rule, lead: &str) {
        let lines = rule.expression.trim().lines().map(|line| code(line.trim()));
        let expression = lines.collect::<Vec<_>>().join("<br>");
        let message = match rule.expression.split_whitespace().collect::<String>().as_str() {
            "self==oldSelf" | "oldSelf==self" => {
                rule.message.as_deref().or(Some("cannot be changed"))
            }
            _ => rule.message.as_deref(),
        };
        let on =
            if lead.is_empty() { String::new() } else { format!(" on {}", lead.to_lowercase()) };
        self.lines.push(format!("Rule{on}: {}", message.map_or_else(|| expression.clone(), text)));
        self.expressions.extend(message.map(|_| expression));
    }
}

/// The limits of a value, and how the server treats it, each to follow a subject.
fn traits(node: &Schema) -> Vec<String> {
    let mut traits = PROSE.limits(node);
    match node.list_type {
        Some(ListType::Set) => traits.push("has no item twice".to_owned()),
        Some(ListType::Map) => {
            let keys = PROSE.names(&node.list_map_keys, "and");
            traits.push(format!("has no two items with the same {keys}"));
        }
        _ => {}
    }
    for (applies, words) in [
        (node.map_type == Some(MapType::Atomic), "is replaced as a whole by server-side apply"),
        (node.embedded_resource, "is a Kubernetes object, with `apiVersion` and `kind`"),
        (node.preserve_unknown_fields && node.ty.is_some(), "keeps fields that are not listed"),
    ] {
        traits.extend(applies.then(|| words.to_owned()));
    }
    traits
}

pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
