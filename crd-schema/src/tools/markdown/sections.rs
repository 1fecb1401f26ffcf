//! Decides which objects get a table of their own, so that one that is used twice appears once.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Descriptions;
use crate::meaning::{ValueSet, recover};
use crate::model::{Crd, Path, Rule, Step, Version};
use crate::tools::digest::digest_of_parts;

/// A served version, with the meaning of its schema.
pub(super) struct Served<'a> {
    crd: &'a Crd,
    version: &'a Version,
    root: ValueSet,
}

/// In the order of the page: by CRD, and the storage version first.
pub(super) fn served_versions(crds: &[Crd]) -> Vec<Served<'_>> {
    let mut all = Vec::new();
    for crd in crds {
        let mut served: Vec<_> = crd.versions.iter().filter(|version| version.served).collect();
        served.sort_by_key(|version| (version.deprecated, !version.storage));
        all.extend(served.into_iter().map(|version| Served {
            crd,
            version,
            root: recover(&version.schema),
        }));
    }
    all
}

pub(super) struct Section<'a> {
    pub(super) crd: &'a Crd,
    pub(super) version: &'a Version,
    pub(super) set: &'a ValueSet,
    /// The shortest way to the object. Empty for a version's root.
    pub(super) path: Path,
    pub(super) anchor: String,
    /// The section and the field of each use.
    pub(super) uses: Vec<(usize, &'a str)>,
    /// The position of the root that this section was first reached from.
    pub(super) root: usize,
    /// Several paths lead to it, so that none of them can be its name.
    pub(super) is_shared: bool,
}

impl Section<'_> {
    pub(super) fn is_root(&self) -> bool {
        self.path.steps().is_empty()
    }

    /// A field's description is in its row, and so is that of one use of a shared item.
    pub(super) fn has_description(&self) -> bool {
        !matches!(self.path.steps().last(), Some(Step::Property(_)))
            && (!self.is_shared || self.set.docs.type_name.is_some())
    }
}

#[derive(Default)]
pub(super) struct Sections<'a> {
    pub(super) all: Vec<Section<'a>>,
    by_content: HashMap<u64, usize>,
    by_set: HashMap<*const ValueSet, usize>,
    anchors: HashSet<String>,
    pub(super) descriptions: Descriptions,
}

impl<'a> Sections<'a> {
    pub(super) fn of(served: &'a [Served<'a>], descriptions: Descriptions) -> Self {
        let mut sections = Self { descriptions, ..Self::default() };
        served.iter().for_each(|version| sections.add_version(version));
        // The first use of each is by a section before it.
        for position in 0..sections.all.len() {
            let uses = &sections.all[position].uses;
            let way = |(holder, field): &(usize, &'a str)| (&sections.all[*holder].path, *field);
            sections.all[position].is_shared =
                uses.iter().any(|one| way(one) != way(&uses[0]) || sections.all[one.0].is_shared);
        }
        sections
    }

    pub(super) fn of_set(&self, set: &ValueSet) -> Option<&Section<'a>> {
        self.by_set.get(&std::ptr::from_ref(set)).map(|&position| &self.all[position])
    }

    /// Goes breadth first, so that a shared object is named by the shortest of its paths.
    fn add_version(&mut self, served: &'a Served<'a>) {
        let (crd, version) = (served.crd, served.version);
        let root = self.all.len();
        self.add(crd, version, &served.root, Path::default(), root);
        let mut next = root;
        while let Some(Section { set: holder, path, .. }) = self.all.get(next) {
            let (holder, path) = (*holder, path.clone());
            for (name, field) in &holder.members {
                let mut pending =
                    vec![(&field.set, path.clone().then(Step::Property(name.clone())))];
                while let Some((set, path)) = pending.pop() {
                    for (step, inner) in [(Step::Items, &set.items), (Step::Values, &set.values)] {
                        pending
                            .extend(inner.as_deref().map(|inner| (inner, path.clone().then(step))));
                    }
                    if !set.members.is_empty() {
                        let fresh = self.all.len();
                        let position = *self.by_content.entry(content(crd, set)).or_insert(fresh);
                        if position == fresh {
                            self.add(crd, version, set, path, root);
                        }
                        self.by_set.insert(set, position);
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
        set: &'a ValueSet,
        path: Path,
        root: usize,
    ) {
        let name = match &set.docs.type_name {
            Some(name) if !path.steps().is_empty() => name.to_owned(),
            _ => format!("{} {} {path}", crd.names.kind, version.name),
        };
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut anchor = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        while !self.anchors.insert(anchor.clone()) {
            anchor = format!("{anchor}-{}", self.all.len());
        }
        let (uses, is_shared) = (Vec::new(), false);
        self.all.push(Section { crd, version, set, path, anchor, uses, root, is_shared });
    }
}

/// All but the rules that the page shows as limits.
pub(super) fn shown_rules(set: &ValueSet) -> impl Iterator<Item = &Rule> {
    set.rules.iter().filter(|rule| !rule.only_repeats()).map(|rule| &rule.rule)
}

/// Whether a rule goes with the object's table, rather than with one field that holds the object.
pub(super) fn is_own_rule(set: &ValueSet, rule: &Rule) -> bool {
    set.docs
        .type_name
        .as_deref()
        .zip(rule.origin)
        .is_none_or(|(name, origin)| origin.holder == name)
}

/// A digest of what the object's section would show. A Rust type is shared by the whole page; a
/// nameless object goes by its path, and so stays within its CRD.
fn content(crd: &Crd, set: &ValueSet) -> u64 {
    let mut hasher = DefaultHasher::new();
    set.docs.type_name.as_deref().unwrap_or(crd.name()).hash(&mut hasher);
    digest_of_parts(set).hash(&mut hasher);
    for rule in shown_rules(set).filter(|rule| is_own_rule(set, rule)) {
        (&rule.expression, &rule.message).hash(&mut hasher);
    }
    hasher.finish()
}
