//! One version of one kind: its spec and status types, and the keys that declare it.

use std::collections::HashSet;

use super::keys::{self, literal};
use super::model::{Body, Def, DefId, Flavour, Key, Resource, Tagging, Ty, Value, Words};
use super::values::{Form, Importer, Node};
use super::words::{Names, words};
use crate::meaning::limits::Limits;
use crate::meaning::{Member, ValueSet, recover};
use crate::model::{
    Code, Column, Crd, LAST_APPLIED, RESOURCE_FIELDS, Schema, Scope, Step, Types, Version,
};

/// They are true of the old manifest only.
const STALE_ANNOTATIONS: [&str; 2] = ["controller-gen.kubebuilder.io/version", LAST_APPLIED];

/// kube's derive refuses these as the Rust names of top-level fields.
const KUBES_FIELDS: [&str; 4] = ["api_version", "kind", "metadata", "status"];

impl Importer {
    pub(super) fn resources(&mut self, crds: &[&Crd], name: &str) -> Vec<Resource> {
        let having =
            crds.iter().filter_map(|crd| Some((*crd, crd.versions().position(|own| own == name)?)));
        let (mut stems, mut claimed) = (Names::default(), HashSet::new());
        Vec::from_iter(having.map(|(crd, position)| {
            let mut stem = words(crd.kind());
            if crds.iter().any(|other| other.group != crd.group && words(other.kind()) == stem) {
                stem.splice(..0, words(crd.group.split('.').next().unwrap_or_default()));
            }
            // A kind is a Rust name already, as a rule, and its acronyms stay as they are.
            let is_usable = stem == words(crd.kind())
                && stems.is_free(crd.kind())
                && crd.kind().starts_with(char::is_uppercase)
                && !crd.kind().contains('-');
            let stem = match is_usable {
                true => stems.take(crd.kind().to_owned(), ""),
                false => stems.item(&stem, "Kind"),
            };
            self.subject = (crd.name().to_owned(), position, name.to_owned());
            self.resource(crd, &crd.versions[position], stem, &mut claimed)
        }))
    }

    /// `claimed` has the types that are some kind's spec or status already.
    fn resource(
        &mut self,
        crd: &Crd,
        version: &Version,
        stem: String,
        claimed: &mut HashSet<DefId>,
    ) -> Resource {
        let root = recover(&version.schema);
        let node = Node::of(&root, &version.schema);
        let mut members = root.members.clone();
        members.retain(|name, _| !RESOURCE_FIELDS.contains(&name.as_str()));
        let is_status =
            |member: &Member| version.status_subresource && member.set.types.meets(Types::OBJECT);
        let status = members
            .get("status")
            .is_some_and(is_status)
            .then(|| members.remove("status"))
            .flatten();

        let mut whole = vec![];
        let only_spec = members.get("spec").filter(|_| members.len() == 1 && !root.keeps_unknown);
        let spec = match only_spec {
            Some(spec) => self.section(node, ("spec", spec), claimed, &mut whole),
            None => {
                let fields = ValueSet {
                    members: members.clone(),
                    keeps_unknown: root.keeps_unknown,
                    ..ValueSet::of(Types::OBJECT)
                };
                let mut body = match self.object(node.part(&fields)).form {
                    Form::Compound(body) => body,
                    _ => Body::Struct(vec![]),
                };
                if let (Body::Struct(fields), Flavour::Kube) = (&mut body, self.flavour) {
                    let mut taken = Names::reserving(fields.iter().map(|field| &*field.ident));
                    for field in fields.iter_mut().filter(|it| KUBES_FIELDS.contains(&&*it.ident)) {
                        field.ident = taken.take(format!("own_{}", field.ident), "_");
                    }
                }
                let id = self.types.own(Def { body, keys: vec![], known_as: None }, &fields);
                self.types.all[id.0].docs.clone_from(&root.docs.description);
                id
            }
        };
        let status =
            status.map(|status| self.section(node, ("status", &status), claimed, &mut whole));
        let description = root
            .docs
            .description
            .as_deref()
            .filter(|text| self.types.get(spec).docs.as_deref() != Some(text));
        whole.splice(..0, description.map(|text| Key::text("description", text)));
        whole.extend(self.keys_of_the_whole(node, &version.schema));

        let mut resource = Resource {
            stem,
            spec,
            is_root: only_spec.is_none(),
            status,
            settings: vec![],
            kube_settings: vec![],
        };
        self.declare(crd, version, &mut resource);
        resource.settings.push(Key::flag("verbatim"));
        if only_spec.is_some_and(|spec| !spec.is_always_stored()) {
            resource.settings.push(Key::flag("optional_spec"));
            if self.flavour == Flavour::Kube {
                let message = format!(
                    "the CRD takes an object with no `spec`, which kube's `{}` cannot read",
                    resource.kube_root()
                );
                self.warn(
                    Code::NotRead,
                    &message,
                    "if no such object is stored, remove `optional_spec`, and accept the `field-required` that `diff` then reports",
                );
            }
        }
        resource.settings.extend(
            (version.status_subresource && status.is_none())
                .then(|| Key::flag("status_subresource")),
        );
        resource.settings.extend(of_the_manifest(crd, version));
        resource.settings.extend(whole.into_iter().map(|key| Key::Call("resource", vec![key])));
        resource
    }

