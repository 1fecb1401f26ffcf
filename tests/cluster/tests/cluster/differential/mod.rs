//! Seeded generators whose cases are judged twice: by the library, and by the server.
//!
//! A run is short and always the same, unless `DIFFERENTIAL_SEED` and `DIFFERENTIAL_COUNT` say otherwise.

mod crds;
mod objects;
mod patterns;
mod rules;

use cluster_tests::{Reply, cluster};
use crd_schema::{Diagnostic, Release, Severity};
use fastrand::Rng;

const SHOWN_DISAGREEMENTS: usize = 12;

/// The release of the server under test.
pub fn target() -> Release {
    Release::v1(cluster().minor())
}

/// `Err` holds the reasons for a refusal.
pub type Verdict = Result<(), String>;

pub fn our_verdict(findings: &[Diagnostic]) -> Verdict {
    let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error);
    let errors: Vec<_> = errors.map(Diagnostic::to_string).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
}

pub fn server_verdict(reply: &Reply) -> Verdict {
    if reply.is_ok() { Ok(()) } else { Err(format!("{}: {}", reply.status, reply.message())) }
}

/// One generated input, and what each side made of it.
pub struct Case {
    /// Enough to see what the input was.
    pub input: String,
    pub ours: Verdict,
    pub server: Verdict,
}

/// Judges `short_count` cases, or `DIFFERENTIAL_COUNT`. Panics on any disagreement, and unless the
/// server accepted a quarter and refused a quarter.
#[track_caller]
pub fn run(name: &str, short_count: u64, mut next_case: impl FnMut(&mut Rng) -> Case) {
    let seed = setting("DIFFERENTIAL_SEED").unwrap_or(1);
    let count = setting("DIFFERENTIAL_COUNT").unwrap_or(short_count);
    let mut seeds = Rng::with_seed(seed);
    let mut accepted = 0;
    let mut disagreements = Vec::new();
    for number in 0..count {
        let Case { input, ours, server } = next_case(&mut seeds.fork());
        accepted += u64::from(server.is_ok());
        if ours.is_ok() != server.is_ok() {
            let [ours, server] = [ours, server].map(|it| it.err().unwrap_or("accepted".into()));
            disagreements.push(format!("case {number}: {input}\nours: {ours}\nserver: {server}"));
        }
    }
    let (refused, differing) = (count - accepted, disagreements.len());
    let summary = format!(
        "{name} on {}, seed {seed}: {accepted} accepted, {refused} refused, {differing} disagreements",
        target()
    );
    println!("{summary}");
    disagreements.truncate(SHOWN_DISAGREEMENTS);
    assert!(differing == 0, "{summary}\n\n{}", disagreements.join("\n\n"));
    assert!(count > 0 && accepted.min(refused) * 4 >= count, "too one-sided: {summary}");
}

fn setting(name: &str) -> Option<u64> {
    let value = std::env::var(name).ok()?;
    Some(value.parse().unwrap_or_else(|_| panic!("{name} is not a number: {value}")))
}

/// One of `choices`, which must not be empty.
pub fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.usize(..choices.len())]
}
