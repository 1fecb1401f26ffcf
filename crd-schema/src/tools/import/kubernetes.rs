//! Kubernetes' own types among a schema's objects.
//!
//! `kubernetes.txt` has the schema that the derive gives each, since the program is built without
//! k8s-openapi. A test keeps it true.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::keys;
use super::model::{Key, Ty, Value};
use super::values::Node;
use crate::meaning::limits::{Count, Limits, Width};
use crate::meaning::{ValueSet, recover};
use crate::model::{Json, ListType, MapType, Path, Step, Types};
use crate::server::decode::decode_schema;
use crate::tools::quantity;

/// The names under which a module imports those of k8s-openapi, in rustfmt's order.
pub(super) const MODULES: [(&str, &str); 9] = [
    ("appsv1", "api::apps::v1 as appsv1"),
    ("autoscalingv2", "api::autoscaling::v2 as autoscalingv2"),
    ("batchv1", "api::batch::v1 as batchv1"),
    ("corev1", "api::core::v1 as corev1"),
    ("networkingv1", "api::networking::v1 as networkingv1"),
    ("policyv1", "api::policy::v1 as policyv1"),
    ("resource", "apimachinery::pkg::api::resource"),
    ("metav1", "apimachinery::pkg::apis::meta::v1 as metav1"),
    ("intstr", "apimachinery::pkg::util::intstr"),
];

/// The types whose fields give them away. Any other is known only inside one of these.
pub(super) const DISTINCT: &str = "Affinity Condition ConfigMapKeySelector Container DeploymentSpec \
    DeploymentStrategy EmptyDirVolumeSource EnvFromSource EnvVar EphemeralVolumeSource \
    HorizontalPodAutoscalerBehavior HostAlias IngressSpec JobSpec JobTemplateSpec LabelSelector \
    Lifecycle LocalObjectReference NodeAffinity NodeSelector ObjectReference PersistentVolumeClaim \
    PersistentVolumeClaimSpec PersistentVolumeClaimTemplate PodDNSConfig PodDisruptionBudgetSpec \
    PodSecurityContext PodSpec PodTemplateSpec Probe ResourceRequirements SecretKeySelector \
    SecurityContext ServiceSpec StatefulSetSpec Toleration TopologySpreadConstraint Volume VolumeMount";

/// A line has the module, the name and the schema. A struct inside one has its name as `title`.
static TYPES: LazyLock<HashMap<&str, Known>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let mut parts = line.splitn(3, ' ');
        let (module, name, schema) = (parts.next()?, parts.next()?, parts.next()?);
        let set = recover(&decode_schema(&Json::parse(schema.as_bytes()).ok()?).ok()?);
        Some((name, Known { module, name, set }))
    };
    include_str!("kubernetes.txt").lines().filter_map(read).collect()
});

pub(super) struct Known {
    /// `-` for a type that not every version of k8s-openapi has.
    module: &'static str,
    pub(super) name: &'static str,
    set: ValueSet,
}

impl Known {
    fn named_by(set: &ValueSet) -> Option<&'static Self> {
        TYPES.get(set.docs.title.as_deref()?)
    }

    /// The struct that a field holds, be that in a list or a map.
    pub(super) fn inside(&self, field: &str) -> Option<&'static Self> {
        Self::named_by(core(&self.set.members.get(field)?.set))
    }

    /// Whether most of the object's fields are this type's. A CRD may be of a newer Kubernetes.
    pub(super) fn is_like(&self, object: &ValueSet) -> bool {
        4 * self.shared_fields(object) >= 3 * object.members.len()
    }

    fn shared_fields(&self, object: &ValueSet) -> usize {
        let is_shared = |(name, member): &(&String, &crate::meaning::Member)| {
            self.set
                .members
                .get(*name)
                .is_some_and(|own| own.set.types.meets(member.set.types.non_null()))
        };
        object.members.iter().filter(is_shared).count()
    }
}

fn core(set: &ValueSet) -> &ValueSet {
    set.items.as_deref().or(set.values.as_deref()).map_or(set, core)
}

/// The type that an object at `path` is beyond doubt.
pub(super) fn recognise(object: &ValueSet, path: &Path) -> Option<&'static Known> {
    let is_about_config_maps = path.steps().iter().rev().find_map(|step| match step {
        Step::Property(name) => Some(name.to_ascii_lowercase().contains("configmap")),
        _ => None,
    }) == Some(true);
    let score = |known: &'static Known| {
        let (shared, all) = (known.shared_fields(object), known.set.members.len());
        let is_enough = match known.name {
            "ConfigMapKeySelector" => shared == all && is_about_config_maps,
            "SecretKeySelector" => shared == all && !is_about_config_maps,
            "LocalObjectReference" => object.topology.map_type == Some(MapType::Atomic),
            "ResourceRequirements" => shared >= 2,
            _ => shared == all || all > 3 && 3 * shared >= 2 * all,
        };
        let has_like_parts = || {
            object.members.iter().all(|(name, member)| {
                known.inside(name).is_none_or(|inner| inner.is_like(core(&member.set)))
            })
        };
        let foreign = object.members.len() - shared;
        (is_enough && 10 * foreign <= shared && shared > 0 && has_like_parts())
            .then_some((all - shared, known))
    };
    let scored = DISTINCT.split(' ').filter_map(|name| score(TYPES.get(name)?));
    scored.min_by_key(|(lacking, _)| *lacking).map(|(_, known)| known)
}

