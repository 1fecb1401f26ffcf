//! The objects of `validate --old`, which stand for what a cluster has stored.

use std::collections::HashMap;

use super::input::Input;
use super::report::Stop;
use crate::files::read::Object;
use crate::model::{Diagnostic, Findings, Json};

/// By group, kind and name, and then by namespace. As text, an object takes far less room.
#[derive(Default)]
pub(super) struct Stored(HashMap<[String; 3], HashMap<String, String>>);

impl Stored {
    pub(super) fn read(input: &Input) -> Result<Self, Stop> {
        let (mut stored, mut errors) = (Self::default(), Findings::default());
        let copy = |object: Object<'_>| {
            let namespace = object.namespace().unwrap_or_default().to_owned();
            let Some(identity) = identity(&object) else { return Ok(None) };
            let (value, site) = object.into_parts();
            let value = value.map_err(|refusal| site.locate(refusal))?;
            Ok::<_, Diagnostic>(Some((identity, namespace, value.to_string())))
        };
        for visited in input.visit(copy) {
            match visited.flatten() {
                Ok(Some((identity, namespace, text))) => {
                    stored.0.entry(identity).or_default().insert(namespace, text);
                }
                Err(finding) if finding.is_error() => errors.push(finding),
                Ok(None) | Err(_) => {}
            }
        }
        if errors.is_empty() { Ok(stored) } else { Err(Stop(errors.into_vec())) }
    }

    /// A manifest without a namespace goes to whichever is current, so it matches any single one.
    pub(super) fn earlier_state(&self, object: &Object<'_>) -> Option<Json> {
        if self.0.is_empty() {
            return None;
        }
        let namesakes = self.0.get(&identity(object)?)?;
        let namespace = object.namespace().unwrap_or_default();
        let text = namesakes.get(namespace).or_else(|| match namespace {
            "" if namesakes.len() == 1 => namesakes.values().next(),
            "" => namesakes.get("default"),
            _ => namesakes.get(""),
        })?;
        Json::parse(text.as_bytes()).ok()
    }
}

fn identity(object: &Object<'_>) -> Option<[String; 3]> {
    let (group, kind) = object.group_and_kind();
    Some([group, kind, object.name()?].map(str::to_owned))
}
