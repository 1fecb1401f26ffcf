//! The way from `self` to a value, by which the server looks its size up in the schema.
//!
//! The server keeps these in Go slices, and two that grow from one slice can share memory, so that
//! the later overwrites the earlier. That changes estimates, so it is reproduced here.

use crate::cel::types::{SchemaType, TypedSchema};

#[derive(Clone, Copy)]
pub(super) enum Segment<'a> {
    /// The start of a trail, whatever it is called, or a field.
    Name(&'a str),
    Members,
    Keys,
    Indexes,
}

/// The default is empty, and leads nowhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    buffer: usize,
    length: usize,
}

pub(super) enum End<'a> {
    Node(TypedSchema<'a>),
    Key,
}

#[derive(Default)]
pub(super) struct Trails<'a>(Vec<Vec<Segment<'a>>>);

impl<'a> Trails<'a> {
    fn segments(&self, trail: Trail) -> &[Segment<'a>] {
        self.0.get(trail.buffer).map_or(&[], |buffer| &buffer[..trail.length])
    }

    pub(super) fn append(&mut self, mut trail: Trail, segment: Segment<'a>) -> Trail {
        // A slice doubles its room when it is full, and only then moves.
        if trail.length == 0 || trail.length.is_power_of_two() {
            self.0.push(self.segments(trail).to_vec());
            trail.buffer = self.0.len() - 1;
        }
        let buffer = &mut self.0[trail.buffer];
        match buffer.get_mut(trail.length) {
            Some(slot) => *slot = segment,
            None => buffer.push(segment),
        }
        Trail { length: trail.length + 1, ..trail }
    }

    /// The first segment is taken for `self`, even where the trail starts somewhere else.
    pub(super) fn follow(&self, own: TypedSchema<'a>, trail: Trail) -> Option<End<'a>> {
        let (_, steps) = self.segments(trail).split_first()?;
        steps.iter().try_fold(End::Node(own), |end, segment| end.then(*segment))
    }
}

impl End<'_> {
    pub(super) fn then(self, segment: Segment<'_>) -> Option<Self> {
        let Self::Node(node) = self else { return None };
        match (segment, node.kind()) {
            (Segment::Name(field), SchemaType::Object) => node.field(field).map(Self::Node),
            (Segment::Members, SchemaType::List(member) | SchemaType::Map(member)) => {
                Some(Self::Node(member))
            }
            (Segment::Keys, SchemaType::Map(_)) => Some(Self::Key),
            _ => None,
        }
    }
}
