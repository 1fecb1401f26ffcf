//! To and from k8s-openapi's own type for a CRD.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;

use crate::model::{Code, Crd, Diagnostic, Error};

/// For kube's `Api<CustomResourceDefinition>`.
///
/// This fails only on a CRD that was read from a manifest with a `caBundle` that is not base64.
impl TryFrom<&Crd> for CustomResourceDefinition {
    type Error = Error;

    fn try_from(crd: &Crd) -> Result<Self, Error> {
        serde_json::to_value(crd).and_then(serde_json::from_value).map_err(unconvertible)
    }
}

/// Reads the CRD as [`Crd::from_json`] does. A bound of `10.0` becomes `10` again.
impl TryFrom<&CustomResourceDefinition> for Crd {
    type Error = Error;

    fn try_from(crd: &CustomResourceDefinition) -> Result<Self, Error> {
        Self::from_json(&serde_json::to_string(crd).map_err(unconvertible)?)
    }
}

fn unconvertible(error: serde_json::Error) -> Error {
    let what = format!("k8s-openapi cannot hold this CRD: {error}");
    Diagnostic::error(Code::InvalidJson, what).into()
}
