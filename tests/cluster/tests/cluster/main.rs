//! What only a real API server can tell.

#[cfg(feature = "catalogue")]
mod catalogue;
mod differential;
mod example;
mod files;
mod harness;
mod helm;
#[cfg(feature = "kubernetes")]
mod kubernetes;
mod markers;
mod numbers;
mod program;
mod reports;
mod resources;
mod size;
mod text;
