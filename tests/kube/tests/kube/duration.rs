//! The server and `kube::core::Duration` agree on what a duration is.

use cluster_tests::{Resource, cluster};
use crd_schema::{CustomResourceSchema, crd_for};
use kube::core::Duration;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "duration.kube.example.com", version = "v1")]
struct TimerSpec {
    after: Duration,
}

/// Whether the server admits the text. If it does, kube has to read it.
fn admits(timers: &Resource, text: &str) -> bool {
    let reply = timers.try_spec(json!({ "after": text }));
    assert!(reply.is_ok() || reply.status == 422, "{text:?}: {}", reply.message());
    assert!(!reply.is_ok() || text.parse::<Duration>().is_ok(), "kube cannot read {text:?}");
    reply.is_ok()
}

#[test]
fn the_server_keeps_what_kube_writes_and_admits_only_what_it_reads() {
    let timers = cluster().install(&crd_for::<TimerSpec>().unwrap());
    let mut random = fastrand::Rng::with_seed(5);

    let edges = [(0, 0), (0, 1), (0, 1_500), (0, 999_999_999), (10_u64.pow(19) - 1, 999_999_999)];
    let drawn = (1..64).map(|shift| (random.u64(..) >> shift, random.u32(..1_000_000_000)));
    for (seconds, nanos) in edges.into_iter().chain(drawn) {
        let written = Duration::from(std::time::Duration::new(seconds, nanos)).to_string();
        assert!(admits(&timers, &written) && admits(&timers, &format!("-{written}")), "{written}");
    }

    let longest = "99999999999999h".repeat(4);
    for text in ["0", "+5s", "1h30m", ".5h", "1.s", "3us", "3\u{3bc}s", "1s1h", &longest] {
        assert!(admits(&timers, text), "{text}");
    }
    let overflows = ["9999999999999999h", "18446744073709551616s", &"99999999999999h".repeat(60)];
    for text in ["", "5", "1d", "1 day", "PT1S", "1h-5m", ".s", "1s\n"].iter().chain(&overflows) {
        assert!(!admits(&timers, text), "{text}");
    }

    let pieces = ["1", "0", "99999", ".", "-", "h", "m", "s", "ns", "µs", "e", "2h", "7s"];
    let mut admitted = 0;
    for _ in 0..300 {
        let text: String =
            (0..random.usize(1..6)).map(|_| random.choice(pieces).unwrap()).collect();
        admitted += usize::from(admits(&timers, &text));
    }
    assert!(admitted > 10, "only {admitted} texts tested the reader");
}

#[test]
fn an_immutable_duration_may_be_written_back() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(group = "duration.kube.example.com", version = "v1")]
    struct ClockSpec {
        #[crd(immutable)]
        every: Option<Duration>,
    }
    let clocks = cluster().install(&crd_for::<ClockSpec>().unwrap());
    for (name, text) in [("a", "1h30m"), ("b", "1500us"), ("c", ".5h"), ("d", "-0.1s")] {
        let stored = clocks.create(name, json!({"spec": {"every": text}})).accepted();
        let read: ClockSpec = serde_json::from_value(stored["spec"].clone()).unwrap();
        clocks.merge(name, json!({ "spec": read })).accepted();
        clocks.merge(name, json!({"spec": {"every": "1h"}})).refused_with("every is immutable");
    }
}
