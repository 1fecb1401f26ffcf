//! Checks each pattern against the type's own parser, in both directions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::lower;
use crate::go::formats::Format;
use crate::go::regex::Pattern;
use crate::model::Release;
use crate::shape::CustomResourceSchema;
use crate::shape::library::time::pattern_of_format;

/// A text that the pattern matches, leaning to the ends of each range.
fn sample(hir: &Hir, rng: &mut Rng, text: &mut String) {
    let leaning = |rng: &mut Rng, low: u32, high: u32| match rng.u8(..4) {
        0 => low,
        1 => high,
        _ => rng.u32(low..=high),
    };
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(str::from_utf8(&literal.0).unwrap()),
        HirKind::Class(Class::Bytes(class)) => {
            let range = rng.choice(class.ranges()).unwrap();
            text.push(leaning(rng, range.start().into(), range.end().into()) as u8 as char);
        }
        HirKind::Class(Class::Unicode(class)) => {
            text.push(rng.choice(class.ranges()).unwrap().end())
        }
        HirKind::Repetition(it) => {
            (0..leaning(rng, it.min, it.max.unwrap_or(4))).for_each(|_| sample(&it.sub, rng, text));
        }
        HirKind::Capture(group) => sample(&group.sub, rng, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| sample(part, rng, text)),
        HirKind::Alternation(arms) => sample(rng.choice(arms).unwrap(), rng, text),
    }
}

fn corrupt(text: &mut String, rng: &mut Rng) {
    const PIECES: &str = "0 1 9 00 9999 : :: . - + / // @ % [ ] \\ T Z x 0x xn-- XN-- \t \n";
    let start = rng.usize(..=text.len());
    let end = (start + rng.usize(..3)).min(text.len());
    let pieces: Vec<_> = PIECES.split(' ').chain([""]).collect();
    text.replace_range(start..end, rng.choice(pieces).unwrap());
}

/// `written` gives a text that the type writes. `CRD_CASES` lengthens the run.
#[track_caller]
fn agrees<T: CustomResourceSchema + FromStr>(written: impl Fn(&mut Rng) -> String) {
    let limits = lower(T::SHAPE).limits;
    let of_formats = limits.formats.iter().filter_map(|format| pattern_of_format(format));
    let sources: Vec<_> = of_formats.chain(limits.patterns.iter().map(String::as_str)).collect();
    let patterns: Vec<_> = sources.iter().map(|source| Pattern::compile(source).unwrap()).collect();
    let formats =
        limits.formats.iter().map(|name| Format::named(name, Release::default()).unwrap());
    let formats: Vec<_> = formats.collect();
    let matches =
        |patterns: &[Pattern], text: &str| patterns.iter().all(|pattern| pattern.is_match(text));
    let as_key = |text: &str| matches(&patterns, text);
    let as_value = |text: &str| {
        matches(&patterns[patterns.len() - limits.patterns.len()..], text)
            && formats.iter().all(|format| (format.accepts)(text))
    };
    let parser = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build();
    let grammar = { parser }.parse(sources[0]).unwrap();

    let rng = &mut Rng::with_seed(1);
    for _ in 0..std::env::var("CRD_CASES").map_or(150, |count| count.parse().unwrap()) {
        let own = written(rng);
        assert!(as_key(&own) && as_value(&own), "{own:?} is written, and refused");
        let mut matching = String::new();
        sample(&grammar, rng, &mut matching);
        for mut text in [own, matching] {
            for _ in 0..3 {
                let is_too_long = limits.length.max.is_some_and(|max| text.len() as i64 > max);
                if text.parse::<T>().is_err() || is_too_long {
                    assert!(!as_key(&text) && !as_value(&text), "{text:?} is admitted");
                }
                corrupt(&mut text, rng);
            }
        }
    }
}

fn v4(rng: &mut Rng) -> Ipv4Addr {
    rng.u32(..).into()
}

fn v6(rng: &mut Rng) -> Ipv6Addr {
    match rng.u8(..8) {
        0 => v4(rng).to_ipv6_mapped(),
        _ => [(); 8].map(|()| if rng.bool() { 0 } else { rng.u16(..) >> rng.u8(..16) }).into(),
    }
}

fn socket_v6(rng: &mut Rng) -> String {
    SocketAddrV6::new(v6(rng), rng.u16(..), 0, rng.u32(..2) * rng.u32(..4_000_000_000)).to_string()
}

#[test]
fn addresses() {
    let socket_v4 = |rng: &mut Rng| SocketAddrV4::new(v4(rng), rng.u16(..)).to_string();
    agrees::<Ipv4Addr>(|rng| v4(rng).to_string());
    agrees::<Ipv6Addr>(|rng| v6(rng).to_string());
    agrees::<IpAddr>(|rng| if rng.bool() { v4(rng).to_string() } else { v6(rng).to_string() });
    agrees::<SocketAddrV4>(socket_v4);
    agrees::<SocketAddrV6>(socket_v6);
    agrees::<SocketAddr>(|rng| if rng.bool() { socket_v4(rng) } else { socket_v6(rng) });
}

