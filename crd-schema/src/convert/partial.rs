//! Converts a value that may lack fields, as those of server-side apply do.
//!
//! It is padded in several ways. What differs between the results comes from the padding.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::bridge::Bridge;
use super::padding::{Padding, ROUNDS};
use super::places::{Owned, Place, places, without};
use crate::generate::TypedFault;
use crate::model::Json;

/// How many paddings are compared.
const COMPARED: usize = 3;

/// What a value lacked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lack {
    Nothing,
    Defaults,
    Required,
}

pub(super) struct Converted {
    pub(super) value: Json,
    pub(super) lacked: Lack,
    /// A field is made of what was given and of padding that is no default.
    pub(super) holds_a_guess: bool,
}

type Field = Vec<Option<String>>;

/// The places of a result that vary with the padding, each after those inside it.
#[derive(Default)]
struct Varying {
    all: Vec<Place>,
    leaves: BTreeSet<Place>,
    /// The positions in `all`, by the place with its items and the keys of its maps left open.
    by_field: BTreeMap<Field, Vec<usize>>,
}

impl Bridge<'_> {
    pub(super) fn convert(&self, given: &Json) -> Result<Converted, TypedFault> {
        let (value, lacked, varying) = self.padded(given)?;
        if varying.all.is_empty() {
            // An atomic section varies as a whole, and cannot be left out.
            let holds_a_guess = lacked == Lack::Required && !varying.leaves.is_empty();
            return Ok(Converted { value, lacked, holds_a_guess });
        }
        // A field that joins given input with padding has to stay, or the input would be lost.
        let (source, target) = (&self.there.from.stored, &self.there.to.stored);
        let carried = |gone: &[&Place]| {
            let (back, _, varying) = self.reversed().padded(&without(&value, target, gone)).ok()?;
            Some(places(&without(&back, source, &Vec::from_iter(&varying.all)), source))
        };
        let wanted = &places(given, source) & &carried(&[]).unwrap_or_default();
        let gone = varying.removable(&|gone| {
            self.effort.spend();
            let carried = carried(gone).unwrap_or_default();
            wanted.iter().filter(|place| !carried.contains(*place)).collect()
        });
        let leaves_gone = gone.iter().filter(|place| varying.leaves.contains(**place)).count();
        let holds_a_guess = lacked == Lack::Required && leaves_gone < varying.leaves.len();
        Ok(Converted { value: without(&value, target, &gone), lacked, holds_a_guess })
    }

    /// The result for the first padding.
    fn padded(&self, given: &Json) -> Result<(Json, Lack, Varying), TypedFault> {
        let (there, source) = (self.there, &self.there.from);
        if !source.lacks_a_default(given) {
            match there.plain(given) {
                Err(TypedFault::Unread(_)) => {}
                whole => return Ok((whole?, Lack::Nothing, Varying::default())),
            }
        }
        let padding = there.padding.get_or_init(|| Padding::new(there, self.back));
        let (mut results, mut lacked, mut fault) = (vec![], Lack::Defaults, None);
        for round in 0..ROUNDS {
            let mut padded = given.clone();
            if round == 0 {
                source.normalise(&mut padded);
            }
            if padding.pad(&mut padded, &source.typed, round) && round == 0 {
                lacked = Lack::Required;
            }
            source.normalise(&mut padded);
            match there.plain(&padded) {
                Ok(result) => results.push(result),
                Err(own) if round == 0 && lacked == Lack::Defaults => return Err(own),
                Err(TypedFault::Unconverted(cause)) if round == 0 => {
                    fault = Some(TypedFault::Unconverted(format!(
                        "{cause}, once it is padded to {padded}"
                    )));
                }
                Err(own) => fault = fault.or(Some(own)),
            }
            if results.len() == COMPARED {
                break;
            }
        }
        if let Some(fault) = fault.filter(|_| results.is_empty()) {
            return Err(fault);
        }
        let (first, mut varying) = (results.remove(0), Varying::default());
        let others = Vec::from_iter(results.iter().map(Some));
        varying.find(&Owned::whole(&first, &there.to.stored), &others, (&mut vec![], &mut vec![]));
        // With nothing to compare it to, any of it may come from the padding.
        varying.leaves.extend(others.is_empty().then(Place::new));
        Ok((first, lacked, varying))
    }
}

impl Varying {
    /// Those that can go while `lost` finds no given place missing. It tries a field in all items at
    /// once, so that the number of trials depends on the schema alone.
    fn removable<'a>(&self, lost: &dyn Fn(&[&Place]) -> Vec<&'a Place>) -> Vec<&Place> {
        let mut gone = Vec::from_iter(&self.all);
        if lost(&gone).is_empty() {
            return gone;
        }
        gone.clear();
        // A field comes before those inside it, so from the end each comes after them.
        for (field, positions) in self.by_field.iter().rev() {
            let places = Vec::from_iter(positions.iter().map(|position| &self.all[*position]));
            let missed =
                HashSet::<_>::from_iter(lost(&[&gone[..], &places].concat()).into_iter().flatten());
            let is_spared = |place: &&Place| {
                let mut open = place.iter().zip(field).filter(|(_, step)| step.is_none());
                open.any(|(name, _)| !missed.contains(name))
            };
            let others = Vec::from_iter(places.iter().copied().filter(is_spared));
            if missed.is_empty() {
                gone.extend(places);
            } else if !others.is_empty() && lost(&[&gone[..], &others].concat()).is_empty() {
                gone.extend(others);
            }
        }
        gone
    }

    /// Whether all of `own` varies. `others` is what the other results have in its place.
    fn find(
        &mut self,
        own: &Owned,
        others: &[Option<&Json>],
        (place, field): (&mut Place, &mut Field),
    ) -> bool {
        if others.iter().all(|other| *other == Some(own.value)) {
            return false;
        }
        let Some(parts) = own.parts() else {
            self.leaves.insert(place.clone());
            return true;
        };
        let parts_of = |other: &Option<_>| {
            let parts = other.and_then(|value| Owned::whole(value, own.set).parts());
            HashMap::<_, _>::from_iter(parts.into_iter().flatten().map(|it| (it.name, it.value)))
        };
        let others_parts = Vec::from_iter(others.iter().map(parts_of));
        let mut all_vary = own.keys.is_empty();
        for part in parts {
            let others = Vec::from_iter(others_parts.iter().map(|it| it.get(&part.name).copied()));
            place.push(part.name.clone());
            field.push(own.set.members.contains_key(&part.name).then(|| part.name.clone()));
            let varies = self.find(&part, &others, (place, field));
            if varies {
                self.by_field.entry(field.clone()).or_default().push(self.all.len());
                self.all.push(place.clone());
            }
            field.pop();
            all_vary &= varies;
            place.pop();
        }
        all_vary || others.contains(&None)
    }
}
