//! The trait for k8s-openapi's types.

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::apimachinery::pkg::{api, runtime, util};

use crate::shape::standard::shapes;
use crate::shape::{Kind, describe};

shapes! {
    [] k8s_openapi::ByteString => Kind::Limited(crate::shape::library::others::BYTES, &[]);
    [] api::resource::Quantity => Kind::Limited(super::QUANTITY, &[]);
    [] util::intstr::IntOrString => Kind::Limited(super::INT_OR_STRING, &[]);
    [] runtime::RawExtension => Kind::Any;
    [] meta::Condition => Kind::Limited(super::CONDITION, &[]);
    [] meta::FieldsV1 => Kind::Any;
    [] meta::MicroTime => Kind::Limited(super::MICRO_TIME, &[]);
    [] meta::Time => Kind::Limited(super::TIME, &[]);
}

/// The rest go through the bridge, so that they have the fields of the version that was picked.
macro_rules! structs {
    ($($($module:ident)::+ { $($name:ident)+ })+) => {
        $(const _: () = {
            use k8s_openapi::$($module)::+ as module;
            shapes! { $([] module::$name => Kind::Bridged(describe::<module::$name>);)+ }
        };)+
    };
}
include!("structs.rs");
