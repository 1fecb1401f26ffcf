//! All that generated code touches. It is no public API: it changes with the derive, whose
//! version is pinned to this crate's.

pub use core::default::Default;
pub use core::option::Option::{None, Some};
pub use core::primitive::{f64, i128, str};

pub use crate::model::{ColumnType, ListType, MapType, Number, PrintColumnArgs, Reason, Scope};
pub use crate::shape::compile_errors::{
    at_of, check_consent, check_field, check_field_with, check_fields, check_group_member,
    check_marker, check_marker_among, check_setting, check_type, items_of, values_of,
};
pub use crate::shape::{
    ANY, Body, Bridged, CustomResourceSchema, ExternalDocsArgs, Fact, Field, Kind, Literal, Marker,
    NO_FACTS, NO_MARKERS, Named, NotOption, NotSerde, OptionLookAlike, Probe, Probed, Role,
    RuleArgs, SKIPPABLE, ScaleArgs, Setting, Shape, Tagging, UNKNOWN, Variant, Writable, always,
    left_out_if, number, omitted, write, write_default, write_with,
};
