//! The harness reaches the server that it started, by both routes.

use cluster_tests::cluster;

#[test]
fn kubectl_and_the_client_see_the_same_server() {
    let by_kubectl = cluster().run("kubectl", &["get", "namespace/default", "-o=json"], "").clean();
    let by_kubectl: serde_json::Value = serde_json::from_str(&by_kubectl).unwrap();
    let by_client = cluster().get("/api/v1/namespaces/default").accepted();
    assert_eq!(by_kubectl["metadata"]["uid"], by_client["metadata"]["uid"]);
    assert!(cluster().minor() >= 30);
}
