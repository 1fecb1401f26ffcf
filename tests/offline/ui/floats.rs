use std::collections::BTreeMap;

use crd_schema::CustomResourceSchema;

type Ratio = f64;

#[derive(CustomResourceSchema)]
struct Range<T> {
    low: T,
    precision: f32,
}

#[derive(CustomResourceSchema)]
struct Gated {
    plain: f64,
    aliased: Ratio,
    nested: Option<Vec<BTreeMap<String, Box<f32>>>>,
    generic: Range<f64>,
    #[crd(allow_dangerous_types)]
    allowed: Range<Ratio>,
}

#[derive(CustomResourceSchema)]
struct Newtype(f32);

#[derive(CustomResourceSchema)]
enum InVariants {
    Fields { weight: f64 },
    Content(f64),
    #[crd(allow_dangerous_types)]
    Allowed(f64),
}

#[derive(CustomResourceSchema)]
#[crd(allow_dangerous_types)]
struct ConsentDoesNotReachIn {
    inner: Newtype,
    #[crd(allow_dangerous_types)]
    count: u8,
}

fn main() {}

mod shadowed {
    type String = f64;

    #[derive(crd_schema::CustomResourceSchema)]
    struct Disguised {
        count: u8,
        name: Option<String>,
    }
}
