use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema)]
#[crd(group = "example", version = "V1", kind = "Cron Tab", plural = "cron_tabs")]
#[crd(scope = "Global", short_name = "CT")]
struct BadNames {}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com")]
struct NoVersionSpec {}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct Spec {}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct GenericSpec<T>(T);

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1")]
struct UnitSpec;

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", root, optional_spec)]
#[crd(status = BadNames, status_subresource)]
struct TwiceSpec {}

fn main() {}
