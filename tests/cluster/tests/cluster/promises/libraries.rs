//! The types of chrono, indexmap, jiff, url and uuid.

use std::collections::BTreeMap;
use std::hash::Hash;

use fastrand::Rng;

use super::catalogue::compositions::FlagOr;
use super::catalogue::random::{Random, any, few, one_of};
use super::catalogue::structs::Point;
use super::catalogue::{Entry, Shelf};

types! {
    #[serde(tag = "type")]
    enum SharedFormats { A { v: chrono::NaiveDate }, B { v: u8 }, C { v: Vec<uuid::Uuid> }, D { v: bool } }
}

fn moment(rng: &mut Rng) -> jiff::Timestamp {
    let seconds = rng.i64(-62_000_000_000..253_000_000_000);
    jiff::Timestamp::new(seconds, rng.i32(0..2) * rng.i32(0..1_000_000_000)).unwrap()
}

random! {
    [T: Hash + Eq] indexmap::IndexSet<T> => few;
    [K: Hash + Eq, V] indexmap::IndexMap<K, V> => few;
    [] uuid::Uuid => |rng| Self::from_u128(rng.u128(..));
    [] url::Url => |rng| {
        let starts = ["https://me@example.com:8443/", "http://[::1]/", "s3://b/", "file:///", "urn:a"];
        format!("{}{}", one_of(rng, &starts), any::<String>(rng)).parse().unwrap()
    };
    [] jiff::Timestamp => moment;
    [] jiff::civil::DateTime => |rng| jiff::tz::Offset::UTC.to_datetime(moment(rng));
    [] jiff::civil::Date => |rng| any::<jiff::civil::DateTime>(rng).date();
    [] jiff::civil::Time => |rng| any::<jiff::civil::DateTime>(rng).time();
    [] jiff::SignedDuration => |rng| Self::from_nanos(any(rng));
    [] chrono::DateTime<chrono::Utc> => |rng| moment(rng).to_string().parse().unwrap();
    [] chrono::DateTime<chrono::FixedOffset> => |rng| {
        let offset = chrono::FixedOffset::east_opt(60 * rng.i32(-1439..1440)).unwrap();
        any::<chrono::DateTime<chrono::Utc>>(rng).with_timezone(&offset)
    };
    [] chrono::NaiveDateTime => |rng| any::<chrono::DateTime<chrono::Utc>>(rng).naive_utc();
    [] chrono::NaiveDate => |rng| any::<chrono::NaiveDateTime>(rng).date();
    [] chrono::Weekday => |rng| rng.u8(..7).try_into().unwrap();
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Library {
            index_set: indexmap::IndexSet<u8>,
            index_map: indexmap::IndexMap<String, Point>,
            uuid: uuid::Uuid,
            url: url::Url,
            chrono_utc: chrono::DateTime<chrono::Utc>,
            chrono_offset: Option<chrono::DateTime<chrono::FixedOffset>>,
            chrono_date: chrono::NaiveDate,
            chrono_local: chrono::NaiveDateTime,
            chrono_weekday: chrono::Weekday,
            jiff_timestamp: jiff::Timestamp,
            jiff_date: jiff::civil::Date,
            jiff_time: jiff::civil::Time,
            jiff_local: jiff::civil::DateTime,
            jiff_duration: jiff::SignedDuration,
        }),
        shelf!(LibraryPart {
            #[crd(max_properties = 100)]
            uuid_keys: BTreeMap<uuid::Uuid, u8>,
            #[crd(max_properties = 100)]
            date_keys: BTreeMap<chrono::NaiveDate, u8>,
            #[crd(max_properties = 100)]
            timestamp_keys: BTreeMap<jiff::Timestamp, u8>,
            #[crd(max_items = 4)] few_uuids: std::collections::BTreeSet<uuid::Uuid>,
            #[crd(max_items = 4)] few_dates: std::collections::BTreeSet<chrono::NaiveDate>,
            #[crd(max_items = 4)] few_durations: Vec<jiff::SignedDuration>,
            shared_formats: SharedFormats,
            flag_or_timestamp: FlagOr<jiff::Timestamp>,
        }),
    ]
}