    /// The type of the spec or the status. What holds for this use of it goes into `whole`.
    fn section(
        &mut self,
        root: Node<'_>,
        (name, member): (&str, &Member),
        claimed: &mut HashSet<DefId>,
        whole: &mut Vec<Key>,
    ) -> DefId {
        let step = Step::Property(name.to_owned());
        let Value { ty, mut keys, docs: Words(docs), inner_docs } =
            self.below(root, step.clone(), &member.set);
        let is_usable = |id: &DefId| {
            let entry = self.types.get(*id);
            let is_object =
                matches!(entry.def.body, Body::Struct(_) | Body::Enum(Tagging::Internal(_), _));
            // A status needs no key of its own, so an alias will do.
            is_object
                && (name == "status" || entry.module == self.types.module && !claimed.contains(id))
        };
        let id = match ty {
            Ty::Def(id) if is_usable(&id) => {
                keys.extend(inner_docs.0);
                id
            }
            _ => {
                let value = Value { keys: std::mem::take(&mut keys), inner_docs, ..Value::of(ty) };
                self.types.own(
                    Def { body: Body::Newtype(value), keys: vec![], known_as: None },
                    &member.set,
                )
            }
        };
        claimed.insert(id);
        let description = docs.filter(|text| !self.describes(&Ty::Def(id), text));
        keys.splice(..0, description.map(|text| Key::text("description", &text)));
        let is_demanded =
            member.is_required() && (name == "status" || member.set.default.is_some());
        keys.extend(is_demanded.then(|| Key::flag("required")));
        keys.extend(member.set.is_nullable().then(|| Key::flag("nullable")));
        whole.extend(Key::below(&step, keys).into_iter().flatten());
        id
    }

