//! Holds the catalogue to its promises on the writes after the first, to the spec and the status,
//! and with each field immutable. `CRD_SEED`, `CRD_SEQUENCES` and `CRD_TYPES` change the run.

use std::collections::BTreeMap;

use crd_schema::{Crd, Release, Validator};
use fastrand::Rng;
use serde_json::{Value, json};

use super::hand_spelt::hand_spelt;
use super::near_miss::near_miss;
use super::trial::setting;
use super::{Entry, Shelf};

/// What the sequences get wrong. Each is among the exceptions in docs/reference/types.md.
const EXCEPTIONS: &[(Sequence, &[&str])] = &[
    (Sequence::Apply, &["k8s_conditions", "k8s_object_meta", "k8s_secret"]),
    (Sequence::Apply, &["flag_or_enum_keys", "json", "bridged_value", "k8s_raw_extension"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sequence {
    /// Apply one value and then another, which must be stored.
    Apply,
    /// Store a hand-spelled value, and write back what the type made of it.
    Rewrite,
    /// The same where the field is immutable.
    RewriteFrozen,
    /// Apply a value of an immutable field twice.
    ApplyFrozen,
    /// Change an immutable field, which must be refused.
    ChangeFrozen,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Replace,
    Apply,
}

/// What holds the objects of one CRD.
pub trait Store {
    /// Whether it can apply over a stored object.
    const MERGES: bool;

    /// Writes `spec` or `status` of an object, which is made if need be. Gives that section as it
    /// is stored, or the reason for a refusal.
    fn write(&self, name: &str, verb: Verb, section: &str, value: Value) -> Result<Value, String>;
}

#[derive(Default)]
struct Tally {
    runs: BTreeMap<Sequence, usize>,
    /// Wrong verdicts on an immutable field, for which generation gave a warning.
    foretold: usize,
    excepted: usize,
    faults: BTreeMap<(&'static str, Sequence), String>,
}

/// The two values of one entry's sequence.
type Pair<'a> = (&'a Entry, Value, Value);

struct Run<'a, S> {
    shelf: &'a Shelf,
    plain: S,
    frozen: S,
    /// For the two CRDs. They pick the generated values that are valid.
    validators: [Validator<'a>; 2],
    rng: Rng,
    tally: Tally,
}

/// Whether generation says that `immutable` is not exact for this type, in these words.
fn is_warned(shelf: &Shelf, entry: &Entry, words: &str) -> bool {
    shelf.frozen.warnings().iter().any(|warning| {
        warning.code() == "inexact-immutable"
            && warning.path() == format!("spec.{}", entry.name)
            && warning.message().contains(words)
    })
}

impl<'a, S: Store> Run<'a, S> {
    /// What is stored for a value, if it is valid and the type reads that.
    fn stored(&self, entry: &Entry, value: Value) -> Option<Value> {
        let mut object = json!({
            "apiVersion": "catalogue.example.com/v1",
            "kind": self.shelf.crd.kind(),
            "metadata": { "name": "a" },
            "spec": { entry.name: value },
        });
        let kept = json!(self.validators[0].create(&object).ok()?)["spec"].get(entry.name)?.clone();
        object["apiVersion"] = "frozen.example.com/v1".into();
        self.validators[1].create(&object).ok()?;
        entry.decodes(&kept).is_ok().then_some(kept)
    }

    fn pair(&mut self, sequence: Sequence, entry: &'a Entry) -> Option<Pair<'a>> {
        let [first, second] = [(); 2].map(|()| entry.value(self.rng.u64(..)));
        let mut rng = self.rng.fork();
        let written_back = |value: &Value| {
            entry.rewritten(value).filter(|value| self.stored(entry, value.clone()).is_some())
        };
        let (first, second) = match sequence {
            Sequence::Apply => (first, second),
            Sequence::ApplyFrozen => (first.clone(), first),
            Sequence::Rewrite | Sequence::RewriteFrozen => {
                let mut spelt =
                    (0..6).map(|_| hand_spelt(&first, &second, &mut rng)).chain([first.clone()]);
                spelt.find_map(|spelt| {
                    Some((spelt.clone(), written_back(&self.stored(entry, spelt)?)?))
                })?
            }
            // An immutable field that is not set may be set.
            Sequence::ChangeFrozen if first.is_null() => return None,
            Sequence::ChangeFrozen => {
                let near = (0..12)
                    .map(|_| near_miss(first.clone(), std::slice::from_ref(&second), &mut rng));
                let mut changes =
                    near.chain([second.clone()]).filter_map(|near| written_back(&near));
                let changed = changes.find(|changed| !entry.reads_the_same(&first, changed))?;
                (first, changed)
            }
        };
        Some((entry, first, second))
    }

    /// Runs many entries in one object, and each alone only where that leaves a doubt.
    fn run(&mut self, sequence: Sequence, section: &str, pairs: &[Pair<'a>]) {
        let name = format!("o{}", self.rng.u64(..));
        let (store, verb) = match sequence {
            Sequence::Apply => (&self.plain, Verb::Apply),
            Sequence::Rewrite => (&self.plain, Verb::Replace),
            Sequence::ApplyFrozen => (&self.frozen, Verb::Apply),
            Sequence::RewriteFrozen | Sequence::ChangeFrozen => (&self.frozen, Verb::Replace),
        };
        let first = pairs.iter().map(|(entry, first, _)| (entry.name, first.clone())).collect();
        let second = pairs.iter().map(|(entry, _, second)| (entry.name, second.clone())).collect();
        let outcome = store
            .write(&name, verb, section, first)
            .map(|_| store.write(&name, verb, section, second));
        for pair @ (entry, first, second) in pairs {
            let is_right = match &outcome {
                Ok(Err(refusal)) if sequence == Sequence::ChangeFrozen => {
                    pairs.len() == 1 || refusal.contains(&format!(": {} is immutable", entry.name))
                }
                Ok(Ok(stored)) if sequence != Sequence::ChangeFrozen => {
                    stored.get(entry.name).is_some_and(|kept| entry.reads_the_same(kept, second))
                }
                _ => false,
            };
            let is_foretold = match (sequence, &outcome) {
                (Sequence::RewriteFrozen | Sequence::ApplyFrozen, Ok(Err(_))) => {
                    is_warned(self.shelf, entry, "refuse")
                }
                (Sequence::ChangeFrozen, Ok(Ok(_))) => is_warned(self.shelf, entry, "swap"),
                _ => false,
            };
            if !is_right && pairs.len() > 1 {
                self.run(sequence, section, std::slice::from_ref(pair));
                continue;
            }
            *self.tally.runs.entry(sequence).or_default() += 1;
            if is_right {
            } else if is_foretold {
                self.tally.foretold += 1;
            } else if EXCEPTIONS
                .iter()
                .any(|(kind, names)| *kind == sequence && names.contains(&entry.name))
            {
                self.tally.excepted += 1;
            } else {
                let account = format!("{section}: {first}, then {second}: {outcome:?}");
                let known =
                    self.tally.faults.entry((entry.name, sequence)).or_insert(account.clone());
                if account.len() < known.len() {
                    *known = account;
                }
            }
        }
    }

    fn all(mut self, entries: &[&'a Entry], rounds: usize) -> Tally {
        use Sequence::{Apply, ApplyFrozen, ChangeFrozen, Rewrite, RewriteFrozen};
        let sequences = [Rewrite, RewriteFrozen, ChangeFrozen, Apply, ApplyFrozen];
        for section in ["spec", "status"].repeat(rounds) {
            for &sequence in &sequences[..if S::MERGES { 5 } else { 3 }] {
                let pairs = entries.iter().filter_map(|entry| self.pair(sequence, entry));
                let pairs: Vec<_> = pairs.collect();
                // Those that may well be refused would send the others through it one by one.
                let (doubtful, others): (Vec<_>, Vec<_>) =
                    pairs.into_iter().partition(|pair| is_warned(self.shelf, pair.0, ""));
                for pairs in [doubtful, others].iter().filter(|pairs| !pairs.is_empty()) {
                    self.run(sequence, section, pairs);
                }
            }
        }
        self.tally
    }
}

/// Panics with every broken promise. `install` gives the store of one CRD.
pub fn hold<'a, S: Store>(shelves: &'a [Shelf], install: impl Fn(&'a Crd) -> S + Sync) {
    let (seed, rounds) = (setting("CRD_SEED", 1), setting("CRD_SEQUENCES", 4));
    let only = setting("CRD_TYPES", String::new());
    let (mut total, mut warned) = (Tally::default(), 0);
    std::thread::scope(|scope| {
        let (mut threads, install) = (vec![], &install);
        for shelf in shelves {
            let wanted: Vec<_> =
                shelf.entries.iter().filter(|entry| entry.name.contains(&only)).collect();
            warned += wanted.iter().filter(|entry| is_warned(shelf, entry, "")).count();
            threads.extend((!wanted.is_empty()).then(|| {
                scope.spawn(move || {
                    let validators = [&shelf.crd, &shelf.frozen]
                        .map(|crd| Validator::new(crd, Release::default()).unwrap());
                    let (plain, frozen) = (install(&shelf.crd), install(&shelf.frozen));
                    let (rng, tally) = (Rng::with_seed(seed), Tally::default());
                    Run { shelf, plain, frozen, validators, rng, tally }.all(&wanted, rounds)
                })
            }));
        }
        for thread in threads {
            let mut tally = thread.join().unwrap();
            tally
                .runs
                .iter()
                .for_each(|(sequence, runs)| *total.runs.entry(*sequence).or_default() += runs);
            total.foretold += tally.foretold;
            total.excepted += tally.excepted;
            total.faults.append(&mut tally.faults);
        }
    });
    let Tally { runs, foretold, excepted, faults } = total;
    println!(
        "{runs:?}; {warned} types warned of, {foretold} faults foretold, {excepted} exceptions"
    );
    let faults: Vec<_> = faults
        .iter()
        .map(|((name, kind), account)| format!("{name}: {kind:?}: {account}"))
        .collect();
    assert!(faults.is_empty(), "with CRD_SEED={seed}:\n{}", faults.join("\n\n"));
    assert!(runs.len() >= 3, "no type's name holds {only:?}");
}
