use std::collections::BTreeMap;

use crd_schema::CustomResourceSchema;

struct Foreign;

// One field without a schema hides none of the other mistakes.
#[derive(CustomResourceSchema)]
struct Types {
    foreign: Vec<Foreign>,
    wide: Option<u128>,
    children: Vec<Types>,
    next: Option<Box<Self>>,
    pair: (String, u8),
    keyed: BTreeMap<Vec<u8>, u8>,
    #[crd(minimum = 256)]
    small: u8,
}

#[derive(CustomResourceSchema)]
struct Mixed(u8, u16);

#[derive(CustomResourceSchema)]
enum Empty {}

#[derive(CustomResourceSchema)]
union Overlay {
    a: u8,
}

fn main() {}
