//! Metadata, the group and the resource's names.

use std::collections::{BTreeMap, HashMap};

use super::report::{CrdPath, Report};
use crate::go::formats::url::Url;
use crate::model::names::{
    MAX_SUBDOMAIN_LENGTH, is_dns1035_label, is_group, is_kind, is_subdomain,
};
use crate::model::{Code, Crd, Diagnostic, Json, Names, Path, tree_of, words};
use crate::server::validate::check_crd_metadata;

const APPROVAL: &str = "api-approved.kubernetes.io";

pub(super) const LABEL_SYNTAX: &str =
    "use 1 to 63 lower-case letters, digits and dashes, with a letter first and no dash last";
const KIND_SYNTAX: &str = "use 1 to 63 ASCII letters and digits, with a letter first";

words! {
    /// A key of `spec.names`.
    enum NameKey {
        Kind = "kind",
        ListKind = "listKind",
        Plural = "plural",
        Singular = "singular",
        ShortNames = "shortNames",
        Categories = "categories",
    }
}

impl NameKey {
    fn is_kind(self) -> bool {
        matches!(self, Self::Kind | Self::ListKind)
    }

    /// As the CRD's author writes it.
    fn spelling(self, report: &Report) -> &'static str {
        let marker = match self {
            Self::Kind | Self::Plural | Self::Singular => self.as_str(),
            Self::ListKind => "list_kind",
            Self::ShortNames => "short_name",
            Self::Categories => "category",
        };
        report.either(marker, self.as_str())
    }
}

pub(super) fn check(report: &mut Report, crd: &Crd) {
    let before = report.found.len();
    group(report, crd);
    names(report, &crd.names);
    // The CRD's name is made of those two, so a fault in them is reported once.
    let parts_are_valid = report.found.len() == before;
    let wanted = format!("{}.{}", crd.names.plural, crd.group);
    let at = CrdPath::of_keys("metadata.name");
    if parts_are_valid && crd.name() != wanted {
        let message = "the CRD's name must be its plural, a dot and its group";
        report.refusal(Code::InvalidCrdName, at, message, &format!("write `name: {wanted}`"));
    } else if parts_are_valid && !is_subdomain(&wanted) {
        let message = format!(
            "the CRD's name has {} characters, and {MAX_SUBDOMAIN_LENGTH} are allowed",
            wanted.len()
        );
        report.refusal(Code::InvalidCrdName, at, &message, "shorten the plural or the group");
    }
    labels_and_annotations(report, crd);
}

