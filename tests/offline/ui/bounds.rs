use crd_schema::CustomResourceSchema;

const HALF: f64 = 0.5;

#[derive(CustomResourceSchema)]
#[crd(maximum = 100)]
struct Percent(u8);

#[derive(CustomResourceSchema)]
struct Bounds {
    #[crd(minimum = -1, maximum = 256, default = 300)]
    outside: u8,
    #[crd(minimum = HALF, multiple_of = 1.5)]
    fraction: i32,
    #[crd(minimum = 5, maximum = 1)]
    crossed: i32,
    #[crd(exclusive_minimum = 1, exclusive_maximum = 2)]
    no_integer_between: i32,
    #[crd(minimum = 101)]
    against_its_type: Percent,
    #[crd(minimum = u64::MAX)]
    unstorable: u64,
    #[crd(multiple_of = 0)]
    zero: i32,
    #[crd(min_length = 3, max_length = 2)]
    lengths: String,
    #[crd(max_items = -1)]
    negative: Vec<u8>,
    #[crd(allow_dangerous_types, minimum = f32::NAN, maximum = 1e39)]
    floats: f32,
}

fn main() {}
