//! Sets of characters.

use crate::model::order::sorted_by;

/// The first and last character of each range. The ranges are in order, and no two touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::go) struct Characters(Vec<(char, char)>);

fn after(c: char) -> Option<char> {
    char::from_u32(if c == '\u{d7ff}' { 0xe000 } else { u32::from(c) + 1 })
}

fn before(c: char) -> Option<char> {
    char::from_u32(if c == '\u{e000}' { 0xd7ff } else { u32::from(c).checked_sub(1)? })
}

impl Characters {
    /// The ranges may overlap, and come in any order.
    pub(in crate::go) fn of(ranges: &[(char, char)]) -> Self {
        let mut joined: Vec<(char, char)> = Vec::new();
        for (first, last) in sorted_by(ranges, |range| range.0) {
            match joined.last_mut() {
                _ if first > last => {}
                Some((_, end)) if after(*end).is_none_or(|next| first <= next) => {
                    *end = last.max(*end)
                }
                _ => joined.push((first, last)),
            }
        }
        Self(joined)
    }

    pub(in crate::go) fn ranges(&self) -> &[(char, char)] {
        &self.0
    }

    pub(in crate::go) fn contains(&self, c: char) -> bool {
        let first_to_reach = self.0.partition_point(|range| range.1 < c);
        self.0.get(first_to_reach).is_some_and(|range| range.0 <= c)
    }

    /// All other characters.
    pub(in crate::go) fn negated(&self) -> Self {
        let (mut gaps, mut start) = (Vec::new(), Some('\0'));
        for &(first, last) in &self.0 {
            gaps.extend(start.zip(before(first)));
            start = after(last);
        }
        gaps.extend(start.zip(Some(char::MAX)));
        Self(gaps)
    }
}
