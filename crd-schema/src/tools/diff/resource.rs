//! Changes to a CRD as a whole.

use std::collections::BTreeSet;

use super::{Log, code, kinds, missing, versions};
use crate::model::{Conversion, Crd, Diagnostic, LAST_APPLIED, Release, Webhook};
use crate::server::check::oldest_release;

pub(super) fn compare(old: &Crd, new: &Crd, log: &mut Log) {
    names(old, new, log);
    // A CRD from `kubectl get` has kubectl's annotation, which is not its author's.
    let [before, after] = [old, new]
        .map(|crd| crd.metadata.annotations.iter().filter(|(key, _)| *key != LAST_APPLIED));
    if old.metadata.labels != new.metadata.labels || before.ne(after) {
        log.note(kinds::HARMLESS, "the CRD's own labels or annotations changed");
    }
    conversion(&old.conversion, &new.conversion, log);
    installability(old, new, log);
    versions::compare(old, new, log);
}

fn names(old: &Crd, new: &Crd, log: &mut Log) {
    let (was, now) = (&old.names, &new.names);
    for (kind, what, before, after) in [
        (kinds::CRD_RENAMED, "group", &*old.group, &*new.group),
        (kinds::CRD_RENAMED, "plural", &was.plural, &now.plural),
        (kinds::UPDATE_REFUSED, "kind", &was.kind, &now.kind),
        (kinds::UPDATE_REFUSED, "scope", old.scope.as_str(), new.scope.as_str()),
        (kinds::NAME_REMOVED, "list kind", &was.list_kind, &now.list_kind),
        (kinds::NAME_REMOVED, "singular", &was.singular, &now.singular),
    ] {
        if before != after {
            let message = format!("the {what} went from {} to {}", code(before), code(after));
            log.note_to(kind, message, format!("{what}: {after}"));
        }
    }
    for (added, what, before, after) in [
        (kinds::SHORT_NAME_ADDED, "short name", &was.short_names, &now.short_names),
        (kinds::ADDED, "category", &was.categories, &now.categories),
    ] {
        for name in missing(before, after) {
            let message = format!("the {what} {} is gone", code(name));
            log.note_to(kinds::NAME_REMOVED, message, format!("no {what}: {name}"));
        }
        for name in missing(after, before) {
            log.note(added, format!("new {what} {}", code(name)));
        }
    }
}

fn conversion(old: &Conversion, new: &Conversion, log: &mut Log) {
    // A cluster injects the CA bundle and fills in the port, so neither tells two webhooks apart.
    let address = |webhook: &Webhook| {
        let mut webhook = Webhook { ca_bundle: None, ..webhook.clone() };
        webhook.service.iter_mut().for_each(|service| service.port = service.port.or(Some(443)));
        webhook
    };
    let message = match (old, new) {
        (Conversion::None, Conversion::Webhook(_)) => "a webhook now converts between versions",
        (Conversion::Webhook(_), Conversion::None) => "no webhook converts between versions now",
        (Conversion::Webhook(old), Conversion::Webhook(new)) if address(old) != address(new) => {
            "the conversion webhook has another address or other review versions"
        }
        _ => return,
    };
    log.note(kinds::CONVERSION_CHANGED, message);
}

/// Catches what no single keyword shows, such as a raised limit that puts a rule over its budget.
fn installability(old: &Crd, new: &Crd, log: &mut Log) {
    let (needed, mut errors) = oldest_release(new, Release::default());
    if errors.is_empty() {
        return;
    }
    let (kind, lead) = match (oldest_release(old, Release::default()), needed) {
        ((Some(before), _), Some(needed)) if needed > before => {
            (kinds::NEWER_RELEASE, format!("needs Kubernetes {needed}, up from {before}: "))
        }
        (_, Some(_)) => return,
        ((Some(_), _), None) => (kinds::NOT_INSTALLABLE, String::new()),
        ((None, known), None) => {
            let place = |error: &Diagnostic| (error.0.code, error.0.path.clone());
            let known: BTreeSet<_> = known.iter().map(place).collect();
            errors.retain(|error| !known.contains(&place(error)));
            (kinds::NOT_INSTALLABLE, String::new())
        }
    };
    for error in errors {
        log.version = error.0.version.as_ref().map(|(_, name)| name.clone());
        log.path = if log.version.is_some() { error.0.path.clone() } else { Default::default() };
        let cause = error.message().lines().next().unwrap_or_default();
        log.note_to(kind, format!("{lead}{cause}"), error.code());
    }
    (log.version, log.path) = Default::default();
}
