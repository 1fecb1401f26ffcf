//! The string formats that the server enforces, each read as loosely or as strictly as it does.

pub(crate) mod base64;
mod email;
mod identifiers;
pub(crate) mod network;
pub(crate) mod time;
pub(crate) mod url;

use crate::model::{Release, Since, names};

/// A value of `format` that the server knows for strings.
pub(crate) struct Format {
    /// Without dashes, which the server ignores.
    name: &'static str,
    /// What a value has to be, to follow "is not".
    pub(crate) noun: &'static str,
    pub(crate) example: &'static str,
    pub(crate) accepts: fn(&str) -> bool,
}

const fn format(
    name: &'static str,
    noun: &'static str,
    example: &'static str,
    accepts: fn(&str) -> bool,
) -> Format {
    Format { name, noun, example, accepts }
}

const URI: Format = format("uri", "an absolute URI or path", "https://example.com/a", |text| {
    url::is_request_uri(text, Release::default())
});
const EMAIL: Format =
    format("email", "an email address", "name@example.com", email::is_address_by_name);
const IPV6: Format = format("ipv6", "an IPv6 address", "2001:db8::1", |text| {
    network::is_ipv6(text, Release::default())
});
const MAC: Format = format("mac", "a MAC address", "00:00:5e:00:53:01", network::is_mac);

static FORMATS: [Format; 24] = {
    use identifiers::{is_card_number, is_isbn10, is_isbn13, is_uuid};
    [
        format("datetime", "a time with a zone", "2030-01-31T09:30:00Z", time::is_date_time),
        format("date", "a date", "2030-01-31", |text| time::date(text).is_some()),
        format("duration", "a duration", "1h30m", |text| time::loose_duration(text).is_some()),
        format("byte", "padded standard base64", "aGk=", base64::is_byte_format),
        URI,
        EMAIL,
        format("hostname", "a host name", "www.example.com", network::is_host_name),
        format("ipv4", "an IPv4 address", "192.0.2.1", network::is_ipv4),
        IPV6,
        format("cidr", "a network in CIDR form", "192.0.2.0/24", network::is_cidr),
        MAC,
        format("uuid", "a UUID", "123e4567-e89b-12d3-a456-426614174000", |t| is_uuid(t, None)),
        format("uuid3", "a version 3 UUID", "123e4567-e89b-32d3-a456-426614174000", |text| {
            is_uuid(text, Some(b'3'))
        }),
        format("uuid4", "a version 4 UUID", "123e4567-e89b-42d3-a456-426614174000", |text| {
            is_uuid(text, Some(b'4'))
        }),
        format("uuid5", "a version 5 UUID", "123e4567-e89b-52d3-a456-426614174000", |text| {
            is_uuid(text, Some(b'5'))
        }),
        format("bsonobjectid", "a BSON object ID", "507f1f77bcf86cd799439011", |text| {
            identifiers::is_hex(text, 24)
        }),
        format("isbn", "an ISBN", "978-0321751041", |text| is_isbn10(text) || is_isbn13(text)),
        format("isbn10", "an ISBN-10", "0321751043", is_isbn10),
        format("isbn13", "an ISBN-13", "978-0321751041", is_isbn13),
        format("creditcard", "a card number", "4111 1111 1111 1111", is_card_number),
        format("ssn", "a social security number", "000-12-3456", identifiers::is_ssn),
        format("hexcolor", "a hex colour", "#ff8800", identifiers::is_hex_colour),
        format("rgbcolor", "an RGB colour", "rgb(255, 136, 0)", identifiers::is_rgb_colour),
        format("password", "a password", "anything", |_| true),
    ]
};

/// What a release adds or replaces. Of two with one name, the newer comes first.
static NEWER: [(Since, Format); 7] = [
    (
        Since::StrictHosts,
        Format { accepts: |text| url::is_request_uri(text, Since::StrictHosts.release()), ..URI },
    ),
    (
        Since::BracketedHosts,
        Format {
            accepts: |text| url::is_request_uri(text, Since::BracketedHosts.release()),
            ..URI
        },
    ),
    (Since::BracketedDomains, Format { accepts: email::is_address, ..EMAIL }),
    (
        Since::ShortAddressGroups,
        Format {
            accepts: |text| network::is_ipv6(text, Since::ShortAddressGroups.release()),
            ..IPV6
        },
    ),
    (Since::PlainMacAddresses, Format { accepts: network::is_mac_or_digits, ..MAC }),
    (Since::NameFormats, format("k8sshortname", "a DNS label", "my-name", names::is_dns1123_label)),
    (Since::NameFormats, format("k8slongname", "a DNS subdomain", "my.name", names::is_subdomain)),
];

impl Format {
    /// The format of this name, if a server of release `target` enforces it on objects.
    pub(crate) fn named(name: &str, target: Release) -> Option<&'static Self> {
        let newer =
            NEWER.iter().filter(|(since, _)| since.holds_on(target)).map(|(_, format)| format);
        let is_named = |known: &&Self| name.bytes().filter(|&b| b != b'-').eq(known.name.bytes());
        newer.chain(&FORMATS).find(is_named)
    }
}

/// The value of a non-empty run of ASCII digits, which unlike `str::parse` takes no sign.
fn digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// What `\s` matches in Go.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | '\x0c')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_its_format() {
        for format in FORMATS.iter().chain(NEWER.iter().map(|(_, format)| format)) {
            assert!((format.accepts)(format.example), "{}", format.name);
            assert_eq!((format.accepts)("?"), format.name == "password", "{}", format.name);
        }
    }

    #[test]
    fn formats_are_as_loose_and_as_strict_as_the_servers() {
        for (name, text, expected) in [
            ("byte", "", false),
            ("byte", "aGk", false),
            ("byte", "a-_k", false),
            ("date-time", "2030-01-31T09:30:00", false),
            ("date-time", "2030-01-31t09:30:00z", true),
            ("date", "2030-02-29", false),
            ("duration", "5 bananas 3s", true),
            ("duration", "PT1H", true),
            ("ipv4", "010.0.0.1", true),
            ("hostname", "a-b", true),
            ("hostname", "ab-c", false),
            ("hostname", "é€", true),
            // A letter since Unicode 16, which Go does not know.
            ("hostname", "\u{10d50}", false),
            ("email", "A Name <a@b>", true),
            ("uri", "relative/path", false),
        ] {
            let format = Format::named(name, Release::default()).unwrap();
            assert_eq!((format.accepts)(text), expected, "{name} {text:?}");
        }
    }

    #[test]
    fn formats_change_with_the_release() {
        let accepts =
            |name, text, minor| (Format::named(name, Release::v1(minor)).unwrap().accepts)(text);
        for (name, text, minor, from_then) in [
            ("email", "a@[192.0.2.1]", 32, true),
            ("ipv6", "00000::1", 32, false),
            ("uri", "http://[name]", 34, false),
            ("uri", "http://a[::1]/", 34, true),
            ("uri", "http://a[::1]/", 36, false),
            ("uri", "https://a.example.com:2379,b.example.com:2379", 36, false),
            ("uri", "HTTP://::1/", 36, false),
            ("mac", "00005e005301", 36, true),
        ] {
            let around = [minor - 1, minor].map(|minor| accepts(name, text, minor));
            assert_eq!(around, [!from_then, from_then], "{name} {text}");
        }
        assert!(accepts("uri", "mongodb://a:1,b:2", 36) && accepts("uri", "http://[::1]:8", 36));
        assert!(Format::named("k8s-short-name", Release::v1(34)).is_none());
        assert!(Format::named("k8s-short-name", Release::v1(35)).is_some());
    }
}
