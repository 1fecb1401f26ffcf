//! An API reference in GitHub's Markdown.

mod description;
mod field;
#[cfg(feature = "cli")]
mod pages;
mod sections;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashSet;

pub(crate) use description::Descriptions;
use field::{Facts, PROSE, RULES_IN_CEL, described, row, row_of, sentence};
#[cfg(feature = "cli")]
pub(crate) use pages::reference_pages;
use sections::{Section, Sections, is_own_rule, served_versions, shown_rules};
use text::{code, text};

use crate::model::text::series;
use crate::model::{Crd, RESOURCE_FIELDS, Scope};

/// One Markdown page that describes every served version of `crds`, with a table for each object.
///
/// ```
/// assert!(crd_schema::api_reference(&[]).starts_with("# API reference"));
/// ```
pub fn api_reference(crds: &[Crd]) -> String {
    reference(crds, Descriptions::AsText)
}

pub(crate) fn reference(crds: &[Crd], descriptions: Descriptions) -> String {
    page("# API reference".to_owned(), crds, descriptions)
}

fn page(heading: String, crds: &[Crd], descriptions: Descriptions) -> String {
    let served = served_versions(crds);
    let sections = Sections::of(&served, descriptions);
    let mut order: Vec<_> = sections.all.iter().collect();
    order.sort_by_key(|section| (section.root, &section.path));

    let mut blocks = vec![heading, contents(crds, &order)];
    for section in order {
        blocks.push(format!("<a id=\"{}\"></a>", section.anchor));
        if section.is_root() {
            blocks.push(format!("## {}", title(section)));
            blocks.extend(described(section.set, descriptions));
            blocks.push(bullets(resource_facts(section)));
        } else {
            blocks.push(format!("### {}", title(section)));
            if section.has_description() {
                blocks.extend(described(section.set, descriptions));
            }
            blocks.push(uses(&sections, section));
        }
        blocks.push(table(&sections, section));
        blocks.extend(conditions(section));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.iter().map(|block| block.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn bullets(items: Vec<String>) -> String {
    items.iter().map(|item| format!("- {item}\n")).collect()
}

/// What is asked of the object as a whole.
fn conditions(section: &Section<'_>) -> Vec<String> {
    let set = section.set;
    let lines = PROSE.conditions(set, "").iter().map(|condition| sentence(condition)).collect();
    let mut facts = Facts { lines, ..Facts::default() };
    for rule in shown_rules(set).filter(|rule| section.is_root() || is_own_rule(set, rule)) {
        facts.add_rule(set, rule, "");
    }
    let folded = (!facts.expressions.is_empty()).then(|| {
        let list = bullets(facts.expressions);
        format!("<details><summary>{RULES_IN_CEL}</summary>\n\n{list}\n</details>")
    });
    [bullets(facts.lines)].into_iter().chain(folded).collect()
}

fn title(section: &Section<'_>) -> String {
    match &section.set.docs.type_name {
        _ if section.is_root() => {
            text(&format!("{} {}", section.crd.names.kind, section.version.name))
        }
        Some(name) => text(name),
        None if section.is_shared => neutral_title(section),
        None => code(&section.path.to_string()),
    }
}

/// The name that all its uses have, or else what it holds.
fn neutral_title(Section { uses, set, .. }: &Section<'_>) -> String {
    const NAMED_FIELDS: usize = 3;
    if let [(_, first), ..] = uses[..]
        && uses.iter().all(|(_, field)| *field == first)
    {
        return code(first);
    }
    let mut members: Vec<_> = set.members.iter().collect();
    members.sort_by_key(|(_, member)| !member.is_required());
    let mut names: Vec<_> = members.iter().take(NAMED_FIELDS).map(|(name, _)| code(name)).collect();
    names.extend((members.len() > NAMED_FIELDS).then(|| "more".to_owned()));
    format!("Object with {}", series(names, "and"))
}

fn contents(crds: &[Crd], sections: &[&Section<'_>]) -> String {
    let served = sections.iter().filter(|section| section.is_root()).map(|section| {
        let note = if section.version.deprecated { ", deprecated" } else { "" };
        let group = code(&section.crd.group);
        format!("[{}](#{}) in {group}{note}", title(section), section.anchor)
    });
    let unserved = crds.iter().filter(|crd| !crd.versions.iter().any(|version| version.served));
    let unserved = unserved.map(|crd| format!("{} serves no version", code(crd.name())));
    bullets(served.chain(unserved).collect())
}

fn resource_facts(Section { crd, version, set, .. }: &Section<'_>) -> Vec<String> {
    let mut facts = Vec::new();
    if version.deprecated {
        let warning = version.deprecation_warning.as_deref().map(text).unwrap_or_default();
        facts.push(format!("**Deprecated.** {warning}").trim_end().to_owned());
    }
    let scope = match crd.scope {
        Scope::Namespaced => "Namespaced",
        Scope::Cluster => "Cluster-wide",
    };
    facts.push(format!(
        "{scope}; {}",
        if version.storage { "stored in this version" } else { "stored in another version" }
    ));
    let names = [&crd.names.plural, &crd.names.singular].into_iter().chain(&crd.names.short_names);
    let subresources = [("status", version.status_subresource), ("scale", version.scale.is_some())];
    let subresources = subresources.into_iter().filter(|(_, on)| *on).map(|(name, _)| code(name));
    let columns = version
        .columns
        .iter()
        .map(|column| format!("{} ({})", text(&column.name), code(&column.json_path)));
    for (label, parts) in [
        ("Names", names.map(|name| code(name)).collect::<Vec<_>>()),
        ("Categories", crd.names.categories.iter().map(|name| code(name)).collect()),
        ("Subresources", subresources.collect()),
        ("Columns", columns.collect()),
        ("Field selectors", version.selectable_fields.iter().map(|path| code(path)).collect()),
    ] {
        facts.extend((!parts.is_empty()).then(|| format!("{label}: {}", parts.join(", "))));
    }
    facts.extend(PROSE.limits(set).iter().map(|limit| sentence(limit)));
    facts.extend(set.keeps_unknown.then(|| "Keeps fields that are not listed".to_owned()));
    facts
}

fn uses(sections: &Sections<'_>, section: &Section<'_>) -> String {
    let mut seen = HashSet::new();
    let links = section.uses.iter().filter(|place| seen.insert(**place)).map(|&(holder, field)| {
        let holder = &sections.all[holder];
        let elsewhere = holder.root != section.root && holder.set.docs.type_name.is_none();
        let root = match elsewhere && !holder.is_root() {
            true => format!(" in {}", title(&sections.all[holder.root])),
            false => String::new(),
        };
        format!("{} of [{}](#{}){root}", code(field), title(holder), holder.anchor)
    });
    match links.collect::<Vec<_>>() {
        few if few.len() <= 3 => format!("Used by {}.", series(few, "and")),
        many => format!("Used by:\n\n{}", bullets(many)),
    }
}

fn table(sections: &Sections<'_>, section: &Section<'_>) -> String {
    let Section { crd, version, set, .. } = section;
    let mut table = "| Field | Type | Description |\n|:--|:--|:--|\n".to_owned();
    let mut fields: Vec<_> = set.members.iter().collect();
    if section.is_root() {
        let api_version = format!("{}/{}", crd.group, version.name);
        table += &row_of("apiVersion", "string", true, &code(&api_version));
        table += &row_of("kind", "string", true, &code(&crd.names.kind));
        match set.member("metadata").filter(|metadata| !metadata.members.is_empty()) {
            Some(metadata) => table += &row(sections, "metadata", metadata, true),
            None => {
                let about = "The name, labels and annotations that every Kubernetes object has.";
                table += &row_of("metadata", "object", true, about);
            }
        }
        fields.retain(|(name, _)| !RESOURCE_FIELDS.contains(&name.as_str()));
    }

    for (name, field) in fields {
        table += &row(sections, name, &field.set, field.is_required());
    }
    table
}
