use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema)]
struct Condition {
    r#type: String,
    reason: Option<String>,
    causes: Vec<String>,
}

#[derive(CustomResourceSchema)]
#[serde(rename_all = "camelCase")]
struct Status {
    ready_replicas: i32,
    conditions: Vec<Condition>,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", status = Status)]
#[crd(scale(spec_path = ".spec.image", status_path = ".status.readyReplicas"))]
#[crd(print_column(name = "A", json_path = ".status.ready_replicas"))]
#[crd(print_column(name = "B", json_path = ".status.conditions[?(@.kind==\"Ready\")].reason"))]
#[crd(print_column(name = "C", json_path = ".status.conditions.reason"))]
#[crd(print_column(name = "D", json_path = ".spec.image", type = "integer"))]
#[crd(print_column(name = "E", json_path = ".image"))]
#[crd(selectable_field = ".status.conditions")]
struct PathsSpec {
    image: String,
}

#[derive(CustomResourceSchema)]
#[crd(exactly_one_of(optional, scalar), at_most_one_of(optional, missng))]
struct Keys {
    #[crd(list_map_key = "name")]
    missing: Option<Vec<Condition>>,
    #[crd(list_map_key = "reason")]
    optional: Option<Vec<Condition>>,
    #[crd(list_map_key = "causes")]
    scalar: Vec<Condition>,
    #[crd(list_type = "map")]
    none: Vec<Condition>,
}

fn main() {}
