//! A real etcd and kube-apiserver on loopback, for tests.
//!
//! All tests of a process share one server, so each uses an API group of its own.

#![cfg(feature = "server")]

mod api;
mod server;
mod tools;
mod webhook;

pub use api::{Reply, Resource};
pub use server::{Cluster, cluster};
pub use tools::{Run, corpus};
