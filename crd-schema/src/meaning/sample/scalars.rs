//! Numbers and strings within limits.

use super::Sampler;
use crate::go::formats::Format;
use crate::meaning::limits::{Bound, Limits};
use crate::model::{Json, Release, Types};

/// How many candidates are tried for one value.
const TRIES: usize = 24;

/// A limit on the length is met exactly, up to this.
const MAX_LENGTH: usize = 1024;

const WORDS: [&str; 10] = ["", "a", "web", "0", "12", "-1.5", "true", "Two Words", "a.b/c", "é世"];

impl<'a> Sampler<'a> {
    /// The last candidate if none fits, which leaves it to the caller's judge to refuse.
    #[inline]
    pub(super) fn scalar(&mut self, limits: &'a Limits, ty: Types) -> Json {
        let mut candidate = Json::Null;
        for _ in 0..TRIES {
            candidate = match ty {
                Types::STRING => Json::String(self.text(limits)),
                Types::INTEGER => Json::Integer(self.integer(limits)),
                _ => Json::number(self.fraction(limits)),
            };
            if self.membership.meets_limits(limits, &candidate) {
                break;
            }
        }
        candidate
    }

    #[inline]
    fn integer(&mut self, limits: &Limits) -> i64 {
        let end = |bound: Option<Bound>, step: i128, otherwise: i64| {
            let Some(Bound { value, is_exclusive }) = bound else { return otherwise };
            let whole = value.whole().unwrap_or(value.approximate() as i128);
            let inside = whole.saturating_add(if is_exclusive { step } else { 0 });
            inside.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        let low = end(limits.minimum, 1, i64::MIN);
        let high = end(limits.maximum, -1, i64::MAX).max(low);
        let number = match self.rng.u8(..6) {
            0 => low,
            1 => high,
            2 => self.rng.i64(low..=high),
            3 => self.rng.i64(-2..1000).clamp(low, high),
            _ => self.rng.i64(-1..4).clamp(low, high),
        };
        let factor =
            limits.multiples.first().and_then(|factor| i64::try_from(factor.whole()?).ok());
        number - factor.and_then(|factor| number.checked_rem(factor)).unwrap_or(0)
    }

    #[inline]
    fn fraction(&mut self, limits: &Limits) -> f64 {
        let end = |bound: Option<Bound>, otherwise| {
            bound.map_or(otherwise, |bound| bound.value.approximate())
        };
        let (low, high) = (end(limits.minimum, -1e300), end(limits.maximum, 1e300));
        match (self.rng.u8(..5), limits.multiples.first()) {
            (0, _) => low,
            (1, _) => high,
            (_, Some(factor)) => factor.approximate() * self.rng.i32(-9..100) as f64,
            (2, _) => low.midpoint(high),
            _ => self.rng.i32(-20..200) as f64 / 10.0,
        }
    }

    #[inline]
    fn text(&mut self, limits: &'a Limits) -> String {
        let format = limits.formats.first().and_then(|name| Format::named(name, Release::NEWEST));
        let pattern = self.rng.choice(&limits.patterns);
        match (format, pattern.and_then(|source| self.membership.compiled(source))) {
            (Some(format), pattern) if pattern.is_none() || self.rng.bool() => {
                // Most formats still hold with one digit changed.
                let mut text = format.example.to_owned();
                let at = self.rng.usize(..text.len());
                if text.as_bytes()[at].is_ascii_digit() {
                    text.replace_range(at..=at, &self.rng.digit(10).to_string());
                }
                text
            }
            (_, Some(pattern)) => pattern.sample(&mut self.rng),
            _ => {
                let word = WORDS[self.rng.usize(..WORDS.len())];
                let length = self.count(limits.length, word.chars().count(), MAX_LENGTH);
                word.chars().chain(std::iter::repeat('x')).take(length).collect()
            }
        }
    }
}
