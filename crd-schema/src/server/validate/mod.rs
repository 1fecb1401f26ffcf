//! The API server's verdict on an object, without a server.

mod apply;
mod cache;
mod defaults;
mod enumeration;
mod junctors;
mod keywords;
mod lists;
mod metadata;
mod normalise;
mod numbers;
mod object_meta;
mod previous;
mod report;
mod request;
#[cfg_attr(not(feature = "cel"), path = "rules_skipped.rs")]
mod rules;
mod scale;
mod size;
#[cfg(test)]
mod tests;

use std::fmt;

use cache::CompileCache;
pub(crate) use defaults::{DefaultChecks, check_default, check_sample, is_the_values_fault};
pub(crate) use metadata::check_crd_metadata;
#[cfg(feature = "convert")]
pub(crate) use normalise::{as_kept, rewrite_numbers};
use request::Verb;
use serde::{Serialize, Serializer};
#[cfg(feature = "tools")]
pub(crate) use size::too_large_to_send;

use crate::model::{Code, Crd, Diagnostic, Error, Json, Release};

/// Tries objects against a CRD as the API server would, without a cluster.
///
/// It is strict about unknown fields, as `kubectl` is. Each pattern and rule is compiled once, on
/// first use, so keep one validator for many objects. Threads can share it.
///
/// ```
/// use crd_schema::{Crd, Error, Release, Validator};
/// use serde_json::json;
///
/// fn replicas_may_grow(crd: &Crd) -> Result<(), Error> {
///     let scaler = |replicas: i32| {
///         json!({
///             "apiVersion": "example.com/v1",
///             "kind": "Scaler",
///             "metadata": { "name": "web" },
///             "spec": { "replicas": replicas },
///         })
///     };
///     let validator = Validator::new(crd, Release::v1(34))?;
///     let stored = validator.create(&scaler(1))?;
///     validator.update(&stored, &scaler(2))?;
///     Ok(())
/// }
/// ```
pub struct Validator<'crd> {
    crd: &'crd Crd,
    target: Release,
    compiled: CompileCache,
}

impl<'crd> Validator<'crd> {
    /// A validator that acts as a server of release `target`. Fails if that is older than 1.30.
    pub fn new(crd: &'crd Crd, target: Release) -> Result<Self, Error> {
        Ok(Self { crd, target: target.supported()?, compiled: CompileCache::default() })
    }

    /// What the server would store for a new `object`, or all its reasons to refuse it.
    pub fn create(&self, object: &impl Serialize) -> Result<StoredObject, Error> {
        self.store(Verb::Write, as_sent(serde_json::to_vec(object))?, None)
    }

    /// What the server would store for a server-side apply that makes `object`, or all its reasons
    /// to refuse it.
    ///
    /// Apply is stricter than [`create`](Self::create): it refuses a null that `create` drops. It
    /// is what `kubectl apply --server-side`, Helm 4 and kube's `Patch::Apply` send.
    pub fn apply(&self, object: &impl Serialize) -> Result<StoredObject, Error> {
        self.store(Verb::Apply, as_sent(serde_json::to_vec(object))?, None)
    }

    /// What the server would store if `new` replaced `old`, or all its reasons to refuse it.
    ///
    /// `old` stands for what is stored already, so it need not be valid. Rules that use `oldSelf`
    /// run, and a fault in a value that the update leaves unchanged is forgiven.
    pub fn update(
        &self,
        old: &impl Serialize,
        new: &impl Serialize,
    ) -> Result<StoredObject, Error> {
        let old = as_sent(serde_json::to_vec(old))?;
        self.store(Verb::Write, as_sent(serde_json::to_vec(new))?, Some(&old))
    }

    /// What the server would store if `new` were written to the `/status` of `old`, or all its
    /// reasons to refuse it.
    ///
    /// Only the status of `new` counts. The rules of the whole object run all the same, so a fault
    /// in the stored spec can stop the write.
    pub fn update_status(
        &self,
        old: &impl Serialize,
        new: &impl Serialize,
    ) -> Result<StoredObject, Error> {
        let old = as_sent(serde_json::to_vec(old))?;
        self.store(Verb::WriteStatus, as_sent(serde_json::to_vec(new))?, Some(&old))
    }

    #[inline]
    fn store(
        &self,
        verb: Verb,
        mut object: Json,
        old: Option<&Json>,
    ) -> Result<StoredObject, Error> {
        let warnings = Error::unless_clean(self.judge(verb, &mut object, old))?;
        self.read_back(&mut object);
        Ok(StoredObject { object, warnings })
    }
}

impl fmt::Debug for Validator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Validator").field("crd", &self.crd.name()).field("target", &self.target))
            .finish_non_exhaustive()
    }
}

/// Goes through JSON text, so that each number is of the kind that the server would read.
#[inline]
pub(crate) fn as_sent(body: serde_json::Result<Vec<u8>>) -> Result<Json, Diagnostic> {
    let unreadable = |cause: serde_json::Error| {
        Diagnostic::error(Code::NotAnObject, format!("the object cannot be sent as JSON: {cause}"))
            .with_help("give maps string keys, and nest less deeply")
    };
    let body = body.map_err(unreadable)?;
    size::check_sent(body.len())?;
    Json::parse(&body).map_err(unreadable)
}

/// An object as the server would store it, with defaults filled in. Serialise it to read it.
///
/// It lacks the metadata that only a server can give, such as `uid` and `resourceVersion`.
#[derive(Clone, Debug)]
pub struct StoredObject {
    object: Json,
    warnings: Vec<Diagnostic>,
}

impl StoredObject {
    #[cfg(feature = "convert")]
    pub(crate) fn unjudged(object: Json) -> Self {
        Self { object, warnings: vec![] }
    }

    pub(crate) fn json(&self) -> &Json {
        &self.object
    }

    /// What was found that does not stop the server from storing the object.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl Serialize for StoredObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.object.serialize(serializer)
    }
}