fn group(report: &mut Report, crd: &Crd) {
    let (group, at) = (&crd.group, CrdPath::of_keys("spec.group"));
    if !is_group(group) {
        let message = match group.as_str() {
            "" => "the group is missing".to_owned(),
            _ => format!("the group `{group}` is not a lower-case domain name with a dot in it"),
        };
        let example = report.either(r#"`#[crd(group = "example.com")]`"#, "`group: example.com`");
        let help = format!("use a domain of yours, as in {example}");
        return report.refusal(Code::InvalidGroup, at, &message, &help);
    }
    let dotted = format!(".{group}");
    if !dotted.ends_with(".k8s.io") && !dotted.ends_with(".kubernetes.io") {
        return;
    }
    let approval = crd.metadata.annotations.get(APPROVAL);
    let is_link =
        |text| Url::parse_on(text, true, report.target).is_some_and(|url| !url.host.is_empty());
    if !approval.is_some_and(|text| text.starts_with("unapproved") || is_link(text)) {
        let message = format!("the group `{group}` belongs to the Kubernetes project");
        let help = format!(
            "use a domain of yours, or set the annotation `{APPROVAL}` to the URL of the \
             approval, or to a reason that starts with `unapproved`"
        );
        report.refusal(Code::ProtectedGroup, at, &message, &help);
    }
}

fn names(report: &mut Report, names: &Names) {
    let at = |key: NameKey| CrdPath::of_keys("spec.names").key(key.as_str());
    // Names that follow from a bad kind would only repeat its fault.
    let kind_is_valid = check_name(report, NameKey::Kind, at(NameKey::Kind), &names.kind);
    let stem = names.kind.to_lowercase();
    for (key, name) in [
        (NameKey::ListKind, &names.list_kind),
        (NameKey::Plural, &names.plural),
        (NameKey::Singular, &names.singular),
    ] {
        if kind_is_valid || !name.to_lowercase().starts_with(&stem) {
            check_name(report, key, at(key), name);
        }
    }
    for (key, list) in
        [(NameKey::ShortNames, &names.short_names), (NameKey::Categories, &names.categories)]
    {
        for (index, name) in list.iter().enumerate() {
            check_name(report, key, at(key).index(index), name);
        }
    }
    if kind_is_valid && names.kind == names.list_kind {
        let key = NameKey::ListKind;
        let message = format!("`{}` cannot be the same as the kind", key.spelling(report));
        let help = format!("leave it out, which gives `{}List`", names.kind);
        report.refusal(Code::InvalidName, at(key), &message, &help);
    }
}

/// Gives whether the name is valid.
fn check_name(report: &mut Report, key: NameKey, at: CrdPath, name: &str) -> bool {
    let (is_valid, help) = match key.is_kind() {
        true => (is_kind(name), KIND_SYNTAX),
        false => (is_dns1035_label(name), LABEL_SYNTAX),
    };
    if !is_valid {
        let message = match name {
            "" => format!("`{}` is missing or empty", key.spelling(report)),
            _ => format!("`{}` cannot be `{name}`", key.spelling(report)),
        };
        report.refusal(Code::InvalidName, at, &message, help);
    }
    is_valid
}

fn labels_and_annotations(report: &mut Report, crd: &Crd) {
    let mut metadata = BTreeMap::new();
    for (key, map) in [("labels", &crd.metadata.labels), ("annotations", &crd.metadata.annotations)]
    {
        let entries = map.iter().map(|(key, value)| (key.clone(), value.as_str().into()));
        metadata.insert(key.to_owned(), Json::Object(tree_of(entries)));
    }
    for fault in check_crd_metadata(Json::Object(metadata)) {
        report.found.push(fault.recoded(Code::InvalidCrdMetadata).written_at(report.origin));
    }
}

/// Names that two of `crds` both claim in one group. The server would never serve the later CRD.
pub(crate) fn check_together(crds: &[Crd]) -> Vec<Diagnostic> {
    let mut owners = HashMap::new();
    let mut found = Vec::new();
    for (position, crd) in crds.iter().enumerate() {
        let names = &crd.names;
        let mut claims = vec![
            (NameKey::Kind, &names.kind),
            (NameKey::ListKind, &names.list_kind),
            (NameKey::Plural, &names.plural),
            (NameKey::Singular, &names.singular),
        ];
        for name in &names.short_names {
            claims.push((NameKey::ShortNames, name));
        }
        let mut clashes_with = Vec::new();
        for (key, name) in claims {
            // Kinds are one namespace, and what a user types after `kubectl get` is another.
            // As text, since each other type of key adds to every clean build.
            let claim = format!("{}\n{}\n{name}", crd.group, key.is_kind());
            let Some(&owner) = owners.get(&claim) else {
                owners.insert(claim, position);
                continue;
            };
            if owner == position || clashes_with.contains(&owner) {
                continue;
            }
            clashes_with.push(owner);
            let message = format!(
                "the name `{name}` is taken in the group `{}`, by the kind `{}`",
                crd.group, crds[owner].names.kind
            );
            found.push(
                Diagnostic::error(Code::NameTaken, message)
                    .with_help(
                        "choose another name: the server would serve only the first of the two",
                    )
                    .about(crd.name())
                    .at(Path::of_keys("spec.names").key(key.as_str()))
                    .written_at(crd.versions.first().and_then(|version| version.origin)),
            );
        }
    }
    found
}
