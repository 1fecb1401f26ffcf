//! The steps of a write, in the server's order.

use std::collections::{BTreeMap, HashSet};

use super::keywords::{KeywordPass, Subject};
use super::metadata::Naming;
use super::normalise::{drop_nulls, fill_defaults, prune, rewrite_numbers};
use super::report::{ValuePath, cut, listed};
use super::rules::Rules;
use super::{Validator, apply, lists, metadata, object_meta, scale, size};
use crate::model::{Code, Diagnostic, Findings, Json, Path, Schema, Scope, Since, Types, Version};

pub(super) const TOP: ValuePath = ValuePath::Top;
pub(super) const METADATA: ValuePath = ValuePath::Key(&TOP, "metadata");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    /// A create, or an update if there is an old object.
    Write,
    /// A server-side apply that makes the object.
    Apply,
    WriteStatus,
    /// No request: the whole of an object that is stored, with nothing forgiven.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Stored,
}

impl Validator<'_> {
    /// Validates a create, or an update of `old`, and leaves `object` pruned and defaulted.
    ///
    /// The findings have no subject, and their paths lead through `object`. The path of a missing
    /// or defaulted field goes further than the document that was sent.
    #[cfg(any(feature = "cli", all(test, feature = "cel")))]
    pub(crate) fn validate(&self, object: &mut Json, old: Option<&Json>) -> Vec<Diagnostic> {
        self.judge_sent(Verb::Write, object, old)
    }

    /// Validates a server-side apply that makes the object.
    #[cfg(feature = "cli")]
    pub(crate) fn validate_applied(&self, object: &mut Json) -> Vec<Diagnostic> {
        self.judge_sent(Verb::Apply, object, None)
    }

    #[cfg(any(feature = "cli", all(test, feature = "cel")))]
    fn judge_sent(&self, verb: Verb, object: &mut Json, old: Option<&Json>) -> Vec<Diagnostic> {
        match size::check_sent(crate::go::go_value_size(object)) {
            Ok(()) => self.judge(verb, object, old),
            Err(fault) => vec![fault],
        }
    }

    /// Validates a stored object as it is, status included. For rules with `oldSelf`, it replaces
    /// itself.
    #[cfg(any(feature = "cli", feature = "convert"))]
    pub(crate) fn validate_stored(&self, object: &mut Json) -> Vec<Diagnostic> {
        let stored = object.clone();
        self.judge(Verb::Stored, object, Some(&stored))
    }

    #[inline]
    pub(super) fn judge(
        &self,
        verb: Verb,
        object: &mut Json,
        old: Option<&Json>,
    ) -> Vec<Diagnostic> {
        let version = match self.version_of(object) {
            Ok(version) => version,
            Err(fault) => return vec![fault],
        };
        let old = match old.map(|old| self.as_stored(old, object, version)).transpose() {
            Ok(old) => old,
            Err(fault) => return vec![fault],
        };
        let (old, schema) = (old.as_ref(), &version.schema);
        let mut found = Findings::default();
        found.extend(deprecation(version));
        if object.get("items").is_some() {
            let message = "the server and kubectl treat an object with a field `items` as a list";
            found.push(TOP.key("items").error(
                Code::RootItems,
                message,
                "give the field another name",
            ));
        }
        let decode = if verb == Verb::Apply { apply::decode } else { decode };
        if let Err(fault) = decode(object, schema, &mut found) {
            found.push(fault);
            return found.into_vec();
        }
        let forgives = match verb {
            Verb::Write | Verb::Apply => true,
            Verb::WriteStatus => Since::StatusRatcheting.holds_on(self.target),
            Verb::Stored => false,
        };
        let keywords = KeywordPass::new(&self.compiled, self.target, Subject::Object);
        match old.filter(|_| verb == Verb::WriteStatus) {
            Some(_) if !version.status_subresource => return vec![no_status(version)],
            Some(old) => {
                keep_all_but_status(object, old, &mut found);
                if let Some((status, schema)) =
                    object.get("status").zip(schema.properties.get("status"))
                {
                    let old = old.get("status").filter(|_| forgives);
                    found.append(keywords.faults_of(status, old, schema, &TOP.key("status")));
                }
            }
            None => {
                self.prepare(object, old, version, &mut found);
                found.append(keywords.faults_of(object, old.filter(|_| forgives), schema, &TOP));
                metadata::check_embedded(object, schema, false, &mut found);
            }
        }
        if let Some(subresource) = &version.scale {
            scale::check(object, subresource, verb != Verb::WriteStatus, &mut found);
        }
        // One duplicate in the old object switches this check off for the whole of the new one.
        let mut old_duplicates = Findings::default();
        old.filter(|_| verb != Verb::Stored)
            .inspect(|old| lists::check(old, schema, &TOP, &mut old_duplicates));
        if old_duplicates.is_empty() {
            lists::check(object, schema, &TOP, &mut found);
        }
        Rules::new(&self.compiled, self.target)
            .check_object(object, old, forgives, schema, &mut found);
        found.extend(size::check_stored(object).err());
        // Two steps can find the same fault, such as an embedded `kind` that is also `required`.
        let (mut found, mut seen) = (found.into_vec(), HashSet::new());
        found.retain(|finding| seen.insert(format!("{}\n{}", finding.path(), finding.message())));
        found
    }

    /// What a client reads after `object` was stored. A dropped status gets its default here.
    #[inline]
    pub(super) fn read_back(&self, object: &mut Json) {
        if let Ok(version) = self.version_of(object) {
            rewrite_numbers(object);
            // What was stored stays, even if its defaults have no room.
            drop(decode(object, &version.schema, &mut Findings::default()));
        }
    }

    #[inline]
    fn version_of(&self, object: &Json) -> Result<&Version, Diagnostic> {
        let (group, kind) = (&self.crd.group, &self.crd.names.kind);
        if !matches!(object, Json::Object(_)) {
            return Err(TOP.wrong_type(object, Types::OBJECT));
        }
        let text = |key| match object.get(key) {
            Some(Json::String(text)) => Ok(text),
            Some(other) => Err(TOP.key(key).wrong_type(other, Types::STRING)),
            None => Err(TOP.missing_field(key)),
        };
        let (api_version, sent_kind) = (text("apiVersion")?, text("kind")?);
        if sent_kind != kind {
            let message = format!("`{}` is not the kind of {}", cut(sent_kind), self.crd.name());
            return Err(TOP.key("kind").error(Code::WrongKind, message, format!("write `{kind}`")));
        }
        let name = api_version.strip_prefix(group).and_then(|rest| rest.strip_prefix('/'));
        let (code, message) = match self
            .crd
            .versions
            .iter()
            .find(|version| Some(&*version.name) == name)
        {
            Some(version) if version.served => return Ok(version),
            Some(_) => (Code::UnservedVersion, format!("`{api_version}` of {kind} is not served")),
            None => (Code::UnknownVersion, format!("{kind} has no version `{}`", cut(api_version))),
        };
        let served = self.crd.versions.iter().filter(|version| version.served);
        let help = match listed(served.map(|version| format!("{group}/{}", version.name)), "or")
            .as_str()
        {
            "" => "serve a version in the CRD".into(),
            served => format!("write {served}"),
        };
        Err(TOP.key("apiVersion").error(code, message, help))
    }

    /// The old object as the server reads it from storage in the version of the `new` one.
    #[inline]
    fn as_stored(&self, old: &Json, new: &Json, version: &Version) -> Result<Json, Diagnostic> {
        let group = |object| Json::text_at(object, "apiVersion").split('/').next();
        if group(old) != group(new) || old.get("kind") != new.get("kind") {
            let message = format!("the old object is not a {}", self.crd.names.kind);
            return Err(TOP.error(
                Code::WrongKind,
                message,
                "give the object that this one replaces",
            ));
        }
        let mut old = old.clone();
        if let Json::Object(fields) = &mut old {
            copy(fields, Some(new), "apiVersion");
        }
        rewrite_numbers(&mut old);
        decode(&mut old, &version.schema, &mut Findings::default())?;
        Ok(old)
    }

    /// Sets what the server sets whatever was sent, and judges the metadata.
    #[inline]
    fn prepare(
        &self,
        object: &mut Json,
        old: Option<&Json>,
        version: &Version,
        found: &mut Findings,
    ) {
        let Json::Object(fields) = object else { return };
        if version.status_subresource {
            copy(fields, old, "status");
        }
        let mut metadata = match fields.remove("metadata") {
            Some(Json::Object(metadata)) => metadata,
            _ => BTreeMap::new(),
        };
        metadata.remove("managedFields");
        if let Some(Json::Array(owners)) = metadata.get_mut("ownerReferences") {
            let mut seen = HashSet::new();
            owners.retain(|owner| seen.insert(owner.to_string()));
        }
        if self.crd.scope == Scope::Cluster {
            metadata.remove("namespace");
        }
        let naming = match old {
            None => start_metadata(&mut metadata, found),
            Some(old) => {
                let old_metadata = old.get("metadata").unwrap_or(&Json::Null);
                let is_same = matches!(old, Json::Object(old) if content(old).eq(content(fields)));
                continue_metadata(&mut metadata, old_metadata, is_same, found)
            }
        };
        let metadata = Json::Object(metadata);
        metadata::check(&metadata, naming, &METADATA, found);
        fields.insert("metadata".into(), metadata);
    }
}

