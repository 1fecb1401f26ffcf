//! What only a real API server can tell.

mod differential;
mod files;
mod harness;
mod program;
mod reports;
mod size;
