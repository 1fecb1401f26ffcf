use crd_schema::CustomResourceSchema;
use serde::{Deserialize, Serialize};

#[derive(CustomResourceSchema)]
#[serde_with::serde_as]
#[derive(Serialize, Deserialize)]
struct Above {
    #[serde_as(as = "serde_with::DisplayFromStr")]
    count: u8,
}

#[serde_with::serde_as]
#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Below {
    #[serde_as(as = "serde_with::DisplayFromStr")]
    count: u8,
}

fn main() {}