    fn keys_of_the_whole(&mut self, Node { set, .. }: Node<'_>, written: &Schema) -> Vec<Key> {
        let mut all = keys::notes(set);
        let names = set.member("metadata").into_iter().flat_map(|metadata| &metadata.members);
        let types = ["apiVersion", "kind"]
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), set.members.get(name)?)));
        for (path, member) in
            names.map(|(name, member)| (format!("metadata.{name}"), member)).chain(types)
        {
            let mut keys = keys::limits(&member.set.limits, Types::STRING, &Limits::default())
                .unwrap_or_default();
            keys.extend(member.set.rules.iter().map(|rule| keys::rule(&rule.rule)));
            let written = path.split('.').try_fold(written, |node, name| node.properties.get(name));
            keys.extend(written.and_then(|own| self.keywords(&own.junctors())));
            all.extend((!keys.is_empty()).then(|| match path.as_str() {
                "metadata.name" => Key::Call("name", keys),
                _ => Key::Call("at", [vec![Key::Bare(literal(&path))], keys].concat()),
            }));
        }
        all.extend(set.rules.iter().map(|rule| keys::rule(&rule.rule)));
        let mut junctors = written.junctors();
        junctors.required.retain(|name| !RESOURCE_FIELDS.contains(&name.as_str()));
        let others = Schema {
            map_type: written.map_type,
            embedded_resource: written.embedded_resource,
            ..written.limits()
        };
        all.extend([junctors, others].iter().filter_map(|schema| self.keywords(schema)));
        self.has_unsaid = false;
        all
    }

    /// The keys that `#[kube(..)]` has in its own way.
    fn declare(&mut self, crd: &Crd, version: &Version, resource: &mut Resource) {
        let (names, is_kube) = (&crd.names, self.flavour == Flavour::Kube);
        let either = |ours, kubes| if is_kube { kubes } else { ours };
        let mut keys = vec![
            Key::text("group", &crd.group),
            Key::text("version", &version.name),
            Key::text("kind", &names.kind),
            Key::text("plural", &names.plural),
        ];
        keys.extend(
            (names.singular != names.kind.to_lowercase())
                .then(|| Key::text("singular", &names.singular)),
        );
        keys.extend(match (crd.scope, is_kube) {
            (Scope::Cluster, false) => Some(Key::text("scope", "Cluster")),
            (Scope::Namespaced, true) => Some(Key::flag("namespaced")),
            _ => None,
        });
        keys.extend(
            names.short_names.iter().map(|name| Key::text(either("short_name", "shortname"), name)),
        );
        keys.extend(names.categories.iter().map(|name| Key::text("category", name)));
        let off = |name| Key::Is(name, "false".to_owned());
        keys.extend(match (version.storage, is_kube) {
            (true, false) if crd.versions.len() > 1 => Some(Key::flag("storage")),
            (false, true) => Some(off("storage")),
            _ => None,
        });
        keys.extend(
            (!version.served).then(|| if is_kube { off("served") } else { Key::flag("unserved") }),
        );
        keys.extend(version.deprecated.then(|| match &version.deprecation_warning {
            Some(text) => Key::text("deprecated", text),
            None => Key::flag("deprecated"),
        }));
        keys.extend(resource.is_root.then(|| Key::flag(either("root", "no_spec"))));
        let status = format!("{}Status", resource.stem);
        keys.extend(resource.status.map(|_| {
            if is_kube { Key::text("status", &status) } else { Key::Is("status", status) }
        }));
        match &version.scale {
            Some(_) if is_kube && resource.status.is_none() => {
                let message =
                    "the scale subresource is left out, since kube has none without a status";
                self.warn(
                    Code::NotImported,
                    message,
                    "import without `--kube`, or give the kind a status",
                );
            }
            Some(scale) => {
                let paths = [
                    (either("spec_path", "spec_replicas_path"), Some(&scale.spec_path)),
                    (either("status_path", "status_replicas_path"), Some(&scale.status_path)),
                    (either("selector_path", "label_selector_path"), scale.selector_path.as_ref()),
                ];
                keys.push(Key::Call(
                    "scale",
                    Vec::from_iter(
                        paths.into_iter().filter_map(|(name, path)| Some(Key::text(name, path?))),
                    ),
                ));
            }
            None => {}
        }
        if is_kube {
            let root = resource.kube_root();
            keys.extend((root != names.kind).then(|| Key::text("root", &root)));
            keys.extend([Key::text("derive", "PartialEq"), Key::text("schema", "disabled")]);
        }
        *if is_kube { &mut resource.kube_settings } else { &mut resource.settings } = keys;
    }
}

/// The keys that are ours with kube too.
fn of_the_manifest(crd: &Crd, version: &Version) -> Vec<Key> {
    let names = &crd.names;
    let mut keys = Vec::from_iter(
        (names.list_kind != format!("{}List", names.kind))
            .then(|| Key::text("list_kind", &names.list_kind)),
    );
    for (name, pairs) in
        [("label", &crd.metadata.labels), ("annotation", &crd.metadata.annotations)]
    {
        let pairs = pairs
            .iter()
            .filter(|(key, _)| version.storage && !STALE_ANNOTATIONS.contains(&key.as_str()));
        keys.extend(pairs.map(|(key, value)| {
            Key::Call(name, vec![Key::Bare(literal(key)), Key::Bare(literal(value))])
        }));
    }
    keys.extend(version.columns.iter().map(column));
    keys.extend(version.selectable_fields.iter().map(|path| Key::text("selectable_field", path)));
    keys
}

fn column(column: &Column) -> Key {
    let mut keys = vec![
        Key::text("name", &column.name),
        Key::text("json_path", &column.json_path),
        Key::text("type", column.ty.as_str()),
    ];
    keys.extend(column.format.as_deref().map(|format| Key::text("format", format)));
    keys.extend((column.priority != 0).then(|| Key::Is("priority", column.priority.to_string())));
    keys.extend(column.description.as_deref().map(|text| Key::text("description", text)));
    Key::Call("print_column", keys)
}
