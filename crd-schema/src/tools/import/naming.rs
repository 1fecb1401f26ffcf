//! A short name for each type, from the fields that use it.
//!
//! A name rests on the type's own field and at most on that of its holder, so that a new field
//! elsewhere leaves it alone. Only types that want the same name look further up.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::model::{Body, DefId, Flavour, Module, Resource, Ty};
use super::sharing::RustTypes;
use super::words::{Names, pascal, singular, words};

/// What the generated code names without a path, and what the prelude has that it relies on.
const RESERVED: [&str; 19] = [
    "BTreeMap",
    "Box",
    "Bundle",
    "Clone",
    "Copy",
    "CustomResource",
    "CustomResourceSchema",
    "Debug",
    "Default",
    "Deserialize",
    "Eq",
    "None",
    "Option",
    "PartialEq",
    "Result",
    "Serialize",
    "Some",
    "String",
    "Vec",
];

/// A name is made of no more fields than these.
const MAX_LEVELS: usize = 5;

struct Use {
    /// The words of each field on the way, the nearest last.
    way: Vec<Vec<String>>,
    /// A new field is optional, so a required one is the older.
    is_optional: bool,
    /// What the fields of all uses end with, if the uses are not alike. That favours none of them.
    neutral: Vec<String>,
}

impl Resource {
    /// The name of the struct that kube's derive makes for the whole object.
    pub(super) fn kube_root(&self) -> String {
        let ending = if RESERVED.contains(&&*self.stem) { "Resource" } else { "" };
        format!("{}{ending}", self.stem)
    }
}

/// Of each type that some resource reaches.
pub(super) fn names(
    types: &RustTypes,
    modules: &[Module],
    flavour: Flavour,
) -> BTreeMap<DefId, String> {
    let mut names = BTreeMap::new();
    for (position, module) in modules.iter().enumerate() {
        let mut taken = Names::reserving(RESERVED);
        let mut roots = vec![];
        for resource in &module.resources {
            let stem = &resource.stem;
            if flavour == Flavour::Kube {
                taken.take(resource.kube_root(), "");
            }
            let spec = if resource.is_root { "Fields" } else { "Spec" };
            for (id, ending, way) in
                [(Some(resource.spec), spec, ""), (resource.status, "Status", "Status")]
            {
                let Some(id) = id else { continue };
                let name = taken.take(format!("{stem}{ending}"), "");
                if types.get(id).module == position && !names.contains_key(&id) {
                    names.insert(id, name);
                    roots.push((id, words(&format!("{stem}{way}"))));
                }
            }
        }
        let mut order = Vec::from_iter(best_uses(types, roots, |id| {
            types.get(id).module == position && !names.contains_key(&id)
        }));
        order.sort_by_cached_key(|(id, best)| {
            (
                types.get(*id).def.known_as.is_none(),
                best.way.len(),
                best.is_optional,
                best.way.clone(),
                *id,
            )
        });
        // Each gets its shortest name before any takes a longer one.
        for level in 0..=MAX_LEVELS {
            order.retain(|(id, best)| {
                let wanted = wanted(best, types.get(*id).def.known_as, level % MAX_LEVELS);
                let is_named = level == MAX_LEVELS || taken.is_free(&pascal(&wanted));
                names.extend(is_named.then(|| (*id, taken.item(&wanted, "Type"))));
                !is_named
            });
        }
    }
    names
}

/// For each type below the roots that `is_unnamed`, the use whose name most of its uses have.
fn best_uses(
    types: &RustTypes,
    roots: Vec<(DefId, Vec<String>)>,
    is_unnamed: impl Fn(DefId) -> bool,
) -> BTreeMap<DefId, Use> {
    let mut uses = BTreeMap::<_, Vec<Use>>::new();
    let mut pending = VecDeque::from_iter(roots.into_iter().map(|(id, words)| (id, vec![words])));
    while let Some((holder, way)) = pending.pop_front() {
        let body = &types.get(holder).def.body;
        for (name, value) in body.values() {
            let Ty::Def(id) = *value.ty.core() else { continue };
            let mut own = words(if matches!(body, Body::Newtype(_)) { "content" } else { name });
            if let Some(last) = own.last_mut().filter(|_| value.ty.is_collection()) {
                *last = singular(last);
            }
            if is_unnamed(id) {
                let way = [&way[..], &[own]].concat();
                let known = uses.entry(id).or_default();
                let onward =
                    types.get(id).def.known_as.map_or(way.clone(), |name| {
                        [&way[..way.len() - 1], &[words(name)]].concat()
                    });
                pending.extend(known.is_empty().then_some((id, onward)));
                let is_optional = matches!(value.ty, Ty::Option(_));
                known.push(Use { way, is_optional, neutral: vec![] });
            }
        }
    }
    let best = |(id, uses): (DefId, Vec<Use>)| {
        let mut counts = HashMap::new();
        uses.iter().for_each(|each| *counts.entry(each.way.last().cloned()).or_insert(0_i64) += 1);
        let rank = |each: &Use| {
            (-counts[&each.way.last().cloned()], each.way.len(), each.is_optional, each.way.clone())
        };
        let neutral = common_ending(&uses);
        Some((id, Use { neutral, ..uses.into_iter().min_by_key(rank)? }))
    };
    uses.into_iter().filter_map(best).collect()
}

/// Nothing for uses that would each give the same name.
fn common_ending(uses: &[Use]) -> Vec<String> {
    let names = Vec::from_iter(uses.iter().map(|each| wanted(each, None, 0)));
    let Some(first) = names.first().filter(|first| names.iter().any(|name| name != *first)) else {
        return vec![];
    };
    let mut endings = (0..first.len()).map(|start| &first[start..]);
    endings
        .find(|ending| names.iter().all(|name| name.ends_with(ending)))
        .unwrap_or_default()
        .to_vec()
}

/// A field of one word, such as `tls`, has its only holder's before it.
fn wanted(best: &Use, known_as: Option<&str>, level: usize) -> Vec<String> {
    let Some((field, above)) = best.way.split_last() else { return vec![] };
    if known_as.is_none() && level == 0 && !best.neutral.is_empty() {
        return best.neutral.clone();
    }
    let mut name = known_as.map_or_else(|| field.clone(), words);
    let holders = level + usize::from(known_as.is_none() && field.len() < 2);
    for (position, holder) in above.iter().enumerate().rev().take(holders) {
        // A kind stays whole.
        let holder = if position == 0 { holder } else { &holder[holder.len().saturating_sub(2)..] };
        let repeated =
            (1..=holder.len()).rfind(|count| name.starts_with(&holder[holder.len() - count..]));
        name.splice(..0, holder[..holder.len() - repeated.unwrap_or(0)].iter().cloned());
    }
    name
}
