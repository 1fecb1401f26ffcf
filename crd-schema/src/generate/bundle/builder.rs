//! Many resources and their options.

use std::any::type_name;
use std::fmt;

use super::declaration::Declaration;
use super::{ConversionWebhook, version, versions};
use crate::meaning::Options;
use crate::model::order::sorted_by;
use crate::model::{Code, Conversion, Crd, Diagnostic, Error, Metadata, Release, Source};
use crate::server::check::{check, check_together};
use crate::shape::CustomResourceSchema;

/// The CRDs of an operator. Types with one group and kind become versions of one CRD.
///
/// ```
/// use crd_schema::{Bundle, CustomResourceSchema, Release};
///
/// #[derive(CustomResourceSchema)]
/// #[crd(group = "example.com", version = "v1")]
/// struct BackupSpec {
///     schedule: String,
/// }
///
/// let yaml = Bundle::new()
///     .resource::<BackupSpec>()
///     .kubernetes(Release::v1(32))
///     .label("app.kubernetes.io/name", "backup-operator")
///     .to_yaml()?;
/// assert!(yaml.contains("name: backups.example.com"));
/// # Ok::<(), crd_schema::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Bundle {
    declarations: Vec<Declaration>,
    options: Options,
    labels: Vec<(String, String)>,
    annotations: Vec<(String, String)>,
    conversion: Option<ConversionWebhook>,
    faults: Vec<Diagnostic>,
}

impl Bundle {
    /// An empty bundle, for Kubernetes 1.30 and newer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the resource that `T` declares with `#[crd(group = .., version = ..)]`.
    pub fn resource<T: CustomResourceSchema>(self) -> Self {
        let declaration = Declaration::new(T::SHAPE, T::RESOURCE);
        if T::RESOURCE.is_empty() {
            let what = format!("`{}` does not declare a resource", type_name::<T>());
            let help = "put `#[crd(group = \"example.com\", version = \"v1\")]` on the spec type, and name that type here";
            let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
            return self.refused(fault.written_at(declaration.origin()));
        }
        if let Some(name) = declaration.kube_type {
            let what = format!("`#[kube(..)]` declares the resource of `{}`", type_name::<T>());
            let feature =
                if cfg!(feature = "kube") { "" } else { "turn on the `kube` feature, and " };
            let help = format!("{feature}add each with `Bundle::kube_resource::<{name}>()`");
            let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
            return self.refused(fault.written_at(declaration.origin()));
        }
        self.declared(declaration)
    }

    pub(super) fn refused(mut self, fault: Diagnostic) -> Self {
        self.faults.push(fault);
        self
    }

    pub(crate) fn declared(mut self, declaration: Declaration) -> Self {
        self.declarations.push(declaration);
        self
    }

    /// Cuts every description to at most this many bytes, at a sentence where one fits.
    /// With 0, descriptions are left out.
    pub fn max_desc_len(mut self, bytes: usize) -> Self {
        self.options.max_desc_len = Some(bytes);
        self
    }

    /// The oldest release that the CRDs have to install on. The default is 1.30.
    pub fn kubernetes(mut self, oldest: Release) -> Self {
        self.options.target = oldest;
        self
    }

    /// Puts a label on every CRD.
    pub fn label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.labels.push((key.into(), value.into()));
        self
    }

    /// Puts an annotation on every CRD.
    pub fn annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.annotations.push((key.into(), value.into()));
        self
    }

    /// Has this webhook convert every CRD that has several versions.
    pub fn conversion(self, webhook: ConversionWebhook) -> Self {
        Self { conversion: Some(webhook), ..self }
    }

    /// The checked CRDs in the order in which they were added, each with its
    /// [warnings](Crd::warnings), or everything that is wrong with any of them.
    pub fn build(&self) -> Result<Vec<Crd>, Error> {
        self.options.target.supported()?;
        let mut resources: Vec<Vec<&Declaration>> = vec![];
        for declared in &self.declarations {
            let is_same = |other: &&Declaration| {
                other.group == declared.group && other.names.kind == declared.names.kind
            };
            match resources.iter_mut().find(|versions| versions.iter().take(1).any(is_same)) {
                Some(versions) => versions.push(declared),
                None => resources.push(vec![declared]),
            }
        }

        let mut diagnostics = self.faults.clone();
        diagnostics.extend(self.conversion.iter().flat_map(ConversionWebhook::faults));
        if self.conversion.is_some() && resources.iter().all(|versions| versions.len() == 1) {
            let fault = Diagnostic::error(
                Code::BadConversion,
                "no resource has several versions to convert between",
            );
            diagnostics.push(
                fault.with_help("add the other version to the bundle, or remove `conversion`"),
            );
        }
        let mut crds = vec![];
        for versions in resources {
            crds.extend(self.crd(versions, &mut diagnostics));
        }
        diagnostics.extend(check_together(&crds));
        Error::unless_clean(diagnostics).map(|_| crds)
    }

    /// The checked CRDs as one YAML stream.
    ///
    /// Warnings go to standard error. To handle them yourself, use [`build`](Self::build).
    pub fn to_yaml(&self) -> Result<String, Error> {
        let crds = self.build()?;
        for warning in crds.iter().flat_map(Crd::warnings) {
            eprintln!("{warning}\n");
        }
        Ok(crds.iter().map(Crd::to_yaml).collect())
    }

    /// One CRD with its warnings. All its findings, errors too, are added to `diagnostics`.
    fn crd(&self, declared: Vec<&Declaration>, diagnostics: &mut Vec<Diagnostic>) -> Option<Crd> {
        let declared = sorted_by(&declared, |each| versions::priority(&each.version));
        let first = *declared.first()?;
        let mut found: Vec<_> =
            declared.iter().flat_map(|each| each.faults.iter().cloned()).collect();
        let mut versions = vec![];
        for (index, each) in declared.iter().enumerate() {
            let (version, of_version) = version::version(each, self.options);
            for finding in of_version {
                found.push(finding.in_version(index, &version.name).written_at(version.origin));
            }
            versions.push(version);
        }
        versions::settle_storage(&mut versions, &declared, &mut found);
        let webhook = self.conversion.as_ref().filter(|_| versions.len() > 1);

        let names = versions::names(first, &declared, &mut found);
        let injection = webhook.and_then(ConversionWebhook::annotation);
        let labels = self.labels.iter().chain(declared.iter().flat_map(|each| &each.labels));
        let annotations =
            self.annotations.iter().chain(declared.iter().flat_map(|each| &each.annotations));
        let metadata = Metadata {
            name: format!("{}.{}", names.plural, first.group),
            labels: versions::merged("label", labels, &mut found),
            annotations: versions::merged("annotation", annotations.chain(&injection), &mut found),
        };
        let mut crd = Crd {
            metadata,
            group: first.group.clone(),
            names,
            scope: first.scope,
            versions,
            conversion: webhook
                .map_or(Conversion::None, |hook| Conversion::Webhook(hook.settings())),
            stored_versions: vec![],
            warnings: vec![],
        };
        // A schema with holes in each would draw errors that follow from those found already.
        if !found.iter().any(Diagnostic::is_error) {
            found.extend(check(&crd, self.options.target, Source::Derived));
        }
        for finding in found {
            let finding = finding.about(crd.name()).written_at(first.origin());
            if !finding.is_error() {
                crd.warnings.push(finding.clone());
            }
            diagnostics.push(finding);
        }
        Some(crd)
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let resources = self
            .declarations
            .iter()
            .map(|each| format!("{}/{} {}", each.group, each.version, each.names.kind));
        f.debug_struct("Bundle")
            .field("resources", &resources.collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