/// The type of k8s-openapi that holds every value of the node, with keys for what else the schema says.
pub(super) fn foreign(Node { set, known, is_part, .. }: Node<'_>) -> Option<Value> {
    let is_quantity = set.limits.patterns.iter().any(|pattern| quantity::is_pattern(pattern));
    let name = match set.types.non_null() {
        _ if is_part => return None,
        Types::INT_OR_STRING if is_quantity => "Quantity",
        Types::INT_OR_STRING => "IntOrString",
        _ if set.members.is_empty() => return None,
        _ => known?.name,
    };
    let known = TYPES.get(name).filter(|known| known.module != "-")?;
    let mut keys = differences(&known.set, set)?;
    // k8s-openapi's descriptions could make a CRD too large that has none.
    let is_described = |member: &crate::meaning::Member| member.set.docs.description.is_some();
    if !set.members.is_empty()
        && set.docs.description.is_none()
        && !set.members.values().any(is_described)
    {
        keys.insert(0, Key::Is("max_desc_len", "0".to_owned()));
    }
    Some(Value { keys, ..Value::of(Ty::Kubernetes { module: known.module, name: known.name }) })
}

/// The keys that make `own` say what `wanted` does, its default aside. `None` if no keys can.
fn differences(own: &ValueSet, wanted: &ValueSet) -> Option<Vec<Key>> {
    let is_bare = wanted.members.is_empty() && wanted.values.is_none() && !wanted.has_junctors();
    if own.is_free_form() {
        return is_bare.then(Vec::new);
    }
    let definition = Known::named_by(own).map_or(own, |known| &known.set);
    let fits = own.types.non_null() == wanted.types.non_null()
        && !wanted.has_junctors()
        && !wanted.keeps_unknown
        && !wanted.is_embedded
        && !keys::has_further_limits(&wanted.limits)
        && wanted.values.is_some() == own.values.is_some();
    fits.then_some(())?;
    let mut keys = limit_keys(&definition.limits, wanted)?;
    keys.extend(topology_keys(own, wanted));
    keys.extend(wanted.rules.iter().map(|rule| keys::rule(&rule.rule)));
    for step in [Step::Items, Step::Values] {
        if let Some((own, wanted)) = own.child(&step).zip(wanted.child(&step)) {
            (!wanted.is_nullable() && wanted.default.is_none()).then_some(())?;
            keys.extend(Key::below(&step, differences(own, wanted)?)?);
        }
    }
    let lacks = |(name, member): (&String, &crate::meaning::Member)| {
        member.is_required() && !wanted.members.contains_key(name)
    };
    (!definition.members.iter().any(lacks)).then_some(())?;
    for (name, member) in &wanted.members {
        let own = definition.members.get(name)?;
        let mut inner = differences(&own.set, &member.set)?;
        match (own.is_required(), member.is_required()) {
            (false, true) => inner.push(Key::flag("required")),
            // k8s-openapi would write a field back that the object did not have.
            (true, false) => {
                inner.push(member.set.default.as_ref().map(|_| Key::flag("optional"))?)
            }
            _ => {}
        }
        if member.set.is_nullable() && !own.set.is_nullable() {
            return None;
        }
        match &member.set.default {
            wanted if *wanted == own.set.default => {}
            Some(default) => inner.push(Key::Is("default", keys::expression(&default.value))),
            None if member.is_required() => {}
            None => inner.push(Key::flag("no_default")),
        }
        keys.extend(Key::below(&Step::Property(name.clone()), inner)?);
    }
    Some(keys)
}

fn limit_keys(own: &Limits, wanted: &ValueSet) -> Option<Vec<Key>> {
    let mut limits = wanted.limits.clone();
    // Any spelling of a quantity is as good as ours.
    for pattern in limits.patterns.iter_mut().filter(|pattern| quantity::is_pattern(pattern)) {
        quantity::PATTERN.clone_into(pattern);
    }
    let is_within = |own: Count, wanted: Count| {
        own.min <= wanted.min
            && own.max.is_none_or(|most| wanted.max.is_some_and(|max| max <= most))
    };
    let (_, range) = keys::integer_type(&limits);
    let (_, own_range) = keys::integer_type(own);
    let is_wider = own.width == Some(Width::Int32)
        && (range
            .minimum
            .zip(own_range.minimum)
            .is_some_and(|(a, b)| a.value.compare(b.value).is_lt())
            || range
                .maximum
                .zip(own_range.maximum)
                .is_some_and(|(a, b)| a.value.compare(b.value).is_gt()));
    let fits = !is_wider
        && own.formats.iter().all(|format| limits.formats.contains(format))
        && own.patterns.iter().all(|pattern| limits.patterns.contains(pattern))
        && (own.allowed.is_none() || own.allowed == limits.allowed)
        && own.minimum.is_none_or(|_| own.minimum == limits.minimum)
        && is_within(own.length, limits.length);
    fits.then_some(())?;
    let already = Limits {
        minimum: own.minimum.or(own_range.minimum),
        maximum: own_range.maximum,
        ..own.clone()
    };
    keys::limits(&limits, wanted.types, &already)
}

fn topology_keys(own: &ValueSet, wanted: &ValueSet) -> Vec<Key> {
    let spelt_out = |set: &ValueSet| {
        let mut bare = ValueSet { topology: set.topology.clone(), ..ValueSet::default() };
        if set.types.is_only(Types::LIST) {
            bare.topology.list_type.get_or_insert(ListType::Atomic);
        } else if set.types.is_only(Types::OBJECT) {
            bare.topology.map_type.get_or_insert(MapType::Granular);
        }
        bare
    };
    let (own, wanted) = (spelt_out(own), spelt_out(wanted));
    if own.topology == wanted.topology { vec![] } else { keys::topology(&wanted) }
}

#[cfg(all(test, feature = "k8s-openapi"))]
#[path = "kubernetes_table.rs"]
mod table;
