//! Dates, times and durations. A duration is a count of nanoseconds.

use std::fmt;

use super::{digits, is_space};
use crate::model::{Release, Since};

pub(crate) const SECOND: i64 = 1_000_000_000;
pub(crate) const SECONDS_A_DAY: i64 = 86_400;

/// A moment, and the offset from UTC in which it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timestamp {
    /// Since 1970 began in UTC.
    pub(crate) nanos: i128,
    pub(crate) offset_seconds: i64,
}

impl Timestamp {
    pub(crate) fn in_utc_seconds(self) -> Self {
        Self { nanos: self.nanos - self.nanos.rem_euclid(SECOND.into()), offset_seconds: 0 }
    }

    /// The local day number, and the nanoseconds since that day began.
    pub(crate) fn day_and_time(self) -> (i64, i64) {
        let local = self.nanos + i128::from(self.offset_seconds) * i128::from(SECOND);
        let day = i128::from(SECONDS_A_DAY * SECOND);
        (local.div_euclid(day) as i64, local.rem_euclid(day) as i64)
    }
}

/// RFC 3339, with as many digits of the fraction as it takes.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, time) = self.day_and_time();
        let [year, month, day] = calendar_date(day);
        let [hour, minute, second] =
            [time / SECOND / 3600, time / SECOND / 60 % 60, time / SECOND % 60];
        let fraction = format!(".{:09}", time % SECOND);
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}")?;
        let (sign, minutes) =
            (if self.offset_seconds < 0 { '-' } else { '+' }, self.offset_seconds.abs() / 60);
        match minutes {
            0 => f.write_str("Z"),
            _ => write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60),
        }
    }
}

/// The year, month and day of a day number.
pub(crate) fn calendar_date(number: i64) -> [i64; 3] {
    const DAYS_IN_400_YEARS: i64 = 146_097;
    let mut year = 1971 + (number * 400).div_euclid(DAYS_IN_400_YEARS);
    while day_number(year, 1, 1) > number {
        year -= 1;
    }
    let month = (1..=12).rfind(|&month| day_number(year, month, 1) <= number).unwrap_or(1);
    [year, month, number - day_number(year, month, 1) + 1]
}

/// The days from 1970-01-01 to a date.
pub(crate) fn day_number(year: i64, month: i64, day: i64) -> i64 {
    // In a year that starts in March, the leap day comes last.
    let (year, month) = if month <= 2 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469
}

/// Reads numbers of fixed widths with one separator between them.
fn fields<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[i64; N]> {
    let mut parts = text.split(separator);
    let mut values = [0; N];
    for (value, width) in values.iter_mut().zip(widths) {
        *value = digits(parts.next().filter(|part| part.len() == width)?)?;
    }
    parts.next().is_none().then_some(values)
}

/// The day number of `2030-01-31`.
pub(crate) fn date(text: &str) -> Option<i64> {
    let [year, month, day] = fields(text, '-', [4, 2, 2])?;
    let number = day_number(year, month, day);
    let is_real = (1..=12).contains(&month) && day >= 1 && number < day_number(year, month + 1, 1);
    is_real.then_some(number)
}

/// The format `date-time`, which takes any case, any mark before the fraction and any offset.
pub(super) fn is_date_time(text: &str) -> bool {
    let is_time = |time: &str| {
        let (clock, rest) = time.split_at_checked(8)?;
        let fraction = rest.strip_suffix(['z', 'Z']).or_else(|| {
            let (fraction, offset) = rest.rsplit_once(['+', '-'])?;
            fields(offset, ':', [2, 2]).map(|_| fraction)
        })?;
        let mut fraction = fraction.chars();
        let is_fraction = fraction.next().is_none_or(|mark| {
            mark != '\n' && !fraction.as_str().is_empty() && fraction.all(|c| c.is_ascii_digit())
        });
        Some(is_fraction && matches!(fields(clock, ':', [2; 3])?, [0..24, 0..60, 0..60]))
    };
    let mut parts = text.split(['t', 'T']);
    parts.next().and_then(date).is_some() && parts.next().and_then(is_time) == Some(true)
}

