//! Many resources and their options.

use std::any::type_name;
use std::fmt;

use super::declaration::{Declaration, origin_of};
use super::{ConversionWebhook, existing, kube, version, versions};
use crate::meaning::{Conventions, Options};
use crate::model::order::sorted_by;
use crate::model::{
    Authorship, Code, CollectVec, Crd, Diagnostic, Error, Metadata, Release, Source,
};
use crate::server::check::{check, check_together};
use crate::shape::{CustomResourceSchema, Setting, Shape};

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
    pub(super) declarations: Vec<Declaration>,
    options: Options,
    labels: Vec<(String, String)>,
    annotations: Vec<(String, String)>,
    pub(super) conversion: Option<ConversionWebhook>,
    #[cfg(feature = "convert")]
    pub(crate) pairs: Vec<super::pairs::Pair>,
    allowed: Vec<Code>,
    faults: Vec<Diagnostic>,
}

impl Bundle {
    /// An empty bundle, for Kubernetes 1.30 and newer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the resource that `T` declares, with `#[crd(group = .., version = ..)]` or with the
    /// `#[kube(..)]` of kube 2 to 5. For kube, `T` is the spec: `FooSpec`, not `Foo`.
    pub fn resource<T: CustomResourceSchema>(self) -> Self {
        self.with_type(T::SHAPE, T::RESOURCE, type_name::<T>())
    }

    fn with_type(
        self,
        shape: &'static Shape,
        settings: &'static [Setting],
        name: &'static str,
    ) -> Self {
        if settings.is_empty() {
            let what = format!("`{name}` does not declare a resource");
            let help = "put `#[crd(group = \"example.com\", version = \"v1\")]` on the spec type, and name that type here";
            let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
            return self.refused(fault.written_at(origin_of(shape)));
        }
        let of_kube = settings.iter().find_map(|setting| match setting {
            Setting::Kube(write_crd) => Some(kube::declaration(*write_crd)),
            _ => None,
        });
        match of_kube.transpose() {
            Ok(base) => self.declared(Declaration {
                type_name: name,
                ..Declaration::of_type(shape, settings, base)
            }),
            Err(fault) => self.refused(fault.written_at(origin_of(shape))),
        }
    }

    pub(super) fn refused(mut self, fault: Diagnostic) -> Self {
        self.faults.push(fault);
        self
    }

    pub(super) fn declared(mut self, declaration: Declaration) -> Self {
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

    /// Keeps what kube-derive's CRD of the same types did, so that it can be replaced in a cluster
    /// that has objects.
    ///
    /// Every `Option` takes null. A list or map has only the list or map type that you write.
    /// Conditions, quantities and Kubernetes' other types get none of their conventional limits.
    pub fn kube_derive_compatible(mut self) -> Self {
        self.options.conventions = Conventions::KubeDerive;
        self
    }

    /// Silences the warnings that have this [code](Diagnostic::code). An error stays an error.
    ///
    /// A code that does not exist makes [`build`](Self::build) fail.
    pub fn allow(mut self, code: &str) -> Self {
        match Code::named(code) {
            Ok(code) => self.allowed.push(code),
            Err(fault) => self.faults.push(fault),
        }
        self
    }

    pub(crate) fn allows(&self, finding: &Diagnostic) -> bool {
        !finding.is_error() && self.allowed.iter().any(|code| finding.is(*code))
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
        if let Some(webhook) = &self.conversion {
            diagnostics.extend(webhook.faults());
        }
        if self.conversion.is_some() && resources.iter().all(|versions| versions.len() == 1) {
            let fault = Diagnostic::error(
                Code::BadConversion,
                "no resource has several versions to convert between",
            );
            diagnostics.push(
                fault.with_help("add the other version to the bundle, or remove `conversion`"),
            );
        }
        #[cfg(feature = "convert")]
        diagnostics.extend(self.missing_webhook());
        let mut crds = vec![];
        for versions in resources {
            if let Some(crd) = self.crd(versions, &mut diagnostics) {
                crds.push(crd);
            }
        }
        diagnostics.extend(check_together(&crds));
        diagnostics.retain(|finding| !self.allows(finding));
        Error::unless_clean(diagnostics).map(|_| crds)
    }

    /// The checked CRDs as one YAML stream.
    ///
    /// Warnings go to standard error. To handle them yourself, use [`build`](Self::build).
    pub fn to_yaml(&self) -> Result<String, Error> {
        let crds = self.build()?;
        let mut text = String::new();
        for crd in &crds {
            for warning in crd.warnings() {
                eprintln!("{warning}\n");
            }
            text += &crd.to_yaml();
        }
        Ok(text)
    }

    /// One CRD with its warnings. All its findings, errors too, are added to `diagnostics`.
    fn crd(&self, declared: Vec<&Declaration>, diagnostics: &mut Vec<Diagnostic>) -> Option<Crd> {
        let declared = sorted_by(&declared, |each| versions::priority(&each.version.name));
        let first = *declared.first()?;
        let (mut found, mut labels, mut annotations) =
            (vec![], self.labels.clone(), self.annotations.clone());
        for each in &declared {
            for fault in &each.faults {
                found.push(fault.clone().written_at(each.origin()));
            }
            labels.extend_from_slice(&each.labels);
            annotations.extend_from_slice(&each.annotations);
        }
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
        annotations.extend(webhook.and_then(ConversionWebhook::annotation));
        let given_name = declared.iter().find_map(|each| each.crd_name.clone());
        let metadata = Metadata {
            name: given_name.unwrap_or_else(|| format!("{}.{}", names.plural, first.group)),
            labels: versions::merged("label", labels.iter(), &mut found),
            annotations: versions::merged("annotation", annotations.iter(), &mut found),
        };
        let mut crd = Crd {
            metadata,
            group: first.group.clone(),
            names,
            scope: first.scope,
            versions,
            conversion: versions::conversion(webhook, &declared, &mut found),
            stored_versions: vec![],
            warnings: vec![],
        };
        // A schema with holes in each would cause errors that follow from those found already.
        if !found.iter().any(Diagnostic::is_error) {
            found.extend(check(&crd, self.options.target, Source::Derived));
        }
        for finding in found.into_iter().filter(|finding| !self.allows(finding)) {
            let mut finding = finding.about(crd.name()).written_at(first.origin());
            if crd.versions.iter().any(|version| version.authorship == Authorship::Existing) {
                finding = existing::with_way_out(finding);
            }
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
            .map(|each| format!("{}/{} {}", each.group, each.version.name, each.names.kind));
        f.debug_struct("Bundle")
            .field("resources", &resources.collect_vec())
            .finish_non_exhaustive()
    }
}
