//! Tells a reading of the clock from a fixed time, without waiting for the clock to move.

use std::time::UNIX_EPOCH;

use crate::go::formats::time;
use crate::model::{Json, Release};

const MINUTE: i64 = 60;
/// Every time zone differs from UTC by a multiple of this.
const QUARTER_HOUR: i64 = 15 * MINUTE;
const DAY: i64 = 24 * 60 * MINUTE;
const YEAR: i64 = 366 * DAY;

/// Whether the value holds the present time, as a Unix time or as a timestamp.
pub(super) fn is_in(value: &Json) -> bool {
    let now = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    holds_reading(value, now as i64)
}

fn holds_reading(value: &Json, now: i64) -> bool {
    match value {
        Json::Integer(count) => {
            [*count, count / 1000].iter().any(|seconds| seconds.abs_diff(now) < MINUTE as u64)
        }
        Json::String(text) => wall_clock(text).is_some_and(|seconds| is_reading(seconds, now)),
        Json::Array(items) => items.iter().any(|item| holds_reading(item, now)),
        Json::Object(entries) => entries.values().any(|entry| holds_reading(entry, now)),
        _ => false,
    }
}

/// The seconds of a timestamp's date and time, whatever its zone.
fn wall_clock(text: &str) -> Option<i64> {
    let start = text.get(.."2030-01-31T09:30:00".len())?;
    let moment = time::timestamp(&(start.replace(' ', "T") + "Z"), Release::default())?;
    Some((moment.nanos / i128::from(time::SECOND)) as i64)
}

/// Whether `seconds` is the present, perhaps moved by a time zone, by hours, or by whole days.
fn is_reading(seconds: i64, now: i64) -> bool {
    let distance = (seconds - now).abs();
    // The clock was read just before `now` was, so it may be a second behind.
    let is_moved_by = |step: i64| (now - seconds).rem_euclid(step) <= 1;
    // People write fixed times on the hour, and the clock must not make those fail now and then.
    let is_round = seconds % QUARTER_HOUR == 0;
    distance < MINUTE
        || !is_round && distance <= 2 * DAY && is_moved_by(QUARTER_HOUR)
        || !is_round && distance <= 2 * YEAR && is_moved_by(DAY)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_clock(text: &str, now: &str) -> bool {
        holds_reading(&text.into(), wall_clock(now).unwrap())
    }

    #[test]
    fn finds_the_present_in_any_zone_and_deadlines_counted_from_it() {
        for text in [
            "2030-01-31T09:31:07Z",
            "2030-01-31T09:31:06Z",
            "2030-01-31 09:31:07 UTC",
            "2030-01-31T15:16:07+05:45[Asia/Kathmandu]",
            "2030-01-31T10:31:07",
            "2030-03-02T09:31:07Z",
        ] {
            assert!(is_clock(text, "2030-01-31T09:31:07Z"), "{text}");
        }
        let now = 1_900_000_000;
        assert!(holds_reading(&Json::Array(vec![Json::Integer(now * 1000 + 5)]), now));
    }

    #[test]
    fn takes_a_fixed_time_whenever_it_runs() {
        for now in ["2030-01-31T00:00:00Z", "2030-01-31T09:30:00Z", "2030-01-31T09:31:07Z"] {
            for text in
                ["2030-02-01T00:00:00Z", "2030-06-01T12:34:56Z", "1970-01-01T00:00:00Z", "é"]
            {
                assert!(!is_clock(text, now), "{text} at {now}");
            }
        }
        assert!(!holds_reading(&Json::Integer(i64::MIN), 1_900_000_000));
    }
}
