//! The `kube` feature and the example operator, on a real API server.

mod bridge;
mod declaration;
mod duration;
mod operator;
mod public_api;
#[path = "../../../adoption/site.rs"]
mod site;
mod upgrade;
