//! The parts of timestamps and durations.

use super::Function;
use crate::cel::eval::Stop;
use crate::cel::eval::value::Value::{Duration, EmptySum, Int, String, Timestamp};
use crate::cel::eval::value::{Outcome, Value, error, invalid, no_overload};
use crate::go::formats::time;
use crate::go::formats::time::{SECOND, SECONDS_A_DAY, calendar_date, day_number};
use crate::model::{Release, Since};

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "getFullYear" => |args, call| of_day(args, call.target, |day| calendar_date(day)[0]),
        "getMonth" => |args, call| of_day(args, call.target, |day| calendar_date(day)[1] - 1),
        "getDate" => |args, call| of_day(args, call.target, |day| calendar_date(day)[2]),
        "getDayOfMonth" => |args, call| of_day(args, call.target, |day| calendar_date(day)[2] - 1),
        "getDayOfYear" => |args, call| {
            of_day(args, call.target, |day| day - day_number(calendar_date(day)[0], 1, 1))
        },
        // 1970 began on a Thursday.
        "getDayOfWeek" => |args, call| of_day(args, call.target, |day| (day + 4).rem_euclid(7)),
        "getHours" => |args, call| of_clock(args, call.target, 3600 * SECOND, 24),
        "getMinutes" => |args, call| of_clock(args, call.target, 60 * SECOND, 60),
        "getSeconds" => |args, call| of_clock(args, call.target, SECOND, 60),
        "getMilliseconds" => |args, call| of_clock(args, call.target, SECOND / 1000, 1000),
        _ => return None,
    })
}

/// Fails outside the years 1 to 9999.
pub(super) fn shifted<'a>(moment: time::Timestamp, nanos: i128) -> Outcome<'a> {
    let start_of = |year| i128::from(day_number(year, 1, 1) * SECONDS_A_DAY) * i128::from(SECOND);
    let nanos = moment.nanos + nanos;
    match (start_of(1)..start_of(10_000)).contains(&nanos) {
        true => Ok(Timestamp(time::Timestamp { nanos, ..moment })),
        false => Err(error("timestamp overflow")),
    }
}

fn of_day<'a>(arguments: &[Value], target: Release, part: fn(i64) -> i64) -> Outcome<'a> {
    Ok(Int(part(day_and_time(arguments, target)?.0)))
}

/// A duration in whole units, or one field of a time of day.
fn of_clock<'a>(arguments: &[Value], target: Release, unit: i64, wraps_at: i64) -> Outcome<'a> {
    Ok(Int(match arguments {
        [Duration(nanos)] => nanos / unit,
        [EmptySum] => 0,
        _ => day_and_time(arguments, target)?.1 / unit % wraps_at,
    }))
}

fn day_and_time(arguments: &[Value], target: Release) -> Result<(i64, i64), Stop> {
    let (moment, offset_seconds) = match arguments {
        [Timestamp(moment)] => (moment, 0),
        [Timestamp(moment), String(zone)] => (moment, offset_of(zone, target)?),
        _ => return Err(no_overload(arguments)),
    };
    Ok(time::Timestamp { offset_seconds, ..*moment }.day_and_time())
}

fn offset_of(zone: &str, target: Release) -> Result<i64, Stop> {
    let Some((hours, minutes)) = zone.split_once(':') else {
        let is_utc = matches!(zone, "" | "UTC");
        return if is_utc {
            Ok(0)
        } else {
            Err(Stop::Unsupported("the server's time zone database"))
        };
    };
    let number =
        |text: &str| text.parse::<i32>().map(i64::from).map_err(|_| invalid(zone, "a time zone"));
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    let minutes = number(minutes)?;
    if !(0..60).contains(&minutes) && Since::ZoneMinutes.holds_on(target) {
        return Err(invalid(zone, "a time zone"));
    }
    Ok((number(hours)? * 60 + sign * minutes) * 60)
}
