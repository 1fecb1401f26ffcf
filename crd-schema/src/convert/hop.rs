//! Takes a whole object from version to version, with its annotations.

use std::collections::HashSet;

use super::annotation::{self, Entry, Kept};
use super::bridge::{Bridge, Earlier, Leg};
use super::graph::Resource;
use super::restore::Restorer;
use super::search::Effort;
use super::section::{Fields, Section};
use super::{difference, not_converted};
use crate::generate::TypedFault;
use crate::meaning::Membership;
use crate::model::text::quoted_part;
use crate::model::{Diagnostic, Json, MAX_ANNOTATION_BYTES};
use crate::server::validate::rewrite_numbers;

/// What the server converts an object for. It does not say, but the metadata shows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    /// On the way to or from etcd. Markers would get into `managedFields` from here.
    Storage,
    /// To merge an apply, or to see who owns what.
    Apply,
    Unknown,
}

/// An object on its way.
#[derive(Clone)]
struct Traveller {
    fields: Fields,
    annotations: Fields,
    errand: Errand,
    /// Those of the hop at hand. `None` if the object gets none.
    markers: Option<HashSet<String>>,
    /// Something had no room in the annotations.
    is_crowded: bool,
}

impl Resource {
    pub(super) fn convert(
        &self,
        mut object: Json,
        from: usize,
        to: usize,
    ) -> Result<Json, Diagnostic> {
        rewrite_numbers(&mut object);
        let mut fields = into_fields(Some(object));
        let mut metadata = into_fields(fields.remove("metadata"));
        let errand =
            match ["managedFields", "resourceVersion"].map(|key| metadata.contains_key(key)) {
                [true, false] => Errand::Storage,
                [true, true] => Errand::Apply,
                [false, _] => Errand::Unknown,
            };
        let annotations = into_fields(metadata.remove("annotations"));
        let markers = (errand != Errand::Storage).then(HashSet::new);
        let mut object = Traveller { fields, annotations, errand, markers, is_crowded: false };
        let route = self.route(from, to);
        let travel =
            |object: &mut Traveller| route.iter().try_for_each(|hop| self.hop(object, *hop));
        // One hop's markers may take the room that the next one needs for its entries.
        let spare = (route.len() > 1 && object.markers.is_some()).then(|| object.clone());
        let outcome = travel(&mut object);
        match spare.filter(|_| object.is_crowded) {
            Some(spare) => {
                object = Traveller { markers: None, ..spare };
                travel(&mut object)?;
            }
            None => outcome?,
        }

        let Traveller { mut fields, annotations, .. } = object;
        if !annotations.is_empty() {
            metadata.insert("annotations".to_owned(), Json::Object(annotations));
        }
        fields.insert("metadata".to_owned(), Json::Object(metadata));
        fields.insert("apiVersion".to_owned(), self.api_version(to));
        Ok(Json::Object(fields))
    }

    pub(super) fn api_version(&self, position: usize) -> Json {
        Json::String(format!("{}/{}", self.crd.group, self.crd.versions[position].name))
    }

    fn hop(&self, object: &mut Traveller, index: usize) -> Result<(), Diagnostic> {
        let (hop, back) = (&self.hops[index], self.reverse(index));
        let [from, to] = [hop.from, hop.to].map(|position| &self.crd.versions[position].name);
        let [own_key, key] = [from, to].map(|version| annotation::key(&self.crd.group, version));
        // An object says nothing of its own version that its fields do not.
        Kept::take(&mut object.annotations, &own_key)?;
        let kept = Kept::take(&mut object.annotations, &key)?;
        let storage = self.crd.versions.iter().position(|version| version.storage).unwrap_or(0);
        if kept.is_too_large {
            let what = format!(
                "it holds more than the annotations of {from} can carry, so a write through {from} would lose data"
            );
            return Err(not_converted(
                what,
                &format!("write it through {}", self.crd.versions[storage].name),
            ));
        }
        let mut lost = Kept::default();
        let earlier = |entries| Earlier { entries, markers: kept.markers.as_ref() };
        let [source, target] = [hop.from, hop.to].map(|position| &self.versions[position]);
        let status = source.status.as_ref().and_then(|it| it.part.take(&mut object.fields));
        if let Some(spec) = source.spec.part.take(&mut object.fields) {
            lost.spec = object.cross(&spec, [&hop.spec, &back.spec], earlier(&kept.spec))?;
        }
        match (
            status,
            hop.status.as_ref().zip(back.status.as_ref()),
            &source.status,
            &target.status,
        ) {
            (Some(status), Some((there, back)), ..) => {
                lost.status = object.cross(&status, [there, back], earlier(&kept.status))?;
            }
            (Some(status), None, _, Some(same)) => same.part.put(status, &mut object.fields),
            (Some(status), None, Some(source), None) => {
                lost.status = object.marked(
                    &status,
                    source,
                    difference::entries(None, &status, &source.stored),
                );
            }
            (None, _, None, Some(target)) => object.revive(target, earlier(&kept.status)),
            _ => {}
        }

        let may_be_stored = self.route(hop.from, storage).first() == Some(&index);
        object.annotate(lost, &own_key, may_be_stored).ok_or_else(|| {
            let what = format!(
                "what {to} cannot hold does not fit into {} KiB of annotations",
                MAX_ANNOTATION_BYTES >> 10
            );
            not_converted(what, &format!("make it or its annotations smaller, or store {from}"))
        })
    }
}

