//! Metadata, the group and the resource's names.

use std::collections::HashMap;

use super::report::{Place, Report};
use crate::go::formats::url::Url;
use crate::model::names::{is_dns1035_label, is_subdomain};
use crate::model::{Code, Crd, Diagnostic, Json, Names, Path};
use crate::server::validate::check_crd_metadata;

const APPROVAL: &str = "api-approved.kubernetes.io";

pub(super) const LABEL_SYNTAX: &str =
    "use 1 to 63 lower-case letters, digits and dashes, with a letter first and no dash last";
const KIND_SYNTAX: &str = "use 1 to 63 ASCII letters and digits, with a letter first";

pub(super) fn check(report: &mut Report, crd: &Crd) {
    let before = report.found.len();
    group(report, crd);
    names(report, &crd.names);
    // The CRD's name is made of those two, so a fault in them is reported once.
    let parts_are_valid = report.found.len() == before;
    let wanted = format!("{}.{}", crd.names.plural, crd.group);
    let at = Place::of_keys("metadata.name");
    if parts_are_valid && crd.name() != wanted {
        let message = "the CRD's name must be its plural, a dot and its group";
        report.refusal(Code::InvalidCrdName, at, message, &format!("write `name: {wanted}`"));
    } else if parts_are_valid && !is_subdomain(&wanted) {
        let message =
            format!("the CRD's name has {} characters, and 253 are allowed", wanted.len());
        report.refusal(Code::InvalidCrdName, at, &message, "shorten the plural or the group");
    }
    labels_and_annotations(report, crd);
}

fn group(report: &mut Report, crd: &Crd) {
    let (group, at) = (&crd.group, Place::of_keys("spec.group"));
    if !is_subdomain(group) || !group.contains('.') {
        let message = match group.as_str() {
            "" => "the group is missing".to_owned(),
            _ => format!("the group `{group}` is not a lower-case domain name with a dot in it"),
        };
        let help =
            format!("use a domain of yours, as in {}", report.setting("group", "example.com"));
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
    let at = Place::of_keys("spec.names");
    let mut check = |key: &str, at: Place, name: &str, is_kind: bool| {
        let valid = is_dns1035_label(&if is_kind { name.to_lowercase() } else { name.to_owned() });
        if !valid {
            let message = match name {
                "" => format!("{} is missing or empty", report.spell(key)),
                _ => format!("{} cannot be `{name}`", report.spell(key)),
            };
            report.refusal(
                Code::InvalidName,
                at,
                &message,
                if is_kind { KIND_SYNTAX } else { LABEL_SYNTAX },
            );
        }
        valid
    };
    // Names that follow from a bad kind would only repeat its fault.
    let kind_is_valid = check("kind", at.key("kind"), &names.kind, true);
    let stem = names.kind.to_lowercase();
    for (key, name, is_kind) in [
        ("listKind", &names.list_kind, true),
        ("plural", &names.plural, false),
        ("singular", &names.singular, false),
    ] {
        if kind_is_valid || !name.to_lowercase().starts_with(&stem) {
            check(key, at.key(key), name, is_kind);
        }
    }
    for (key, list) in [("shortNames", &names.short_names), ("categories", &names.categories)] {
        for (index, name) in list.iter().enumerate() {
            check(key, at.key(key).index(index), name, false);
        }
    }
    if kind_is_valid && names.kind == names.list_kind {
        let message = format!("{} cannot be the same as the kind", report.spell("listKind"));
        let help = format!("leave it out, which gives `{}List`", names.kind);
        report.refusal(Code::InvalidName, at.key("listKind"), &message, &help);
    }
}

fn labels_and_annotations(report: &mut Report, crd: &Crd) {
    let maps = [("labels", &crd.metadata.labels), ("annotations", &crd.metadata.annotations)];
    let maps = maps.map(|(key, map)| {
        let entries = map.iter().map(|(key, value)| (key.clone(), value.as_str().into()));
        (key.to_owned(), Json::Object(entries.collect()))
    });
    for fault in check_crd_metadata(Json::Object(maps.into())) {
        report.found.push(fault.recoded(Code::InvalidCrdMetadata).written_at(report.origin));
    }
}

/// Names that two of `crds` both claim in one group. The server would never serve the later CRD.
pub(crate) fn check_together(crds: &[Crd]) -> Vec<Diagnostic> {
    let mut owners = HashMap::new();
    let mut found = Vec::new();
    for (position, crd) in crds.iter().enumerate() {
        let names = &crd.names;
        // Kinds are one namespace, and what a user types after `kubectl get` is another.
        let claims = [
            ("kind", &names.kind, true),
            ("listKind", &names.list_kind, true),
            ("plural", &names.plural, false),
            ("singular", &names.singular, false),
        ];
        let short_names = names.short_names.iter().map(|name| ("shortNames", name, false));
        let mut clashes_with = Vec::new();
        for (key, name, is_kind) in claims.into_iter().chain(short_names) {
            let owner = *owners.entry((&crd.group, is_kind, name)).or_insert(position);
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
                    .at(Path::of_keys("spec.names").key(key))
                    .written_at(crd.versions.first().and_then(|version| version.origin)),
            );
        }
    }
    found
}
