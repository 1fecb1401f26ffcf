//! One row of a table: a field's name, its type, and all that is asked of it.

use super::sections::{Sections, is_own_rule};
use super::text::{code, paragraphs, text};
use crate::model::{Edge, Kinds, ListType, MapType, Rule, Schema, Type};
use crate::render::prose::{Prose, series, type_name};

pub(super) const PROSE: Prose = Prose { code };

pub(super) fn row(sections: &Sections<'_>, name: &str, node: &Schema, required: bool) -> String {
    let mut description = described(node);
    let inner = node.items.as_deref().or_else(|| node.values());
    if let Some(inner) = inner.filter(|inner| inner.properties.is_empty()) {
        let own = described(inner);
        description.extend(if own == description { Vec::new() } else { own });
    }
    let mut description = description.into_iter();
    let mut cell = description.next().unwrap_or_default();
    let rest = description.collect::<Vec<_>>().join("<br><br>");
    if !rest.is_empty() {
        cell += &format!("<details><summary>More</summary>{rest}</details>");
    }
    let mut facts = Vec::new();
    facts.extend(node.default.iter().map(|value| format!("Default: {}", PROSE.value(value))));
    add_facts(node, "", &mut facts);
    if !facts.is_empty() {
        cell += &format!("<ul><li>{}</li></ul>", facts.join("</li><li>"));
    }
    row_of(name, &type_of(sections, node), required && node.default.is_none(), &cell)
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

fn type_of(sections: &Sections<'_>, node: &Schema) -> String {
    let kinds = node.kinds();
    if kinds == Kinds::ALL && node.properties.is_empty() {
        return "any".to_owned();
    }
    let inner = |word: &str, inner: &Schema| match type_of(sections, inner) {
        name if inner.nullable
            || inner.kinds().types().len() > 1 && inner.kinds() != Kinds::ALL =>
        {
            format!("{word} of ({name})")
        }
        name => format!("{word} of {name}"),
    };
    let name = |ty: Type| match (ty, node.items.as_deref(), node.values(), sections.of_node(node)) {
        (Type::Array, Some(items), ..) => inner("list", items),
        (Type::Object, _, _, Some(section)) => {
            format!("[{}](#{})", text(node.type_name.unwrap_or("object")), section.anchor)
        }
        (Type::Object, _, Some(values), _) => inner("map", values),
        _ => match node.format.as_deref().filter(|_| node.ty.is_some()).or(node.type_name) {
            Some(detail) => format!("{} ({})", type_name(ty), text(detail)),
            None => type_name(ty).to_owned(),
        },
    };
    let mut names: Vec<_> = match node.type_name {
        Some(rust)
            if node.ty.is_none()
                && node.children().all(|(edge, _)| matches!(edge, Edge::Arm(..))) =>
        {
            let kinds = crate::render::prose::kind_names(kinds);
            vec![format!("{kinds} ({})", text(rust))]
        }
        _ => kinds.types().into_iter().map(name).collect(),
    };
    names.extend(node.nullable.then(|| "null".to_owned()));
    series(names, "or")
}

/// `lead` names the part of the field that `node` describes, and is empty for the whole.
fn add_facts(node: &Schema, lead: &str, facts: &mut Vec<String>) {
    let has_table = !node.properties.is_empty();
    let mut own = PROSE.limits(node);
    match node.list_type {
        Some(ListType::Set) => own.push("has no item twice".to_owned()),
        Some(ListType::Map) => {
            let keys = PROSE.names(&node.list_map_keys, "and");
            own.push(format!("has no two items with the same {keys}"));
        }
        _ => {}
    }
    for (applies, fact) in [
        (node.map_type == Some(MapType::Atomic), "is replaced as a whole by server-side apply"),
        (node.embedded_resource, "is a Kubernetes object, with `apiVersion` and `kind`"),
        (node.preserve_unknown_fields && node.ty.is_some(), "keeps fields that are not listed"),
    ] {
        own.extend(applies.then(|| fact.to_owned()));
    }
    facts.extend(own.iter().map(|fact| match lead {
        "" => sentence(fact.strip_prefix("is ").or(fact.strip_prefix("has ")).unwrap_or(fact)),
        _ => format!("{lead} {fact}"),
    }));
    let led =
        |fact: String| if lead.is_empty() { sentence(&fact) } else { format!("{lead}: {fact}") };
    facts.extend(node.example.iter().map(|value| led(format!("example: {}", PROSE.value(value)))));
    if !has_table {
        let keys = PROSE.names(&node.required, "and");
        facts.extend((!keys.is_empty()).then(|| led(format!("must hold {keys}"))));
        facts.extend(PROSE.junctors(node, "").into_iter().map(led));
    }
    let rules = node.rules.iter().filter(|it| !has_table || !is_own_rule(node, it));
    facts.extend(rules.map(|it| rule(it, lead)));

    for (inner, part) in [(node.items.as_deref(), "item"), (node.values(), "value")] {
        let Some(inner) = inner else { continue };
        let lead =
            if lead.is_empty() { format!("Each {part}") } else { format!("{lead}'s {part}") };
        if let Some(value) = inner.default.as_ref().filter(|_| !node.guards_against_null()) {
            facts.push(format!("{lead} that is null becomes {}", PROSE.value(value)));
        }
        add_facts(inner, &lead, facts);
    }
}

/// A rule's message, which unfolds to its expression.
pub(super) fn rule(rule: &Rule, lead: &str) -> String {
    let lead = if lead.is_empty() { "Rule".to_owned() } else { format!("{lead}, rule") };
    let lines: Vec<_> = rule.expression.lines().map(|line| code(line.trim())).collect();
    let expression = lines.join(" ");
    let message = match rule.expression.split_whitespace().collect::<String>().as_str() {
        "self==oldSelf" | "oldSelf==self" => rule.message.as_deref().or(Some("cannot be changed")),
        _ => rule.message.as_deref(),
    };
    match message {
        Some(message) => format!(
            "{lead}: {}<details><summary>CEL</summary>{expression}</details>",
            text(message)
        ),
        None => format!("{lead}: {expression}"),
    }
}

pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