/// Fails if the defaults leave the object too large to go on with.
#[inline]
fn decode(object: &mut Json, schema: &Schema, found: &mut Findings) -> Result<(), Diagnostic> {
    if let Json::Object(fields) = object
        && let Some(metadata) = fields.get_mut("metadata")
    {
        object_meta::read(metadata, &METADATA, found);
    }
    prune(object, schema, true, found);
    drop_nulls(object, schema);
    metadata::read_embedded(object, schema, found);
    fill_defaults(object, schema)
}

#[inline]
fn no_status(version: &Version) -> Diagnostic {
    let message = format!("version `{}` has no status subresource", version.name);
    let help = "declare the status with `#[crd(status = Type)]`, or write the whole object";
    TOP.error(Code::NoStatusSubresource, message, help)
}

#[inline]
fn keep_all_but_status(object: &mut Json, old: &Json, found: &mut Findings) {
    let name =
        |object: &Json| object.get("metadata").and_then(|metadata| metadata.get("name")).cloned();
    if name(object) != name(old) {
        let (message, help) =
            ("an update cannot change `name`", "keep it as the old object has it");
        found.push(METADATA.key("name").error(Code::InvalidObjectMetadata, message, help));
    }
    let sent = std::mem::replace(object, old.clone());
    if let Json::Object(fields) = object {
        copy(fields, Some(&sent), "status");
    }
}

