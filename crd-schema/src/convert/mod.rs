//! Conversion between versions, around the author's own `From`.
//!
//! A [`review`] holds objects. Each goes along the [`graph`] of its resource, one [`hop`] at a time.
//! In a hop its spec and its status each cross a [`bridge`]: they are converted, with [`padding`] if
//! they are [`partial`]; what an earlier hop lost is put back by [`restore`]; and what this one
//! loses, the [`difference`], goes into the [`annotation`].

mod annotation;
mod bridge;
mod canonical;
mod difference;
mod graph;
mod hop;
mod laws;
mod layers;
mod matching;
mod padding;
mod partial;
mod places;
mod restore;
mod review;
mod samples;
mod search;
mod section;

use std::fmt;
use std::sync::Arc;

use graph::Resource;
use serde::Serialize;

use crate::generate::Bundle;
use crate::model::text::{listed, quoted_part};
use crate::model::{Code, Diagnostic, Error, Json, MAX_DEPTH};
use crate::server::validate::{StoredObject, as_sent};

/// Twice what serde_json reads, and so far that an annotation which holds a part can still be read.
const MAX_OBJECT_DEPTH: usize = 2 * MAX_DEPTH;

/// Converts the objects of a [`Bundle`] between versions, and loses nothing on the way.
///
/// ```
/// use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema};
/// use serde::{Deserialize, Serialize};
/// use serde_json::json;
///
/// #[derive(CustomResourceSchema, Serialize, Deserialize)]
/// #[crd(group = "example.com", version = "v1alpha1", kind = "Proxy")]
/// struct Old {
///     host: String,
/// }
///
/// #[derive(CustomResourceSchema, Serialize, Deserialize)]
/// #[crd(group = "example.com", version = "v1", kind = "Proxy", storage)]
/// struct New {
///     address: String,
///     banner: Option<String>,
/// }
///
/// impl From<Old> for New {
///     fn from(old: Old) -> Self {
///         Self { address: old.host, banner: None }
///     }
/// }
///
/// impl From<New> for Old {
///     fn from(new: New) -> Self {
///         Self { host: new.address }
///     }
/// }
///
/// let converter = Bundle::new()
///     .resource::<Old>()
///     .resource::<New>()
///     .convert::<Old, New>()
///     .conversion(ConversionWebhook::service("operators", "proxy"))
///     .converter()?;
/// converter.check(&[])?;
///
/// let new = json!({"apiVersion": "example.com/v1", "kind": "Proxy", "metadata": {"name": "a"},
///     "spec": {"address": "a.example.com", "banner": "hello"}});
/// let old = converter.convert(&new, "v1alpha1")?;
/// assert_eq!(json!(converter.convert(&old, "v1")?), new);
/// # Ok::<(), crd_schema::Error>(())
/// ```
#[derive(Clone)]
pub struct Converter {
    resources: Arc<[Resource]>,
    /// `unreached-field` is not silenced.
    wants_every_field: bool,
}

impl Bundle {
    /// The converter for all resources of the bundle. Fails if [`build`](Self::build) does, or if
    /// the [pairs](Self::convert) do not lead from each version to each other in exactly one way.
    pub fn converter(&self) -> Result<Converter, Error> {
        let resources = graph::resources(self, self.build()?)?.into();
        let wants_every_field = !self.allows(&Diagnostic::warning(Code::UnreachedField, ""));
        Ok(Converter { resources, wants_every_field })
    }
}

impl Converter {
    /// One object in another `version`, such as `"v1"`, as [`review`](Self::review) would give it.
    ///
    /// The result is not validated: the server does not do that either.
    pub fn convert(&self, object: &impl Serialize, version: &str) -> Result<StoredObject, Error> {
        let object = as_sent(serde_json::to_vec(object))?;
        Ok(StoredObject::unjudged(self.converted(object, version)?))
    }

    /// `wanted` is a version, with or without its group.
    fn converted(&self, object: Json, wanted: &str) -> Result<Json, Diagnostic> {
        let subject = subject_of(&object);
        let converted = self.resource_of(&object).and_then(|(resource, from)| {
            let own = wanted.strip_prefix(resource.crd.group()).and_then(|it| it.strip_prefix('/'));
            let to = resource.position(own.unwrap_or(wanted))?;
            if object.height() > MAX_OBJECT_DEPTH {
                let what = format!("it nests more than {MAX_OBJECT_DEPTH} levels deep");
                return Err(not_converted(what, "nest less deeply"));
            }
            resource.convert(object, from, to)
        });
        converted.map_err(|fault| fault.about(&subject))
    }

    /// With the position of the object's version.
    fn resource_of(&self, object: &Json) -> Result<(&Resource, usize), Diagnostic> {
        let text = |key| object.get(key).and_then(Json::as_str);
        let Some((api_version, kind)) = text("apiVersion").zip(text("kind")) else {
            return Err(not_converted(
                "it has no `apiVersion` or no `kind`",
                "send a whole object",
            ));
        };
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let is_its = |each: &&Resource| each.crd.group() == group && each.crd.kind() == kind;
        let resource = self.resources.iter().find(is_its).ok_or_else(|| {
            let what = format!(
                "the bundle has no kind `{}` in `{}`",
                quoted_part(kind),
                quoted_part(group)
            );
            not_converted(what, "add its versions to the bundle that the webhook serves")
        })?;
        Ok((resource, resource.position(version)?))
    }
}

impl fmt::Debug for Converter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.resources.iter().map(|each| each.crd.name()));
        f.debug_struct("Converter").field("resources", &names).finish_non_exhaustive()
    }
}

impl Resource {
    fn position(&self, version: &str) -> Result<usize, Diagnostic> {
        self.crd.versions().position(|name| name == version).ok_or_else(|| {
            let known = listed(self.crd.versions(), "and");
            let what = format!("{} has no version `{}`", self.crd.kind(), quoted_part(version));
            let help = format!("the bundle has {known}; add every version that the CRD has");
            not_converted(what, &help)
        })
    }
}

fn not_converted(what: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::NotConverted, what).with_help(help)
}

/// Such as `Relay/default/edge`.
fn subject_of(object: &Json) -> String {
    let metadata = |key| object.get("metadata")?.get(key);
    let parts = [object.get("kind"), metadata("namespace"), metadata("name")];
    let parts =
        Vec::from_iter(parts.into_iter().filter_map(|part| part?.as_str().map(quoted_part)));
    if parts.is_empty() { "an object".to_owned() } else { parts.join("/") }
}
