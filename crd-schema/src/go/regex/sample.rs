//! Texts that a pattern is likely to match.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

use fastrand::Rng;

use super::Pattern;
use super::parse::Op;

const MAX_BYTES: usize = 4096;

impl Pattern {
    /// Leans to the ends of each range and count. Anchors are passed over, so a text may not match.
    #[inline]
    pub(crate) fn sample(&self, rng: &mut Rng) -> String {
        // Two texts for each expression, so that its repeats can differ.
        let mut stack: Vec<[String; 2]> = Vec::new();
        for op in &self.parsed.postfix {
            let parts = stack.split_off(stack.len() - op.operands());
            let characters =
                if let Op::Class(class) = op { class.characters() } else { Default::default() };
            stack.push([0, 1].map(|which| match op {
                Op::Anchor(_) => String::new(),
                Op::Class(_) => character(characters.ranges(), rng),
                Op::Sequence(_) => parts.iter().map(|part| part[which].as_str()).collect(),
                Op::Choice(count) => parts[rng.usize(..*count)][which].clone(),
                Op::Repeat { min, max, .. } => {
                    let most = max.unwrap_or(min + if rng.u8(..8) == 0 { 24 } else { 3 });
                    let mut text = String::new();
                    for _ in 0..leaning(*min as u32, most as u32, rng) {
                        text += if text.len() < MAX_BYTES { &parts[0][rng.usize(..2)] } else { "" };
                    }
                    text
                }
            }));
        }
        stack.pop().map_or_else(String::new, |[text, _]| text)
    }
}

#[inline]
fn character(ranges: &[(char, char)], rng: &mut Rng) -> String {
    let Some(&(first, last)) = rng.choice(ranges) else { return String::new() };
    // People read the result, so a wide class mostly gives what they would type.
    let (low, high) = match (first.max('!'), last.min('~')) {
        (low, high) if low <= high && rng.u8(..8) > 0 => (low, high),
        _ => (first, last),
    };
    char::from_u32(leaning(low.into(), high.into(), rng)).unwrap_or(first).into()
}

#[inline]
fn leaning(low: u32, high: u32, rng: &mut Rng) -> u32 {
    match rng.u8(..4) {
        0 => low,
        1 => high,
        _ => rng.u32(low..=high),
    }
}
