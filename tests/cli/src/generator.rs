//! A user's generator. `BUNDLE` chooses its resources.

// The fields are here for their schemas.
#![allow(dead_code)]

use std::process::ExitCode;

use crd_schema::{Bundle, CustomResourceSchema};

/// Lights a room, named like `{{ room }}`.
#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct LampSpec {
    #[crd(maximum = 100)]
    watts: i32,
    shade: Shade,
}

#[derive(CustomResourceSchema)]
struct Shade {
    colour: String,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct FanSpec {
    blades: i32,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", rule = "self.absent > 0")]
struct BrokenSpec {
    present: i32,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct SelectableSpec {
    #[crd(selectable_field)]
    room: String,
}

fn main() -> ExitCode {
    let lamps = Bundle::new().resource::<LampSpec>();
    match std::env::var("BUNDLE").as_deref() {
        Ok("two") => lamps.resource::<FanSpec>(),
        Ok("broken") => lamps.resource::<BrokenSpec>(),
        Ok("newer") => lamps.resource::<SelectableSpec>(),
        Ok("empty") => Bundle::new(),
        _ => lamps,
    }
    .run()
}
