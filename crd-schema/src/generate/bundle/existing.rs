//! CRDs that something else has made.

use std::panic::Location;

use serde::Serialize;

use super::Bundle;
use super::declaration::Declaration;
use crate::model::{Authorship, Code, Diagnostic, Json, Origin, Release, Version};
use crate::server::decode::{Reading, decode_crd_as};

impl Bundle {
    /// Adds a CRD that something else has made, such as `Foo::crd()` of any release of kube.
    ///
    /// It gets every check. Its versions merge with the others of its group and kind, derived or
    /// not. Only what cannot hurt a stored object that the type can read is fixed:
    ///
    /// - `uint16` and the other formats of Rust's integers become `int32` or `int64`, with the type's range;
    /// - an optional enum takes null;
    /// - empty lists are left out.
    ///
    /// So this is also the way to edit a generated CRD as JSON, and have it checked again:
    ///
    /// ```
    /// use crd_schema::{Bundle, CustomResourceSchema, crd_for};
    ///
    /// #[derive(CustomResourceSchema)]
    /// #[crd(group = "example.com", version = "v1")]
    /// struct LampSpec {
    ///     watts: u8,
    /// }
    ///
    /// let mut crd = serde_json::to_value(crd_for::<LampSpec>()?)?;
    /// crd["spec"]["names"]["shortNames"] = ["lm"].into();
    /// assert!(Bundle::new().existing(&crd).to_yaml()?.contains("- lm"));
    ///
    /// crd["spec"]["names"]["shortNames"] = ["L M"].into();
    /// assert!(Bundle::new().existing(&crd).build().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn existing(self, crd: &(impl Serialize + ?Sized)) -> Self {
        let (file, line) = (Location::caller().file(), Location::caller().line());
        self.with_manifest(
            serde_json::to_vec(crd),
            Origin { holder: "Bundle::existing", file, line },
        )
    }

    #[inline]
    fn with_manifest(mut self, text: serde_json::Result<Vec<u8>>, origin: Origin) -> Self {
        let (crd, mut faults) = match text.and_then(|text| Json::parse(&text)) {
            Ok(Json::String(_)) => {
                let fault = Diagnostic::error(Code::NotACrd, "this is text, and not a CRD");
                (None, vec![fault.with_help("read it first, with `read_crds` or `Crd::from_json`")])
            }
            Ok(Json::Array(_)) => {
                let fault = Diagnostic::error(Code::NotACrd, "this is a list, and not a CRD");
                (None, vec![fault.with_help("call `existing` once for each CRD")])
            }
            Ok(document) if has_disabled_schema(&document) => {
                let fault = Diagnostic::error(Code::NotAResource, "this CRD has no schema");
                let help =
                    "with `schema = \"disabled\"`, add the spec type: `.resource::<FooSpec>()`";
                (None, vec![fault.with_help(help)])
            }
            Ok(document) => decode_crd_as(&document, Reading::DroppingEmpties),
            Err(cause) => {
                let what = format!("serde cannot write this as JSON: {cause}");
                let help = "pass a `CustomResourceDefinition`, such as `&Foo::crd()`";
                (None, vec![Diagnostic::error(Code::InvalidJson, what).with_help(help)])
            }
        };
        if let Some(mut crd) = crd {
            if crd.versions.is_empty() && faults.is_empty() {
                faults = crd.check(Release::default());
            }
            for version in std::mem::take(&mut crd.versions) {
                let version =
                    Version { origin: Some(origin), authorship: Authorship::Existing, ..version };
                let faults = std::mem::take(&mut faults);
                self =
                    self.declared(Declaration { faults, ..Declaration::of_version(&crd, version) });
            }
        }
        faults
            .into_iter()
            .fold(self, |bundle, fault| bundle.refused(fault.written_at(Some(origin))))
    }
}

/// kube then writes `schema: {}`.
#[inline]
fn has_disabled_schema(crd: &Json) -> bool {
    let Some(Json::Array(versions)) = crd.get("spec").and_then(|spec| spec.get("versions")) else {
        return false;
    };
    versions.iter().any(|version| matches!(version.get("schema"), Some(Json::Object(entries)) if entries.is_empty()))
}

/// Whoever passes an existing CRD may have no way to edit its keywords.
pub(super) fn with_way_out(finding: Diagnostic) -> Diagnostic {
    let Some(help) = finding.help().filter(|_| !finding.is_error()) else { return finding };
    let help = format!("{help}\nto accept it, write `.allow({:?})` on the bundle", finding.code());
    finding.with_help(help)
}
