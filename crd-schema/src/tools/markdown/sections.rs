//! Decides which objects get a table of their own, so that one that is used twice stands once.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Crd, Edge, Path, Rule, Schema, Step, Version};

pub(super) struct Section<'a> {
    pub(super) crd: &'a Crd,
    pub(super) version: &'a Version,
    pub(super) node: &'a Schema,
    /// The shortest way to the object. Empty for a version's root.
    pub(super) path: Path,
    pub(super) anchor: String,
    /// The section and the field of each use.
    pub(super) uses: Vec<(usize, &'a str)>,
    /// The position of the root that this section was first reached from.
    pub(super) root: usize,
}

#[derive(Default)]
pub(super) struct Sections<'a> {
    pub(super) all: Vec<Section<'a>>,
    by_content: HashMap<u64, usize>,
    by_node: HashMap<*const Schema, usize>,
    anchors: HashSet<String>,
}

impl<'a> Sections<'a> {
    pub(super) fn of(crds: &'a [Crd]) -> Self {
        let mut sections = Self::default();
        for crd in crds {
            let mut served: Vec<_> = crd.versions.iter().filter(|version| version.served).collect();
            served.sort_by_key(|version| (version.deprecated, !version.storage));
            served.into_iter().for_each(|version| sections.add_version(crd, version));
        }
        sections
    }

    pub(super) fn of_node(&self, node: &Schema) -> Option<&Section<'a>> {
        self.by_node.get(&std::ptr::from_ref(node)).map(|&position| &self.all[position])
    }

    /// Goes breadth first, so that a shared object is named by the shortest of its paths.
    fn add_version(&mut self, crd: &'a Crd, version: &'a Version) {
        let root = self.all.len();
        self.add(crd, version, &version.schema, Path::default(), root);
        let mut next = root;
        while let Some(Section { node: holder, path, .. }) = self.all.get(next) {
            let (holder, path) = (*holder, path.clone());
            for (name, field) in &holder.properties {
                let mut pending = vec![(field, path.clone().then(Edge::Property(name).into()))];
                while let Some((node, path)) = pending.pop() {
                    for (edge, inner) in node.children() {
                        if matches!(edge, Edge::Items | Edge::Values) {
                            pending.push((inner, path.clone().then(edge.into())));
                        }
                    }
                    if !node.properties.is_empty() {
                        let fresh = self.all.len();
                        let position = *self.by_content.entry(content(crd, node)).or_insert(fresh);
                        if position == fresh {
                            self.add(crd, version, node, path, root);
                        }
                        self.by_node.insert(node, position);
                        self.all[position].uses.push((next, name));
                    }
                }
            }
            next += 1;
        }
    }

    fn add(
        &mut self,
        crd: &'a Crd,
        version: &'a Version,
        node: &'a Schema,
        path: Path,
        root: usize,
    ) {
        let name = match &node.type_name {
            Some(name) if !path.steps().is_empty() => name.to_owned(),
            _ => format!("{} {} {path}", crd.names.kind, version.name),
        };
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut anchor = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        while !self.anchors.insert(anchor.clone()) {
            anchor = format!("{anchor}-{}", self.all.len());
        }
        self.all.push(Section { crd, version, node, path, anchor, uses: Vec::new(), root });
    }
}

/// Whether a rule goes with the object's table, rather than with one field that holds the object.
pub(super) fn is_own_rule(node: &Schema, rule: &Rule) -> bool {
    node.type_name.as_deref().zip(rule.origin).is_none_or(|(name, origin)| origin.holder == name)
}

/// A digest of what the object's section would show. A Rust type is shared by the whole page; a
/// nameless object goes by its path, and so stays within its CRD.
fn content(crd: &Crd, node: &Schema) -> u64 {
    let mut hasher = DefaultHasher::new();
    node.type_name.as_deref().unwrap_or(crd.name()).hash(&mut hasher);
    node.walk(&mut |visit| visit.node.type_name.hash(&mut hasher));
    node.required.hash(&mut hasher);
    for (edge, child) in node.children() {
        Step::from(edge).hash(&mut hasher);
        serde_json::to_string(child).ok().hash(&mut hasher);
    }
    for rule in node.rules.iter().filter(|rule| is_own_rule(node, rule)) {
        (&rule.expression, &rule.message).hash(&mut hasher);
    }
    hasher.finish()
}
