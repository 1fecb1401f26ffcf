//! `check_serde` finds the smallest value on which a type and its schema disagree.

use std::collections::BTreeMap;

use crd_schema::{CustomResourceSchema, Error, check_serde};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[track_caller]
fn assert_says(result: Result<(), Error>, code: &str, words: &str) {
    let error = result.unwrap_err();
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert!(only.code() == code && only.message().contains(words), "{error}");
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Around<T> {
    name: String,
    labels: Option<BTreeMap<String, String>>,
    #[serde(default = "Vec::new")]
    #[crd(no_default)]
    list: Vec<T>,
}

#[test]
fn it_shrinks_to_the_edge_of_what_is_read() {
    #[derive(CustomResourceSchema, Serialize, Deserialize, Clone)]
    #[serde(try_from = "u16", into = "u16")]
    struct Percent(u16);
    impl TryFrom<u16> for Percent {
        type Error = &'static str;
        fn try_from(number: u16) -> Result<Self, Self::Error> {
            (number <= 100).then_some(Self(number)).ok_or("above 100")
        }
    }
    impl From<Percent> for u16 {
        fn from(percent: Percent) -> Self {
            percent.0
        }
    }
    let words = r#"cannot read {"list":[101],"name":""}, which its schema accepts: above 100"#;
    assert_says(check_serde::<Around<Percent>>(), "not-read", words);
}

#[test]
fn it_follows_patterns_and_formats() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Loose(#[crd(with = String, pattern = r"^\d{1,3}(\.\d{1,3}){3}$")] std::net::Ipv4Addr);
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Network(#[crd(with = String, format = "cidr")] std::net::IpAddr);
    assert_says(check_serde::<Around<Loose>>(), "not-read", "invalid IPv4 address");
    assert_says(check_serde::<Network>(), "not-read", "invalid IP address");
}

#[test]
fn it_tries_null() {
    fn present<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
        u8::deserialize(from).map(Some)
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Strict {
        #[serde(default, deserialize_with = "present")]
        #[crd(with = Option<u8>)]
        limit: Option<u8>,
    }
    assert!(check_serde::<Strict>().is_err());
}

#[test]
fn it_shows_what_is_written_back_differently_or_refused() {
    fn halved<S: Serializer>(number: &u8, to: S) -> Result<S::Ok, S::Error> {
        (number / 2).serialize(to)
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Lossy(
        #[serde(serialize_with = "halved")]
        #[crd(with = u8)]
        u8,
    );
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Refused(
        #[serde(serialize_with = "halved")]
        #[crd(with = u8, minimum = 1, maximum = 1)]
        u8,
    );
    let words = r#"reads {"list":[1],"name":""}, and writes it back as {"labels":null,"list":[0],"name":""}"#;
    assert_says(check_serde::<Around<Lossy>>(), "not-kept", words);
    assert_eq!(check_serde::<Around<Lossy>>().unwrap_err().diagnostics()[0].path(), "list[0]");
    assert_says(check_serde::<Refused>(), "not-kept", "writes 0, which is refused");
}

#[test]
fn it_meets_rules_by_drawing_again() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(rule = "self.low < self.high", exactly_one_of(a, b))]
    struct Window {
        low: u8,
        high: u8,
        a: Option<bool>,
        b: Option<bool>,
        #[crd(rule = "self == 'open sesame'", example = "open sesame", max_length = 20)]
        word: String,
    }
    check_serde::<Window>().unwrap();
}
