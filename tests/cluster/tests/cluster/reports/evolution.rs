//! The diff of real releases.

use std::fs;

use cluster_tests::corpus;
use crd_schema::{Diff, Impact, read_crds};

/// The counts agree with a key-by-key comparison of each pair of files.
#[test]
#[cfg_attr(not(corpus), ignore = "CRD_CORPUS is not set")]
fn corpus_releases_break_in_these_ways() {
    for (release, expected) in [
        ("cert-manager-certificates", "2 default-changed"),
        ("flux-gitrepositories", "2 field-required, 1 version-removed"),
        ("gateway-api-gateways", "1 rule-tightened"),
        ("gateway-api-referencegrants", "1 field-required, 1 version-removed"),
        ("keda-scaledobjects", "1 rule-tightened, 12 tightened"),
        (
            "prometheus-operator-servicemonitors",
            "1 field-required, 1 status-subresource, 10 tightened",
        ),
    ] {
        let folder = corpus().join("releases").join(release);
        let [old, new] = ["old.yaml", "new.yaml"]
            .map(|file| read_crds(fs::read(folder.join(file)).unwrap()).unwrap());
        assert!(Diff::between(&new, &new).changes().is_empty(), "{release}");

        let diff = Diff::between(&old, &new);
        let breaking = diff.changes().chunk_by(|a, b| a.code() == b.code());
        let breaking = breaking.filter(|alike| alike[0].impact() == Impact::Breaking);
        let counts: Vec<_> =
            breaking.map(|alike| format!("{} {}", alike.len(), alike[0].code())).collect();
        assert_eq!(counts.join(", "), expected, "{diff}");
        assert!(diff.to_string().lines().count() < 100, "{diff}");
    }
}
