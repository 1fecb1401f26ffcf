//! What someone who knows kubebuilder writes first.

use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", path = "pools", storageversion, served = false)]
#[crd(subresource = "status", short_name = ["a", "b"])]
#[crd(print_column(name = "Size", json_path = "{.spec.size}"))]
struct PoolSpec {
    /// +1 for each worker.
    /// +kubebuilder:validation:Minimum=1
    /// +optional
    /// `+required` is text, and so is:
    /// ```text
    /// +required
    /// ```
    #[crd(minimum = 0, exclusive_minimum = true)]
    size: u8,
    #[crd(x_validation = "true", rule(rule = "true"), rule("true"), message = "no")]
    ruled: u8,
    #[crd(default = {}, struct_type = "atomic", type = "object")]
    source: Source,
    #[crd(items(allow_dangerous_types))]
    weights: Vec<f64>,
}

#[derive(CustomResourceSchema)]
struct Source {}

fn main() {}
