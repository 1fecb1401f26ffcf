//! What the versions of one CRD have to agree on.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::ConversionWebhook;
use super::declaration::Declaration;
use crate::model::{Code, Conversion, Diagnostic, Names, Version};

/// Sorts as Kubernetes prefers: v2, v1, v1beta2, v1beta1, v1alpha1, then other names.
pub(crate) fn priority(version: &str) -> impl Ord + use<> {
    let number = |digits: &str| digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
    let rank = version.strip_prefix('v').and_then(|rest| {
        let staged = [("alpha", 0), ("beta", 1)].into_iter().find_map(|(word, stage)| {
            let (major, minor) = rest.split_once(word)?;
            Some((stage, number(major)?, number(minor)?))
        });
        staged.or_else(|| Some((2, number(rest)?, 0)))
    });
    (Reverse(rank), version.to_owned())
}

/// The names of the CRD. Short names and categories need to be on one version only.
pub(super) fn names(
    first: &Declaration,
    all: &[&Declaration],
    diagnostics: &mut Vec<Diagnostic>,
) -> Names {
    let list = |pick: fn(&Names) -> &Vec<String>| {
        all.iter()
            .map(|declared| pick(&declared.names))
            .find(|list| !list.is_empty())
            .cloned()
            .unwrap_or_default()
    };
    let names = Names {
        short_names: list(|names| &names.short_names),
        categories: list(|names| &names.categories),
        ..first.names.clone()
    };
    for declared in all {
        let own = &declared.names;
        let settings = [
            ("plural", own.plural.clone(), names.plural.clone()),
            ("singular", own.singular.clone(), names.singular.clone()),
            ("list_kind", own.list_kind.clone(), names.list_kind.clone()),
            ("scope", declared.scope.to_string(), first.scope.to_string()),
            ("short_name", own.short_names.join(", "), names.short_names.join(", ")),
            ("category", own.categories.join(", "), names.categories.join(", ")),
        ];
        for (key, own, other) in
            settings.into_iter().filter(|(_, own, other)| !own.is_empty() && own != other)
        {
            let what = format!(
                "`{key}` is \"{own}\" in {}, but \"{other}\" in another version",
                declared.version.name
            );
            let fault = Diagnostic::error(Code::VersionsDisagree, what);
            diagnostics.push(
                fault
                    .with_help(format!("give every version the same `{key}`"))
                    .written_at(declared.origin()),
            );
        }
    }
    names
}

/// The bundle's webhook, or that of an existing CRD.
pub(super) fn conversion(
    webhook: Option<&ConversionWebhook>,
    declared: &[&Declaration],
    diagnostics: &mut Vec<Diagnostic>,
) -> Conversion {
    let mut chosen = webhook.map_or(Conversion::None, |hook| Conversion::Webhook(hook.settings()));
    for each in declared.iter().filter(|each| each.conversion != Conversion::None) {
        if chosen == Conversion::None {
            chosen = each.conversion.clone();
        } else if chosen != each.conversion {
            let fault =
                Diagnostic::error(Code::VersionsDisagree, "this CRD has two conversion webhooks");
            let help = "set one, in the existing CRD or with `Bundle::conversion`";
            diagnostics.push(fault.with_help(help).written_at(each.origin()));
            break;
        }
    }
    chosen
}

/// Labels or annotations from several places, which must not contradict one another.
pub(super) fn merged<'a>(
    what: &str,
    pairs: impl Iterator<Item = &'a (String, String)>,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, String> {
    let mut merged = BTreeMap::new();
    for (key, value) in pairs {
        if let Some(other) =
            merged.insert(key.clone(), value.clone()).filter(|other| other != value)
        {
            let what = format!("the {what} `{key}` is both {other:?} and {value:?}");
            diagnostics.push(
                Diagnostic::error(Code::VersionsDisagree, what).with_help("set it in one place"),
            );
        }
    }
    merged
}

/// Makes a lone version the storage version, and checks the choice among several.
pub(super) fn settle_storage(
    versions: &mut [Version],
    declared: &[&Declaration],
    diagnostics: &mut Vec<Diagnostic>,
) {
    // With kube a version is stored unless it says otherwise, so a lone one may mean its "no".
    let is_kubes = declared.iter().any(|declared| declared.states_storage);
    if let ([only], false) = (&mut *versions, is_kubes) {
        only.storage = true;
    }
    let mut fail = |fault, version: &Version, what: String, help: &str| {
        diagnostics.push(Diagnostic::error(fault, what).with_help(help).written_at(version.origin));
    };
    if let Some(pair) = versions.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let what = format!("the version {} is in the bundle twice", pair[1].name);
        return fail(
            Code::VersionsDisagree,
            &pair[1],
            what,
            "add each type once, and give each its own `version`",
        );
    }
    let Some(first) = versions.first() else { return };
    if let Err(marked) = Version::storage_among(versions) {
        let what = match marked.as_slice() {
            [] => "no version is marked `storage`".to_owned(),
            _ => format!("{} are all marked `storage`", marked.join(" and ")),
        };
        let help = if is_kubes {
            "have the version in which objects are stored in the bundle, and put \
             `#[kube(storage = false)]` on every other; in a manifest, that is `storage: false`"
        } else {
            "put `#[crd(storage)]` on the one version in which objects are stored"
        };
        fail(Code::StorageVersionChoice, first, what, help);
    }
    if !versions.iter().any(|version| version.served) {
        let help =
            if is_kubes { "take `served = false` off one" } else { "take `unserved` off one" };
        fail(Code::StorageVersionChoice, first, "no version is served".to_owned(), help);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_by_kubernetes_priority() {
        let sorted = [
            "v10",
            "v2",
            "v1",
            "v11beta2",
            "v10beta3",
            "v3beta1",
            "v12alpha1",
            "v11alpha2",
            "foo1",
            "foo10",
        ];
        let mut versions = sorted;
        versions.sort_unstable();
        versions.sort_by_key(|version| super::priority(version));
        assert_eq!(versions, sorted);
    }
}
