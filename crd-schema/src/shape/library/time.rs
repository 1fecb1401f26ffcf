//! Dates, times and lengths of time.

use std::time::{Duration, SystemTime};

#[cfg(any(feature = "chrono", feature = "jiff", feature = "schemars", feature = "tools"))]
use super::text;
use super::{field, named};
use crate::model::Number;
use crate::shape::standard::shapes;
use crate::shape::{Body, CustomResourceSchema, Kind, Marker, Shape};

/// Every real day of the years 0 to 9999.
macro_rules! day {
    () => {
        concat!(
            r"(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
            r"|(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)"
        )
    };
}

/// What the formats of dates demand, for a map key, which cannot have a format.
pub(crate) fn pattern_of_format(format: &str) -> Option<&'static str> {
    match format {
        "date" => Some(concat!("^", day!(), "$")),
        "date-time" | "datetime" => Some(concat!(
            "^",
            day!(),
            r"T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$"
        )),
        _ => None,
    }
}

const NANOS: &Shape =
    &Shape { kind: Kind::Limited(u32::SHAPE, &[Marker::Maximum(Number::Integer(999_999_999))]) };

shapes! {
    [] Duration => Kind::Named(named(
        "Duration",
        Body::Struct(&[field!("secs": u64::SHAPE), field!("nanos": NANOS)]),
    ));
    [] SystemTime => Kind::Named(named(
        "SystemTime",
        Body::Struct(&[field!("secs_since_epoch": u64::SHAPE), field!("nanos_since_epoch": NANOS)]),
    ));
}

/// The format sees to the calendar and the clock, but admits any mark before the fraction, any
/// offset, and any text after a second `T`.
#[cfg(any(feature = "chrono", feature = "jiff", feature = "schemars", feature = "tools"))]
const DATE_TIME: &Shape = &Shape {
    kind: Kind::Limited(
        &Shape { kind: text!(Format("date-time")) },
        &[
            Marker::Conventional,
            Marker::Pattern(r"^[\d-]{10}T[\d:]{8}(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$"),
        ],
    ),
};

/// jiff's time ends at 9999-12-30T22:00:00.999999999Z, before the usual way to write "never".
#[cfg(any(feature = "jiff", feature = "schemars", feature = "tools"))]
pub(crate) const JIFF_TIMESTAMP: Kind = Kind::Limited(
    DATE_TIME,
    &[
        Marker::Conventional,
        Marker::Pattern(
            r"^(9{0,3}[0-8]|9999-(0|1[01]|12-[01]|12-(2|30T([01]|2[01]|22:00:00)).*Z$))",
        ),
    ],
);

#[cfg(any(feature = "chrono", feature = "jiff", feature = "schemars"))]
pub(crate) mod civil {
    use super::{Kind, Number};
    use crate::shape::library::respelt;

    macro_rules! clock {
        () => {
            r"([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d{1,9})?"
        };
    }

    #[cfg(any(feature = "chrono", feature = "jiff"))]
    pub(super) const DATE: Kind = super::text!(Format("date"));
    pub(crate) const TIME: Kind =
        respelt!(TimeOfDay; MaxLength(Number::Integer(18)), Pattern(concat!("^", clock!(), "$")));
    pub(crate) const DATE_TIME: Kind = respelt!(LocalTime; MaxLength(Number::Integer(29)), Pattern(concat!("^", day!(), "T", clock!(), "$")));
}

#[cfg(feature = "chrono")]
macro_rules! words {
    ($($word:ident)+) => {
        text!(EnumValues(&[$(crate::shape::Literal::Text(stringify!($word))),+]))
    };
}

#[cfg(feature = "chrono")]
shapes! {
    [Tz: chrono::TimeZone] chrono::DateTime<Tz> => Kind::Limited(DATE_TIME, &[]);
    [] chrono::NaiveDate => civil::DATE;
    [] chrono::NaiveTime => civil::TIME;
    [] chrono::NaiveDateTime => civil::DATE_TIME;
    [] chrono::Weekday => words!(Mon Tue Wed Thu Fri Sat Sun);
    [] chrono::Month => words!(
        January February March April May June July August September October November December
    );
    [] chrono::TimeDelta => Kind::Refused(
        "a `TimeDelta`, which serde writes as a tuple of mixed types\n\
         help: use `std::time::Duration`, or an integer with the unit in the field's name",
    );
}

/// The ISO 8601 form that jiff writes, or the short form that people do, such as `1h 30m`.
/// `format: duration` would give CEL the wrong value for `PT1.5S` and `-PT1H`.
#[cfg(feature = "jiff")]
macro_rules! jiff_shapes {
    ($jiff:ident, $zoned:ident) => {
        shapes! {
            [] $jiff::Timestamp => JIFF_TIMESTAMP;
            [] $jiff::civil::Date => civil::DATE;
            [] $jiff::civil::Time => civil::TIME;
            [] $jiff::civil::DateTime => civil::DATE_TIME;
            [] $jiff::SignedDuration => super::respelt!(
                IsoDuration;
                Pattern(concat!(
                    r"^-?(PT(\d{1,15}H)?(\d{1,9}M)?(\d{1,9}(\.\d{1,9})?S)?",
                    r"|(\d{1,15}h ?)?(\d{1,9}m ?)?(\d{1,9}s ?)?(\d{1,9}ms)?)$"
                )),
                Pattern("[HMShms]$"),
            );
            [] $jiff::Span => super::respelt!(
                Other;
                Pattern(concat!(
                    r"^-?(P(\d{1,4}Y)?(\d{1,5}M)?(\d{1,6}W)?(\d{1,6}D)?",
                    r"(T(\d{1,8}H)?(\d{1,10}M)?(\d{1,11}(\.\d{1,9})?S)?)?",
                    r"|(\d{1,4}y ?)?(\d{1,5}mo ?)?(\d{1,6}w ?)?(\d{1,6}d ?)?",
                    r"(\d{1,8}h ?)?(\d{1,10}m ?)?(\d{1,11}s ?)?(\d{1,9}ms)?)$"
                )),
                Pattern("[YMWDHSyowdhms]$"),
            );
            [] $jiff::$zoned => Kind::Refused(
                "a time with a named zone, which jiff reads only if the machine's time zone \
database agrees with it\n\
help: use a `Timestamp` and a string for the zone, or accept the risk with \
`#[crd(with = String)]`",
            );
        }
    };
}

#[cfg(feature = "jiff")]
jiff_shapes!(jiff, ZonedDateTime);
#[cfg(all(feature = "jiff", feature = "k8s-openapi"))]
use k8s_openapi::jiff as kubes_jiff;
#[cfg(all(feature = "jiff", feature = "k8s-openapi"))]
jiff_shapes!(kubes_jiff, Zoned);
