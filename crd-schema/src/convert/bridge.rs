//! Takes one section from a version to its neighbour.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::annotation::{self, Entry};
use super::difference::{self, disagreements};
use super::hop::Errand;
use super::padding::Padding;
use super::partial::{Converted, Lack};
use super::places::{is_within, without};
use super::restore::Restorer;
use super::search::Effort;
use super::section::Section;
use crate::generate::{Typed, TypedFault};
use crate::model::Json;

/// The author's conversion of a section, in one direction.
pub(super) struct Leg {
    pub(super) from: Arc<Section>,
    pub(super) to: Arc<Section>,
    /// Several, if the pairs of statuses take another way than those of specs.
    functions: Vec<Typed>,
    pub(super) padding: OnceLock<Padding>,
}

#[derive(Clone, Copy)]
pub(super) struct Bridge<'a> {
    pub(super) there: &'a Leg,
    pub(super) back: &'a Leg,
    pub(super) effort: &'a Effort<'a>,
}

/// What an earlier hop in the other direction kept of a section.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub(super) entries: &'a [Entry],
    pub(super) markers: Option<&'a HashSet<String>>,
}

impl Leg {
    pub(super) fn new(
        from: &Arc<Section>,
        to: &Arc<Section>,
        functions: impl IntoIterator<Item = Typed>,
    ) -> Self {
        let functions = Vec::from_iter(functions);
        Self { from: from.clone(), to: to.clone(), functions, padding: OnceLock::new() }
    }

    /// For a whole value.
    pub(super) fn plain(&self, value: &Json) -> Result<Json, TypedFault> {
        let mut result = None;
        for function in &self.functions {
            result = Some(function(result.as_ref().unwrap_or(value))?);
        }
        let mut result = result.unwrap_or_default();
        self.to.tidy(&mut result);
        Ok(result)
    }
}

impl Earlier<'_> {
    /// The value less each part that was restored by `applied` and whose marker is gone.
    pub(super) fn less_the_unmarked(
        self,
        value: &Json,
        section: &Section,
        applied: &[&Entry],
    ) -> Option<Json> {
        let present = self.markers?;
        let all = annotation::markers(value, section, applied);
        let gone = all.iter().filter(|(_, marker)| !present.contains(marker));
        let gone = Vec::from_iter(gone.map(|(place, _)| place));
        (!gone.is_empty()).then(|| without(value, &section.stored, &gone))
    }
}

impl Bridge<'_> {
    pub(super) fn reversed(self) -> Self {
        Self { there: self.back, back: self.there, ..self }
    }

    /// The section in the other version, and what that loses.
    pub(super) fn cross(
        self,
        given: &Json,
        earlier: Earlier,
        errand: Errand,
    ) -> Result<(Json, Vec<Entry>), TypedFault> {
        let plain = self.convert(given)?;
        if plain.holds_a_guess && errand == Errand::Storage {
            // Its own words name a field that is missing.
            let mut defaulted = given.clone();
            self.there.from.normalise(&mut defaulted);
            self.there.plain(&defaulted)?;
        }
        let (value, back) = match self.restored(given, &plain, earlier, errand) {
            Some(restored) => restored,
            None if plain.lacked == Lack::Nothing => {
                let back = self.back.plain(&plain.value)?;
                (plain.value, back)
            }
            None => {
                let back = self.reversed().convert(&plain.value)?.value;
                (plain.value, back)
            }
        };
        Ok((value, difference::entries(Some(&back), given, &self.there.from.stored)))
    }

    /// With as many entries as leave what the client wrote as it is, and that converted back.
    fn restored(
        self,
        given: &Json,
        plain: &Converted,
        earlier: Earlier,
        errand: Errand,
    ) -> Option<(Json, Json)> {
        let (source, target) = (&self.there.from, &self.there.to);
        let mut restorer = Restorer::default();
        let mut with =
            |entries| restorer.restored(Some(plain.value.clone()), &target.stored, entries);
        earlier.entries.first()?;
        let (with_all, applicable) = with(Vec::from_iter(earlier.entries));
        applicable.first()?;

        let unrestored = LazyCell::new(|| self.reversed().convert(&plain.value).ok());
        let lost_anyway = LazyCell::new(|| {
            let back = unrestored.as_ref();
            back.map_or(vec![], |back| disagreements(&back.value, given, &source.stored))
        });
        // Apply must be able to remove a field that has a default. No one else may see it lacking.
        let read_back = |mut value: Json| {
            if plain.lacked == Lack::Nothing && errand != Errand::Apply {
                target.normalise(&mut value);
            }
            let back = self.reversed().convert(&value).ok()?;
            let is_partial_anyway = || {
                plain.lacked == Lack::Required
                    || unrestored.as_ref().is_some_and(|it| it.lacked == Lack::Required)
            };
            (back.lacked != Lack::Required || is_partial_anyway()).then_some((value, back.value))
        };
        let agrees = |back: &Json| {
            let found = disagreements(back, given, &source.stored);
            found.is_empty() || {
                let allowed = HashSet::from_iter(lost_anyway.iter().map(Vec::as_slice));
                found.iter().all(|place| is_within(place, &allowed))
            }
        };

        // The entries of an item that has no key go together, so it cannot get a part of another's.
        let item = |entry: &Entry| entry.at.iter().position(|step| step.starts_with('#'));
        let groups = Vec::from_iter(applicable.chunk_by(|one, other| {
            item(one).is_some_and(|last| other.at.starts_with(&one.at[..=last]))
        }));
        let (mut best, mut first) = (None, Some(with_all));
        self.effort.most(&groups, &mut |groups| {
            let entries = groups.concat();
            let value = first.take().unwrap_or_else(|| with(entries.clone()).0);
            let is_marked = earlier.markers.is_some();
            let unfilled = value.clone().filter(|_| is_marked);
            let passed = value.and_then(read_back).filter(|(_, back)| agrees(back));
            passed.map(|passed| best = Some((passed, unfilled, entries))).is_some()
        });
        let (restored, unfilled, applied) = best?;
        let removed =
            unfilled.and_then(|value| earlier.less_the_unmarked(&value, target, &applied));
        Some(removed.and_then(read_back).unwrap_or(restored))
    }
}
