//! The `kube` feature and the example operator, on a real API server.

mod bridge;
mod declaration;
mod duration;
mod import;
#[path = "../../../../examples/operator/src/notice.rs"]
mod notice;
#[path = "../../../../examples/operator/src/old_notice.rs"]
mod old_notice;
mod operator;
mod public_api;
#[path = "../../../import/round_trip.rs"]
mod round_trip;
#[path = "../../../adoption/site.rs"]
mod site;
mod upgrade;
