//! The `kube` feature and the example operator, on a real API server.

mod bridge;
mod declaration;
mod duration;
mod import;
mod operator;
mod public_api;
#[path = "../../../import/round_trip.rs"]
mod round_trip;
#[path = "../../../adoption/site.rs"]
mod site;
mod upgrade;