impl Traveller {
    /// Puts the converted section in, and gives what it loses.
    fn cross(
        &mut self,
        given: &Json,
        [there, back]: [&Leg; 2],
        earlier: Earlier,
    ) -> Result<Vec<Entry>, Diagnostic> {
        let bridge = Bridge { there, back, effort: &Effort::for_section(given) };
        let (value, lost) =
            bridge.cross(given, earlier, self.errand).map_err(|fault| match fault {
                TypedFault::Unread(what) => {
                    not_converted(quoted_part(&what), "correct the value, or have the type read it")
                }
                TypedFault::Unconverted(what) => not_converted(
                    quoted_part(&what),
                    "a conversion must take every value that its version accepts",
                ),
            })?;
        there.to.part.put(value, &mut self.fields);
        Ok(self.marked(given, &there.from, lost))
    }

    /// Notes the markers for the entries.
    fn marked(&mut self, given: &Json, section: &Section, lost: Vec<Entry>) -> Vec<Entry> {
        if let Some(markers) = &mut self.markers {
            let own = annotation::markers(given, section, &Vec::from_iter(&lost));
            markers.extend(own.into_iter().map(|(_, marker)| marker));
        }
        lost
    }

    /// Restores a status after a version that has none. No pair can read it, so its schema must.
    fn revive(&mut self, section: &Section, earlier: Earlier) {
        let entries = Vec::from_iter(earlier.entries);
        let (Some(status), applied) = Restorer::default().restored(None, &section.stored, entries)
        else {
            return;
        };
        let mut status = earlier.less_the_unmarked(&status, section, &applied).unwrap_or(status);
        let mut whole = status.clone();
        section.normalise(&mut whole);
        if Membership::default().contains(&section.stored, &whole) {
            if self.errand != Errand::Apply {
                status = whole;
            }
            section.part.put(status, &mut self.fields);
        }
    }

    /// Writes what is lost, with its markers if there is room. Where there is none for the entries,
    /// a reader gets the object with a note that stops it from being written back.
    fn annotate(&mut self, mut lost: Kept, key: &str, may_be_stored: bool) -> Option<()> {
        let size = |(key, value): (&String, &Json)| key.len() + value.as_str().map_or(0, str::len);
        let taken: usize = self.annotations.iter().map(size).sum();
        let fitting = |lost: &Kept| {
            let written = if lost.is_empty() { return Some(vec![]) } else { lost.written(key) };
            let added: usize = written.iter().map(|(key, value)| size((key, value))).sum();
            (taken + added <= MAX_ANNOTATION_BYTES).then_some(written)
        };
        lost.markers = self.markers.as_mut().map(std::mem::take);
        let note = Kept { is_too_large: true, ..Kept::default() };
        let whole = fitting(&lost);
        self.is_crowded |= whole.is_none();
        let written = whole
            .or_else(|| fitting(&Kept { markers: None, ..lost }))
            .or_else(|| fitting(&note).filter(|_| !may_be_stored))?;
        self.annotations.extend(written);
        Some(())
    }
}

pub(super) fn into_fields(value: Option<Json>) -> Fields {
    if let Some(Json::Object(fields)) = value { fields } else { Fields::new() }
}
