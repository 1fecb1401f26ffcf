//! Builds whole, checked CRDs from deriving types.

mod builder;
mod columns;
mod conversion;
mod declaration;
mod existing;
mod kube;
#[cfg(feature = "kube")]
mod kube_resource;
mod mending;
#[cfg(feature = "convert")]
pub(super) mod pairs;
mod plural;
mod scale;
mod version;
mod versions;

pub use builder::Bundle;
pub use conversion::ConversionWebhook;
use declaration::Declaration;
#[cfg(feature = "tools")]
pub(crate) use versions::priority as version_priority;

use crate::generate::lower::{lower, schema_with_findings};
use crate::meaning::{Options, Subject};
use crate::model::{Crd, Diagnostic, Error, Release, Schema};
use crate::shape::{CustomResourceSchema, Setting, Shape};

/// The schema of any deriving type.
///
/// Patterns, rules and defaults are checked only as part of a whole CRD, by [`crd_for`] and
/// [`Bundle`], which also give the warnings.
///
/// ```
/// let schema = crd_schema::schema_for::<u8>()?;
/// assert_eq!(
///     serde_json::to_string(&schema)?,
///     r#"{"type":"integer","format":"int32","minimum":0,"maximum":255}"#,
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn schema_for<T: CustomResourceSchema + ?Sized>() -> Result<Schema, Error> {
    Ok(schema_with_warnings(T::SHAPE, Subject::Field)?.0)
}

pub(crate) fn schema_with_warnings(
    shape: &'static Shape,
    subject: Subject,
) -> Result<(Schema, Vec<Diagnostic>), Error> {
    let (schema, diagnostics) =
        schema_with_findings(&lower(shape), Options { subject, ..Options::default() });
    Ok((schema, Error::unless_clean(diagnostics)?))
}

/// The checked CRD of a type that declares a resource, for Kubernetes 1.30 and newer.
///
/// [`Bundle`] has the options, and takes several resources and versions.
///
/// ```
/// use crd_schema::{CustomResourceSchema, crd_for};
///
/// #[derive(CustomResourceSchema)]
/// #[crd(group = "example.com", version = "v1")]
/// struct PolicySpec {
///     enabled: bool,
/// }
///
/// assert_eq!(crd_for::<PolicySpec>()?.name(), "policies.example.com");
/// # Ok::<(), crd_schema::Error>(())
/// ```
pub fn crd_for<T: CustomResourceSchema>() -> Result<Crd, Error> {
    // One type gives one CRD or an error.
    Bundle::new().resource::<T>().build().map(|mut crds| crds.remove(0))
}

/// A CRD whose spec is any type, for the newest release, which has every function that rules use.
pub(super) fn crd_around(shape: &'static Shape, is_verbatim: bool) -> Result<Crd, Error> {
    const SETTINGS: &[Setting] = &[
        Setting::Group("example.com"),
        Setting::Version("v1"),
        Setting::Kind("Sample"),
        Setting::Verbatim,
    ];
    let settings = &SETTINGS[..SETTINGS.len() - usize::from(!is_verbatim)];
    let bundle = Bundle::new()
        .kubernetes(Release::NEWEST)
        .declared(Declaration::of_type(shape, settings, None));
    bundle.build().map(|mut crds| crds.remove(0))
}

impl Crd {
    /// The name that controller-gen gives this CRD's file: `GROUP_PLURAL.yaml`.
    pub fn file_name(&self) -> String {
        format!("{}_{}.yaml", self.group, self.names.plural)
    }
}
