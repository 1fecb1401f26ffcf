//! `None` on a scale path and in a column.

use cluster_tests::cluster;
use serde_json::json;

#[test]
fn none_on_a_scale_path_is_dropped() {
    types! { struct PoolStatus { replicas: Option<i32>, selector: Option<String> } }
    let (pools, warnings) = installed!(Pool (
        status = PoolStatus,
        scale(spec_path = ".spec.replicas", status_path = ".status.replicas", selector_path = ".status.selector")
    ) { replicas: Option<i32> });
    assert_eq!(
        warnings,
        ["spec.replicas", "status.replicas", "status.selector"]
            .map(|at| format!("path-to-null {at}"))
    );
    let mut pool = pools.create("a", json!({"spec": {"replicas": null}})).accepted();
    pool["status"] = json!({"replicas": null, "selector": null});
    pools.replace("a/status", &pool).accepted();
    // What the warnings foretell.
    assert_eq!(pools.get("a/scale").status, 500);
    pools.apply("b", "test", json!({"spec": {"replicas": null}})).refused_with("spec.replicas");
}

#[test]
fn columns_show_a_time_that_lies_ahead_and_warn_of_null() {
    let (tickets, warnings) = installed!(Ticket {
        #[crd(print_column = "Owner")] owner: Option<String>,
        #[crd(print_column = "Team")] #[serde(skip_serializing_if = "Option::is_none")] team: Option<String>,
        #[crd(print_column = "Seats")] seats: Option<u8>,
        #[crd(print_column = "Expires", format = "date-time")] expires: String,
    });
    assert_eq!(warnings, ["path-to-null spec.versions[0].additionalPrinterColumns[0].jsonPath"]);
    tickets
        .create(
            "a",
            json!({"spec": {"owner": null, "seats": null, "expires": "2999-01-31T09:30:00Z"}}),
        )
        .accepted();
    let table = cluster().run("kubectl", &["get", "tickets.second.example.com"], "").clean();
    assert!(table.contains("2999-01-31T09:30:00Z") && table.matches('<').count() == 1, "{table}");
}
