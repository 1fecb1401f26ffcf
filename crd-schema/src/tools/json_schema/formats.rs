//! String formats, which the server and JSON Schema name alike and judge differently.

use super::Object;

/// What comes closest to the server's check of `format` while refusing nothing that it accepts.
///
/// A name is never passed on as it is: validators enforce `time` and `regex`, which the server
/// ignores, and take only ISO 8601 for a `duration`.
#[inline]
pub(super) fn equivalent(format: &str) -> Option<Object> {
    let uuid = |version: &str, variant: &str| {
        format!("^HEX{{8}}-?HEX{{4}}-?{version}HEX{{3}}-?{variant}HEX{{3}}-?HEX{{12}}$")
    };
    let pattern = match format.replace('-', "").as_str() {
        "date" => return Some(Object::of("format", "date")),
        "datetime" => r"^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(.\d+)?([Zz]|[+-]\d\d:\d\d)".into(),
        "ipv4" => r"^([0-9a-fA-F:]*:)?(OCTET\.){3}OCTET$".into(),
        "ipv6" => r"^(HEX*:){2,8}(HEX*|(OCTET\.){3}OCTET)$".into(),
        "cidr" => r"^[0-9a-fA-F:.]+/\d+$".into(),
        "mac" => "^HEX{2,4}([:.-]?HEX{2,4})+$".into(),
        "uuid" => uuid("HEX", "HEX"),
        "uuid3" => uuid("3", "HEX"),
        "uuid4" => uuid("4", "[89abAB]"),
        "uuid5" => uuid("5", "[89abAB]"),
        "bsonobjectid" => "^HEX{24}$".into(),
        "hexcolor" => "^#?(HEX{3}|HEX{6})$".into(),
        "byte" => "^(B64{4})*(B64{2}==|B64{3}=|B64{4})$".into(),
        "uri" => r"^([a-zA-Z][a-zA-Z0-9+.-]*:|/|\*$)".into(),
        "hostname" => "^[^ /:@_]+$".into(),
        "email" => "@".into(),
        "duration" => r"^[+-]?0$|[\d.]\s*[nuµμmshdwNUMSHDW]".into(),
        _ => return None,
    };
    let pattern = pattern
        .replace("HEX", "[0-9a-fA-F]")
        .replace("B64", "[A-Za-z0-9+/]")
        .replace("OCTET", r"0*(25[0-5]|2[0-4]\d|1?\d?\d)");
    Some(Object::of("pattern", pattern.as_str()))
}
