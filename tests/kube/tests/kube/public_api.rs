//! The released names that need kube or k8s-openapi. `tests/offline` holds the rest.

use crd_schema::{Bundle, Crd, CustomResourceSchema, Error};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::core::{CustomResourceExt, object::HasSpec};

#[expect(dead_code, reason = "it only has to compile")]
fn functions<'a, K: CustomResourceExt + HasSpec<Spec: CustomResourceSchema>>(_: &'a ()) {
    let _: fn(Bundle) -> Bundle = Bundle::kube_resource::<K>;
    let _: fn(&'a Crd) -> Result<CustomResourceDefinition, Error> = TryFrom::try_from;
    let _: fn(&'a CustomResourceDefinition) -> Result<Crd, Error> = TryFrom::try_from;
}
