use std::collections::BTreeMap;

use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema)]
struct Inner {
    name: String,
    ports: Vec<u16>,
}

#[derive(CustomResourceSchema)]
struct Misfits {
    #[crd(pattern = "^a", max_length = 3)]
    list: Vec<String>,
    #[crd(maximum = 9)]
    map: BTreeMap<String, u8>,
    #[crd(minimum = 1, int_or_string, optional, nullable)]
    text: String,
    #[crd(format = "int32", default = "one")]
    number: i32,
    #[crd(items(min_length = 1))]
    nested: Vec<u8>,
    #[crd(at("nmae", max_length = 1), at("ports[*]", pattern = "a"), values(minimum = 1))]
    inner: Inner,
}

#[derive(CustomResourceSchema)]
struct Short<T> {
    #[crd(max_length = 8)]
    value: T,
}

#[derive(CustomResourceSchema)]
struct Holder {
    fits: Short<String>,
    does_not: Short<bool>,
}

fn main() {}

mod shadowed {
    type String = bool;

    #[derive(crd_schema::CustomResourceSchema)]
    struct Disguised {
        #[crd(max_length = 8)]
        name: String,
    }
}
