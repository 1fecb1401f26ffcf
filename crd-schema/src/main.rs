//! Checks, compares and documents Kubernetes CRDs, without a cluster.

fn main() -> std::process::ExitCode {
    crd_schema::run_program()
}
