use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema)]
#[crd(required)]
struct Keys {
    #[crd(minimun = 1, max_len = 2, regex = "a", zzz)]
    unknown: u8,
    #[crd(maximum = 1)]
    #[crd(maximum = 2)]
    repeated: u8,
    #[crd(minimum = "1", maximum, required = true, multiple_of = 2 default = 4)]
    malformed: u8,
    #[crd(group = "example.com", list_type = "unique", items(immutable))]
    misplaced: Vec<u8>,
    #[crd(rule(message = "no expression"), rule(exrp = "true"))]
    arguments: u8,
    #[crd(required, optional, default = 1, no_default)]
    contradictory: Option<u8>,
    #[serde(skip)]
    #[crd(minimum = 1)]
    skipped: u8,
}

// The impl is still there, so a holder has no error of its own.
#[derive(CustomResourceSchema)]
struct Holder {
    keys: Keys,
}

fn main() {}
