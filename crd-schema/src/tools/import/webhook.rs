//! The conversion webhook of an import. A bundle has one for all its CRDs that have several versions.

use crate::model::{Code, Conversion, Crd, Diagnostic, Path, Webhook};

pub(super) fn shared(crds: &[&Crd], warnings: &mut Vec<Diagnostic>) -> Option<Webhook> {
    let mut converted = crds.iter().filter(|crd| crd.versions.len() > 1);
    let first = converted.next().and_then(|crd| of(crd));
    let address = |hook: &Webhook| (hook.url.clone(), hook.service.clone());
    let shared =
        first.filter(|first| converted.all(|crd| of(crd).map(address) == Some(address(first))));
    for (crd, hook) in crds.iter().filter_map(|crd| Some((crd, of(crd)?))) {
        let (message, help) = match shared {
            _ if crd.versions.len() == 1 => (
                "the conversion webhook is left out, since there is one version",
                "add it with `Bundle::conversion` when there is a second",
            ),
            None => (
                "the conversion webhook is left out, since not all of these CRDs have the same",
                "import the CRDs of each webhook in a run of their own",
            ),
            _ if hook.ca_bundle.is_some() => (
                "the webhook's CA bundle is left out, since it belongs to one cluster",
                "add `.inject_ca_from(..)` or `.ca_bundle(..)` to the webhook in `bundle()`",
            ),
            _ if !hook.review_versions.iter().any(|version| version == "v1") => (
                "the webhook will be sent reviews of version `v1`, which it does not list",
                "have it answer `v1`",
            ),
            _ => continue,
        };
        let warning = Diagnostic::warning(Code::NotImported, message).with_help(help);
        warnings.push(warning.at(Path::of_keys("spec.conversion")).about(crd.name()));
    }
    shared.cloned()
}

fn of(crd: &Crd) -> Option<&Webhook> {
    match &crd.conversion {
        Conversion::Webhook(hook) => Some(hook),
        Conversion::None => None,
    }
}
