//! What only a real API server can tell.

mod files;
mod harness;
