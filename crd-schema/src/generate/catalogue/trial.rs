//! Holds the catalogue to two promises: the cluster keeps what a type writes, and the type reads
//! what the cluster keeps. The cluster is a real server, or `Validator`.
//!
//! `CRD_SEED` and `CRD_CASES` change the run, and `CRD_TYPES` keeps the types whose names hold it.

use std::collections::BTreeMap;

use crd_schema::Crd;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Entry, Shelf};

/// What stores or refuses the objects of one CRD.
pub trait Judge {
    /// Writes a new object. The error is the reason for a refusal.
    fn store(&self, name: &str, spec: Value, by_apply: bool) -> Result<Stored, String>;
}

#[derive(Debug)]
pub struct Stored {
    pub spec: Value,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Tally {
    values: usize,
    refused: usize,
    stored: usize,
    /// The shortest account of each kind of fault of each type.
    faults: BTreeMap<(&'static str, &'static str), String>,
}

struct Trial<J> {
    judge: J,
    rng: Rng,
    tally: Tally,
}

impl<J: Judge> Trial<J> {
    fn fault(&mut self, entry: &Entry, kind: &'static str, account: String) {
        let known = self.tally.faults.entry((entry.name, kind)).or_insert_with(|| account.clone());
        if account.len() < known.len() {
            *known = account;
        }
    }

    fn send(&mut self, spec: Value, by_apply: bool) -> Result<Stored, String> {
        self.judge.store(&format!("o{}", self.rng.u64(..)), spec, by_apply)
    }

    /// Sends a value of each type in one object, and each alone only to find who is at fault.
    fn round_trip(&mut self, values: &[(&Entry, u64)], by_apply: bool) {
        let spec = values.iter().map(|(entry, seed)| (entry.name, entry.value(*seed))).collect();
        match (self.send(spec, by_apply), values) {
            (Ok(Stored { spec, warnings }), _) if warnings.is_empty() => {
                for (entry, seed) in values {
                    self.tally.values += usize::from(!by_apply);
                    let kept = spec.get(entry.name);
                    if !kept.is_some_and(|kept| entry.decodes_to(kept, *seed)) {
                        let account = format!("{} became {}", entry.value(*seed), json!(kept));
                        self.fault(entry, "changed", account);
                    }
                }
            }
            (verdict, [(entry, seed)]) => {
                let kind = if by_apply { "not applied" } else { "not created" };
                self.fault(entry, kind, format!("{}: {verdict:?}", entry.value(*seed)));
            }
            (verdict, _) => {
                values.chunks(1).for_each(|alone| self.round_trip(alone, by_apply));
                assert!(!self.tally.faults.is_empty(), "only together: {verdict:?}");
            }
        }
    }

    fn near_misses(&mut self, entry: &Entry, count: usize) {
        for miss in entry.near_misses(count, &mut self.rng) {
            // Create drops a misplaced null before it validates, and apply does not.
            let by_apply = self.rng.u8(..6) < if miss.to_string().contains("null") { 3 } else { 1 };
            let Ok(stored) = self.send(json!({ entry.name: miss }), by_apply) else {
                self.tally.refused += 1;
                continue;
            };
            self.tally.stored += 1;
            let Some(kept) = stored.spec.get(entry.name) else { continue };
            if let Err(error) = entry.decodes(kept) {
                self.fault(entry, "unreadable", format!("{miss} is stored as {kept}: {error}"));
            }
        }
    }

    fn run(mut self, entries: &[&Entry], cases: usize) -> Tally {
        for _ in 0..cases {
            let values: Vec<_> = entries.iter().map(|entry| (*entry, self.rng.u64(..))).collect();
            self.round_trip(&values, false);
            self.round_trip(&values, true);
        }
        entries.iter().for_each(|entry| self.near_misses(entry, cases));
        self.tally
    }
}

pub(super) fn setting<T: std::str::FromStr<Err: std::fmt::Debug>>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// Panics with every broken promise. `install` gives the judge of one shelf's CRD.
pub fn hold<'a, J: Judge>(shelves: &'a [Shelf], install: impl Fn(&'a Crd) -> J + Sync) {
    let (seed, cases) = (setting("CRD_SEED", 1), setting("CRD_CASES", 24));
    let only = setting("CRD_TYPES", String::new());

    let (mut faults, mut types, mut total) = (vec![], 0, Tally::default());
    std::thread::scope(|scope| {
        let (mut threads, install) = (vec![], &install);
        for Shelf { crd, entries, .. } in shelves {
            let wanted: Vec<_> =
                entries.iter().filter(|entry| entry.name.contains(&only)).collect();
            if wanted.is_empty() {
                continue;
            }
            types += wanted.len();
            faults.extend(crd.warnings().iter().map(ToString::to_string));
            threads.push(scope.spawn(move || {
                let rng = Rng::with_seed(seed);
                Trial { judge: install(crd), rng, tally: Tally::default() }.run(&wanted, cases)
            }));
        }
        for thread in threads {
            let Ok(mut tally) = thread.join() else {
                faults.push("a panic".to_owned());
                continue;
            };
            total.values += tally.values;
            total.refused += tally.refused;
            total.stored += tally.stored;
            total.faults.append(&mut tally.faults);
        }
    });

    let Tally { values, refused, stored, faults: found } = total;
    println!("{types} types, {values} values, near misses: {refused} refused and {stored} stored");
    faults.extend(found.iter().map(|((name, kind), account)| format!("{name}: {kind}: {account}")));
    assert!(faults.is_empty(), "with CRD_SEED={seed}:\n{}", faults.join("\n\n"));
    assert!(types > 0, "no type's name holds {only:?}");
    assert_eq!(values, types * cases);
    if only.is_empty() {
        assert!(refused > stored && stored * 20 > refused, "the near misses are not near");
    }
}