/// RFC 3339 as Go reads it.
pub(crate) fn timestamp(text: &str, target: Release) -> Option<Timestamp> {
    let takes =
        |hours, minutes| (hours <= 24 && minutes <= 60) || !Since::ZoneOffsetRange.holds_on(target);
    let (day, time) = text.split_once('T')?;
    let (time, zone) = time.split_at(time.find(['Z', '+', '-'])?);
    let offset_seconds = match (zone, fields(&zone[1..], ':', [2, 2])) {
        ("Z", _) => 0,
        (_, Some([hours, minutes])) if !zone.starts_with('Z') && takes(hours, minutes) => {
            (hours * 60 + minutes) * if zone.starts_with('-') { -60 } else { 60 }
        }
        _ => return None,
    };
    let (clock, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
    let clock = fields(clock, ':', [2; 3]).or_else(|| fields(clock, ':', [1, 2, 2]))?;
    let [hour @ 0..24, minute @ 0..60, second @ 0..60] = clock else { return None };
    if fraction.is_empty() || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let fraction: i128 = digits(&format!("{fraction:0<9.9}"))?;
    let seconds = date(day)? * SECONDS_A_DAY + hour * 3600 + minute * 60 + second - offset_seconds;
    Some(Timestamp { nanos: i128::from(seconds) * i128::from(SECOND) + fraction, offset_seconds })
}

/// Go's own syntax, such as `-1.5h30m`.
pub(crate) fn duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0_i128;
    loop {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let unit = match unit {
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => 60 * SECOND,
            "h" => 3600 * SECOND,
            _ => return None,
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
            return None;
        }
        let whole = if whole.is_empty() { 0 } else { digits::<u64>(whole)? };
        let fraction = &fraction[..fraction.len().min(18)];
        let scale = unit as f64 / 10_f64.powi(fraction.len() as i32);
        let fraction = digits::<u64>(fraction).unwrap_or(0) as f64 * scale;
        total = total.checked_add(i128::from(whole) * i128::from(unit) + fraction as i128)?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

/// The format `duration`: Go's syntax, or else any text in which some number has a known unit.
pub(crate) fn loose_duration(text: &str) -> Option<i64> {
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "\u{b5}s"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3600 * SECOND),
        (&["d"], "day", SECONDS_A_DAY * SECOND),
        (&["w", "wk"], "week", 7 * SECONDS_A_DAY * SECOND),
    ];
    if let Some(exact) = duration(text) {
        return Some(exact);
    }
    let lower = text.to_ascii_lowercase();
    let (mut rest, mut total) = (lower.as_str(), None::<i64>);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &rest[start..rest.len() - after.len()];
        let after = after.trim_start_matches(is_space);
        rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '\u{b5}');
        let word = &after[..after.len() - rest.len()];
        if word.is_empty() {
            continue;
        }
        let count: i64 = digits(number)?;
        let unit =
            UNITS.iter().find(|(short, long, _)| short.contains(&word) || word.starts_with(long));
        if let Some((.., unit)) = unit {
            total = Some(total.unwrap_or(0).wrapping_add(count.wrapping_mul(*unit)));
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_moments_and_lengths_of_time() {
        assert_eq!(date("1970-01-01"), Some(0));
        assert_eq!(date("2000-12-31"), Some(11_322));
        assert_eq!(
            timestamp("1970-01-01T01:00:01.5+01:00", Release::default()).unwrap().nanos,
            1_500_000_000
        );
        assert_eq!(duration("-1.5h30m"), Some(-7200 * SECOND));
        assert_eq!(duration("1d"), None);
        assert_eq!(loose_duration("1 day, 2 hours"), Some(26 * 3600 * SECOND));
    }
}
