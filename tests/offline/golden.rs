//! The example's output, byte for byte. To renew the file:
//! `cargo run --example gen-crds > examples/gen-crds/crds.yaml`.

#[path = "../../examples/gen-crds/api/mod.rs"]
mod api;

#[test]
fn the_example_prints_its_golden_file() {
    let golden = include_str!("../../examples/gen-crds/crds.yaml").replace("\r\n", "\n");
    assert_eq!(api::bundle().to_yaml().unwrap(), golden);
    assert!(api::bundle().build().unwrap().iter().all(|crd| crd.warnings().is_empty()));
}