fn content(fields: &BTreeMap<String, Json>) -> impl Iterator<Item = (&String, &Json)> {
    fields.iter().filter(|(key, _)| *key != "metadata")
}

/// Makes the field `key` what it is in `source`, absent included.
#[inline]
fn copy(fields: &mut BTreeMap<String, Json>, source: Option<&Json>, key: &str) {
    match source.and_then(|source| source.get(key)) {
        Some(value) => fields.insert(key.into(), value.clone()),
        None => fields.remove(key),
    };
}

#[inline]
fn start_metadata(metadata: &mut BTreeMap<String, Json>, found: &mut Findings) -> Naming {
    const SET_BY_SERVER: [&str; 6] = [
        "uid",
        "resourceVersion",
        "creationTimestamp",
        "deletionTimestamp",
        "deletionGracePeriodSeconds",
        "selfLink",
    ];
    for key in SET_BY_SERVER {
        metadata.remove(key);
    }
    metadata.insert("generation".into(), Json::Integer(1));
    if !metadata.contains_key("name") {
        match metadata.get("generateName").and_then(Json::as_str) {
            // The server draws the last five characters at random.
            Some(prefix) => {
                let name = format!("{prefix:.58}xxxxx");
                metadata.insert("name".into(), Json::String(name));
            }
            None => found.push(METADATA.missing_field("name")),
        }
    }
    Naming::Subdomain
}

#[inline]
fn continue_metadata(
    metadata: &mut BTreeMap<String, Json>,
    old: &Json,
    is_same_content: bool,
    found: &mut Findings,
) -> Naming {
    let is_deleted = old.get("deletionTimestamp").is_some();
    let mut refuse = |key: &str, message: &str, help: &str| {
        found.push(METADATA.key(key).error(Code::InvalidObjectMetadata, message, help));
    };
    for key in ["name", "namespace", "uid", "deletionTimestamp", "deletionGracePeriodSeconds"] {
        let is_changed = match (key, metadata.get(key), old.get(key)) {
            ("name", new, old) => new != old,
            // A manifest may leave these to the client or the server.
            (_, None, _) | ("namespace" | "uid", _, None) => false,
            ("deletionTimestamp", ..) => !is_deleted,
            (_, new, old) => new != old,
        };
        if is_changed {
            refuse(
                key,
                &format!("an update cannot change `{key}`"),
                "keep it as the old object has it",
            );
        }
    }
    if let (true, Some(Json::Array(finalizers))) = (is_deleted, metadata.get("finalizers")) {
        let mut known = HashSet::new();
        for name in old.items_at("finalizers") {
            known.insert(name.as_str().unwrap_or_default());
        }
        if finalizers.iter().any(|name| !known.contains(name.as_str().unwrap_or_default())) {
            let message = "an object that is being deleted cannot get a new finalizer";
            refuse("finalizers", message, "only remove finalizers from it");
        }
    }
    for key in ["uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"] {
        copy(metadata, Some(old), key);
    }

    let generation = match old.get("generation") {
        Some(Json::Integer(generation)) => *generation,
        _ => 1,
    };
    let generation = generation.saturating_add(i64::from(!is_same_content));
    metadata.insert("generation".into(), Json::Integer(generation));
    Naming::PathSegment
}

fn deprecation(version: &Version) -> Option<Diagnostic> {
    version.deprecated.then(|| {
        let own = version.deprecation_warning.clone();
        let message = own.unwrap_or_else(|| format!("version `{}` is deprecated", version.name));
        Diagnostic::warning(Code::DeprecatedVersion, message)
            .with_help("move the object to a newer version")
            .at(Path::of_keys("apiVersion"))
    })
}
