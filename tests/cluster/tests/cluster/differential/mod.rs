//! Seeded generators whose cases are judged twice: by the library, and by the server.
//!
//! A run is short and always the same, unless `DIFFERENTIAL_SEED` and `DIFFERENTIAL_COUNT` say otherwise.

mod crds;
mod objects;
mod patterns;
mod place;
mod rules;
mod verdict;
mod yaml;

use cluster_tests::cluster;
use crd_schema::{Crd, Diagnostic, Release, Severity};
use fastrand::Rng;
pub use place::Places;
pub use verdict::{Refusal, Verdict, our_verdict, server_verdict};

const SHOWN_DISAGREEMENTS: usize = 12;

/// The release of the server under test.
pub fn target() -> Release {
    Release::v1(cluster().minor())
}

/// What `check` finds on the server's release. If the CRD installs there, each code with which a
/// later release refuses it must be among the warnings.
pub fn check_with_foresight(crd: &Crd) -> Vec<Diagnostic> {
    const NEWEST_MINOR: u16 = 37;
    let is_error = |finding: &Diagnostic| finding.severity() == Severity::Error;
    let found = crd.check(target());
    if !found.iter().any(is_error) {
        for later in (cluster().minor() + 1..=NEWEST_MINOR).map(Release::v1) {
            for error in crd.check(later).into_iter().filter(is_error) {
                let is_foreseen = found.iter().any(|warning| warning.code() == error.code());
                assert!(is_foreseen, "only {later} tells of {error}\nin {}", crd.to_json());
            }
        }
    }
    found
}

/// The name of a run that also starts from public CRDs, if they are given.
pub fn and_corpus(name: &str) -> String {
    format!("{name} {} the corpus", if cfg!(corpus) { "with" } else { "without" })
}

/// One generated input, and what each side made of it.
pub struct Case {
    /// Enough to see what the input was.
    pub input: String,
    pub ours: Verdict,
    pub server: Verdict,
    pub places: Places,
}

/// Tries `short_count` cases, or `DIFFERENTIAL_COUNT`. Panics on any disagreement about a verdict
/// or a place, and unless the server accepted a quarter and refused a quarter.
#[track_caller]
pub fn run(name: &str, short_count: u64, mut next_case: impl FnMut(&mut Rng) -> Case) {
    let seed = setting("DIFFERENTIAL_SEED").unwrap_or(1);
    let count = setting("DIFFERENTIAL_COUNT").unwrap_or(short_count);
    let mut seeds = Rng::with_seed(seed);
    let (mut accepted, mut placed) = (0, 0);
    let mut disagreements = Vec::new();
    for number in 0..count {
        let Case { input, ours, server, places } = next_case(&mut seeds.fork());
        accepted += u64::from(server.is_ok());
        let agree = match (&ours, &server) {
            (Err(ours), Err(server)) => {
                let agree = places.agree(&ours.places, &server.places);
                placed += u64::from(agree.is_some());
                agree.unwrap_or(true)
            }
            _ => ours.is_ok() == server.is_ok(),
        };
        if !agree {
            let [ours, server] = [ours, server].map(|verdict| match verdict {
                Ok(()) => "accepted".to_owned(),
                Err(refusal) => refusal.reasons,
            });
            disagreements.push(format!("case {number}: {input}\nours: {ours}\nserver: {server}"));
        }
    }
    let (refused, differing) = (count - accepted, disagreements.len());
    let summary = format!(
        "{name} on {}, seed {seed}: {accepted} accepted, {refused} refused, \
         {placed} places compared, {differing} disagreements",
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
