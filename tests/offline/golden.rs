//! The example's output, byte for byte. To renew the file:
//! `cargo run --example gen-crds > examples/gen-crds/crds.yaml`.

#[path = "../../examples/gen-crds/api/mod.rs"]
mod api;

#[test]
fn the_example_prints_its_golden_file() {
    let golden = include_str!("../../examples/gen-crds/crds.yaml").replace("\r\n", "\n");
    assert_eq!(api::bundle().to_yaml().unwrap(), golden);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "its rules are unchecked, which is a warning")]
fn the_example_has_no_warning() {
    assert!(api::bundle().build().unwrap().iter().all(|crd| crd.warnings().is_empty()));
}
