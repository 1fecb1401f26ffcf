//! The promises, held against a catalogue of types: the cluster keeps what a type writes, and the
//! type reads what the cluster keeps.
//!
//! `CRD_SEED` and `CRD_CASES` change the run, and `CRD_TYPES` keeps the types whose names hold it.

#[macro_use]
mod random;

/// One CRD, with an optional field for each type.
macro_rules! shelf {
    ($kind:ident { $($(#[$($marker:tt)+])* $field:ident: $ty:ty,)+ }) => {{
        #[derive(crd_schema::CustomResourceSchema)]
        #[crd(group = "catalogue.example.com", version = "v1")]
        #[expect(dead_code, reason = "each field is written and read on its own")]
        struct $kind {
            $($(#[$($marker)+])* #[serde(default)] #[crd(no_default)] $field: $ty,)+
        }
        Shelf {
            crd: crd_schema::crd_for::<$kind>(),
            entries: vec![$(super::Entry::of::<$ty>(stringify!($field))),+],
        }
    }};
}

#[cfg(feature = "kubernetes")]
mod bridged;
mod compositions;
mod enums;
mod messages;
mod near_miss;
mod structs;
mod values;

use std::collections::BTreeMap;

use cluster_tests::{Reply, Resource, cluster};
use crd_schema::{Crd, Error};
use fastrand::Rng;
use random::{Random, any};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

struct Shelf {
    crd: Result<Crd, Error>,
    entries: Vec<Entry>,
}

/// A type. A seed stands for the random value that it gives.
struct Entry {
    name: &'static str,
    write: fn(u64) -> String,
    /// Whether the text decodes to the value of the seed.
    read: fn(&str, u64) -> serde_json::Result<bool>,
}

impl Entry {
    fn of<T: Random + Serialize + DeserializeOwned + PartialEq>(name: &'static str) -> Self {
        Self {
            name,
            write: |seed| serde_json::to_string(&any::<T>(&mut Rng::with_seed(seed))).unwrap(),
            read: |text, seed| {
                Ok(serde_json::from_str::<T>(text)? == any(&mut Rng::with_seed(seed)))
            },
        }
    }

    fn value(&self, seed: u64) -> Value {
        serde_json::from_str(&(self.write)(seed)).unwrap()
    }

    fn decodes(&self, value: &Value) -> serde_json::Result<()> {
        (self.read)(&value.to_string(), 0).map(drop)
    }
}

#[derive(Default)]
struct Tally {
    values: usize,
    refused: usize,
    stored: usize,
    /// The shortest account of each kind of fault of each type.
    faults: BTreeMap<(&'static str, &'static str), String>,
}

struct Trial<'a> {
    resource: Resource<'a>,
    rng: Rng,
    tally: Tally,
}

impl Trial<'_> {
    fn fault(&mut self, entry: &Entry, kind: &'static str, account: String) {
        let known = self.tally.faults.entry((entry.name, kind)).or_insert_with(|| account.clone());
        if account.len() < known.len() {
            *known = account;
        }
    }

    /// Writes a new object, and gives its name.
    fn send(&mut self, spec: Value, by_apply: bool) -> (String, Reply) {
        let (name, fields) = (format!("o{}", self.rng.u64(..)), json!({ "spec": spec }));
        let reply = match by_apply {
            true => self.resource.apply(&name, "catalogue", fields),
            false => self.resource.create(&name, fields),
        };
        (name, reply)
    }

    /// Sends a value of each type in one object, and each alone only to find who is at fault.
    fn round_trip(&mut self, values: &[(&Entry, u64)], by_apply: bool) {
        let spec = values.iter().map(|(entry, seed)| (entry.name, entry.value(*seed))).collect();
        let (name, reply) = self.send(spec, by_apply);
        if !reply.is_ok() || !reply.warnings.is_empty() {
            if let [(entry, seed)] = values {
                let account =
                    format!("{}: {} {:?}", entry.value(*seed), reply.message(), reply.warnings);
                return self.fault(
                    entry,
                    if by_apply { "not applied" } else { "not created" },
                    account,
                );
            }
            values.chunks(1).for_each(|alone| self.round_trip(alone, by_apply));
            return assert!(!self.tally.faults.is_empty(), "only together: {reply:?}");
        }
        let stored = self.resource.get(&name).accepted();
        for (entry, seed) in values {
            self.tally.values += usize::from(by_apply);
            let kept = stored["spec"].get(entry.name);
            if !kept.is_some_and(|kept| matches!((entry.read)(&kept.to_string(), *seed), Ok(true)))
            {
                self.fault(
                    entry,
                    "changed",
                    format!("{} became {}", entry.value(*seed), json!(kept)),
                );
            }
        }
    }

    fn near_misses(&mut self, entry: &Entry, count: usize) {
        let values: Vec<_> = (0..count.max(16)).map(|_| entry.value(self.rng.u64(..))).collect();
        for value in &values[..count] {
            // Most requests go to what serde fails on as it is sent.
            let mut miss = near_miss::near_miss(value.clone(), &values, &mut self.rng);
            while entry.decodes(&miss).is_ok() && self.rng.u8(..4) > 0 {
                miss = near_miss::near_miss(value.clone(), &values, &mut self.rng);
            }
            // Create drops a misplaced null before it validates, and apply does not.
            let by_apply = self.rng.u8(..6) < if miss.to_string().contains("null") { 3 } else { 1 };
            let (_, reply) = self.send(json!({ entry.name: miss }), by_apply);
            if !reply.is_ok() {
                // Server-side apply answers a wrong type with 500.
                assert!(matches!(reply.status, 400 | 422 | 500), "{reply:?}");
                self.tally.refused += 1;
                continue;
            }
            self.tally.stored += 1;
            let Some(kept) = reply.body["spec"].get(entry.name) else { continue };
            if let Err(error) = entry.decodes(kept) {
                self.fault(entry, "poison", format!("{miss} is stored as {kept}: {error}"));
            }
        }
    }
}

fn setting<T: std::str::FromStr<Err: std::fmt::Debug>>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

#[test]
fn the_cluster_and_the_types_agree() {
    let (seed, cases) = (setting("CRD_SEED", 1), setting("CRD_CASES", 24));
    let only = setting("CRD_TYPES", String::new());
    let shelves = [
        #[cfg(feature = "kubernetes")]
        bridged::shelves,
        values::shelves,
        structs::shelves,
        enums::shelves,
        compositions::shelves,
    ];
    let shelves: Vec<_> = shelves.iter().flat_map(|shelves| shelves()).collect();
    let is_wanted = |entry: &&Entry| entry.name.contains(&only);

    let run = |crd: &Crd, entries: &[Entry]| {
        let resource = cluster().install(crd);
        let mut trial = Trial { resource, rng: Rng::with_seed(seed), tally: Tally::default() };
        for _ in 0..cases {
            let values = entries.iter().filter(is_wanted).map(|it| (it, trial.rng.u64(..)));
            let values: Vec<_> = values.collect();
            trial.round_trip(&values, false);
            trial.round_trip(&values, true);
        }
        entries.iter().filter(is_wanted).for_each(|entry| trial.near_misses(entry, cases));
        trial.tally
    };
    let mut faults = vec![];
    let tallies: Vec<Tally> = std::thread::scope(|scope| {
        let mut threads = vec![];
        for Shelf { crd, entries } in &shelves {
            match crd {
                Ok(crd) if entries.iter().any(|entry| is_wanted(&entry)) => {
                    faults.extend(crd.warnings().iter().map(ToString::to_string));
                    threads.push(scope.spawn(|| run(crd, entries)));
                }
                Ok(_) => {}
                Err(error) => faults.push(error.to_string()),
            }
        }
        let joined = threads.into_iter().map(|thread| thread.join());
        joined.filter_map(|it| it.map_err(|_| faults.push("a panic".to_owned())).ok()).collect()
    });

    let total = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let (values, refused, stored) =
        (total(|it| it.values), total(|it| it.refused), total(|it| it.stored));
    let types = shelves.iter().flat_map(|shelf| &shelf.entries).filter(is_wanted).count();
    println!("{types} types, {values} values, near misses: {refused} refused and {stored} stored");
    let found = tallies.iter().flat_map(|tally| &tally.faults);
    faults.extend(found.map(|((name, kind), account)| format!("{name}: {kind}: {account}")));
    assert!(faults.is_empty(), "with CRD_SEED={seed}:\n{}", faults.join("\n\n"));
    assert_eq!(values, types * cases);
    if only.is_empty() {
        assert!(refused > stored && stored * 20 > refused, "the near misses are not near");
    }
}
