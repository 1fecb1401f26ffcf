//! Kubernetes' own types.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{ContainerPort, Secret};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, MicroTime, ObjectMeta, Time};
use k8s_openapi::apimachinery::pkg::runtime::RawExtension;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use k8s_openapi::jiff::Timestamp;
use schemars::JsonSchema;

use super::catalogue::compositions::Holding;
use super::catalogue::random::{Random, any, one_of};
use super::catalogue::{Entry, Shelf};

types! {
    struct Conditions { #[crd(max_items = 1)] conditions: Vec<Condition> = |rng| Vec::from_iter(any::<Option<_>>(rng)) }
    #[derive(JsonSchema)]
    struct Holder { size: Quantity, port: Option<IntOrString>, raw: RawExtension, at: Option<Time> }
}

fn moment(rng: &mut Rng) -> Timestamp {
    Timestamp::from_second(rng.i64(-62_000_000_000..253_402_207_200)).unwrap()
}

fn unique(rng: &mut Rng) -> Option<Vec<String>> {
    any::<Option<BTreeSet<String>>>(rng).map(Vec::from_iter)
}

random! {
    [] Quantity => |rng| Self(one_of(rng, &["0", "500m", "1.5Gi", "-2e3", ".5", "+7.k"]).into());
    [] IntOrString => |rng| if rng.bool() { Self::Int(any(rng)) } else { Self::String(any(rng)) };
    [] RawExtension => |rng| Self(any(rng));
    [] ByteString => |rng| Self((0..rng.u8(..8)).map(|_| rng.u8(..)).collect());
    [] Time => |rng| Self(moment(rng));
    [] MicroTime => |rng| Self(Timestamp::from_microsecond(rng.i64(0..1 << 57)).unwrap());
    [] ObjectMeta => |rng| Self {
        name: any(rng),
        namespace: any(rng),
        labels: any(rng),
        annotations: any(rng),
        finalizers: unique(rng),
        creation_timestamp: any(rng),
        generation: any(rng),
        ..Self::default()
    };
    [] ContainerPort => |rng| Self { container_port: any(rng), host_port: any(rng), ..Self::default() };
    [] Secret => |rng| Self { data: any(rng), metadata: any(rng), ..Self::default() };
    [] Condition => |rng| Self {
        type_: one_of(rng, &["Ready", "example.com/Synced"]).into(),
        status: one_of(rng, &["True", "False", "Unknown"]).into(),
        reason: "AsExpected".into(),
        message: any(rng),
        last_transition_time: any(rng),
        observed_generation: any::<Option<u32>>(rng).map(i64::from),
    };
}

pub fn shelves() -> Vec<Shelf> {
    vec![shelf!(EmbeddedSpec {
        k8s_quantity: Quantity,
        k8s_quantities: BTreeMap<String, Quantity>,
        k8s_int_or_string: IntOrString,
        k8s_raw_extension: RawExtension,
        k8s_byte_string: ByteString,
        k8s_time: Time,
        k8s_micro_time: Option<MicroTime>,
        k8s_object_meta: ObjectMeta,
        k8s_container_port: ContainerPort,
        k8s_secret: Secret,
        k8s_condition: Condition,
        k8s_conditions: Holding<Conditions>,
        #[crd(max_items = 4)] k8s_few_times: BTreeSet<Time>,
        #[crd(max_items = 4)] k8s_few_quantities: Vec<Quantity>,
        #[crd(max_properties = 4)] k8s_few_named_quantities: BTreeMap<String, Quantity>,
        #[crd(schemars)] bridged_kubernetes: Holder,
    })]
}