#[cfg(feature = "uuid")]
#[test]
fn uuids() {
    agrees::<uuid::Uuid>(|rng| uuid::Uuid::from_u128(rng.u128(..)).to_string());
}

#[cfg(feature = "url")]
#[test]
fn urls() {
    agrees::<url::Url>(|rng| {
        let pick = |rng: &mut Rng, words: &'static str| {
            rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
        };
        let start = match rng.u8(..5) {
            0 => pick(rng, "file:/// unix:///run/ mailto:a@b urn:x: data:text/plain, s3://2030")
                .into(),
            kind => {
                let scheme = pick(rng, "http https ws wss ftp ftps s3 git+ssh oci hdfs postgres");
                let host = match kind {
                    1 => v4(rng).to_string(),
                    2 => format!("[{}]", v6(rng)),
                    _ => pick(rng, "a x xn xn-a my_db.svc. 1.example.com 3scale a--b.x1 0a").into(),
                };
                format!("{scheme}://{}{host}:{}", pick(rng, " me@ me:p^ss@"), rng.u16(..))
            }
        };
        let rest: String = (0..rng.u8(..12)).map(|_| rng.char('\0'..'\u{100}')).collect();
        url::Url::parse(&format!("{start}{}{rest}", pick(rng, "/a ? #"))).unwrap().into()
    });
}

/// Seconds and nanoseconds since 1970, in the years 0 to 9999 and often near their end.
#[cfg(any(feature = "chrono", feature = "jiff"))]
fn moment(rng: &mut Rng) -> (i64, u32) {
    const LAST: i64 = 253_402_207_200;
    let first = rng.choice([-62_167_000_000, LAST - 2_000_000, LAST - 100_000, LAST]).unwrap();
    (rng.i64(first..=LAST), rng.u32(..2) * rng.u32(..1_000_000_000))
}

#[cfg(feature = "chrono")]
#[test]
fn chrono_times() {
    use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Utc};
    let utc = |rng: &mut Rng| {
        let (seconds, nanos) = moment(rng);
        DateTime::from_timestamp(seconds, nanos).unwrap()
    };
    // chrono's `Debug` is what it gives to serde.
    agrees::<DateTime<Utc>>(|rng| format!("{:?}", utc(rng)));
    agrees::<DateTime<FixedOffset>>(|rng| {
        let offset = FixedOffset::east_opt(60 * rng.i32(-1439..1440)).unwrap();
        format!("{:?}", utc(rng).with_timezone(&offset))
    });
    agrees::<NaiveDate>(|rng| format!("{:?}", utc(rng).date_naive()));
    agrees::<NaiveTime>(|rng| format!("{:?}", utc(rng).time()));
    agrees::<NaiveDateTime>(|rng| format!("{:?}", utc(rng).naive_utc()));
}

#[cfg(feature = "jiff")]
#[test]
fn jiff_times() {
    macro_rules! check {
        ($($jiff:ident)+) => {$({
            use $jiff::{SignedDuration, Span, Timestamp, civil, tz::Offset};
            let timestamp = |rng: &mut Rng| {
                let (seconds, nanos) = moment(rng);
                Timestamp::new(seconds, nanos as i32).unwrap()
            };
            let local = |rng: &mut Rng| Offset::UTC.to_datetime(timestamp(rng));
            let below = |rng: &mut Rng, digits| rng.i64(0..2) * rng.i64(0..10_i64.pow(digits));
            agrees::<Timestamp>(|rng| timestamp(rng).to_string());
            agrees::<civil::Date>(|rng| local(rng).date().to_string());
            agrees::<civil::Time>(|rng| local(rng).time().to_string());
            agrees::<civil::DateTime>(|rng| local(rng).to_string());
            agrees::<SignedDuration>(|rng| {
                SignedDuration::new(below(rng, 18) - below(rng, 5), below(rng, 9) as i32).to_string()
            });
            agrees::<Span>(|rng| {
                let span = Span::new().years(below(rng, 4)).months(below(rng, 5));
                let span = span.weeks(below(rng, 6)).days(below(rng, 6)).hours(below(rng, 8));
                let span = span.minutes(below(rng, 10)).seconds(below(rng, 10));
                let span = span.nanoseconds(below(rng, 12));
                if rng.bool() { span } else { -span }.to_string()
            });
        })+};
    }
    check!(jiff);
    #[cfg(feature = "k8s-openapi")]
    {
        use k8s_openapi::jiff as kubes_jiff;
        check!(kubes_jiff);
    }
}
