//! A resource with defaults, collections, a constrained newtype and a one-of group.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;

use crd_schema::CustomResourceSchema;
use serde::{Deserialize, Serialize};

/// Copies volumes to a [`StorageLocation`](super::storage_location) on a schedule.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[crd(group = "example.com", version = "v1", status = BackupStatus)]
#[crd(exactly_one_of(volumes, selector))]
pub struct BackupSpec {
    /// When to run, in the five fields of cron.
    #[crd(pattern = r"^\S+( \S+){4}$", example = "0 3 * * *", print_column = "Schedule")]
    pub schedule: String,

    /// The StorageLocation to copy to.
    pub location: Name,

    /// The volumes to copy, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(min_items = 1)]
    pub volumes: Option<BTreeSet<Name>>,

    /// The volumes to copy, by their labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(values(max_length = 63))]
    pub selector: Option<BTreeMap<String, String>>,

    /// How the copies are compressed.
    #[serde(default)]
    pub compression: Compression,

    /// How many copies to keep.
    #[crd(default = 7, maximum = 365)]
    pub keep: NonZeroU16,
}

/// The name of another object.
#[derive(CustomResourceSchema, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[crd(max_length = 63, pattern = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$")]
pub struct Name(pub String);

#[derive(CustomResourceSchema, Serialize, Deserialize, Default)]
pub enum Compression {
    /// For data that is compressed already.
    Off,
    /// Little CPU, and about half the size.
    #[default]
    Fast,
    /// The smallest copies.
    Best,
}

/// The result of the latest run.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackupStatus {
    /// The size of the copy.
    #[crd(print_column = "Bytes")]
    pub size_bytes: u64,

    /// When the copy was complete.
    #[crd(format = "date-time", print_column = "Finished")]
    pub finished_at: String,
}
