//! Addresses and URLs.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use super::{respelt, text};
use crate::model::Number::Integer;
use crate::shape::standard::shapes;

/// `format: ipv4` admits leading zeros, and Rust does not.
macro_rules! v4 {
    () => {
        v4!(r"(25[0-5]|(2[0-4]|1\d|[1-9])?\d)")
    };
    ($byte:literal) => {
        concat!("(", $byte, r"\.){3}", $byte)
    };
}

/// Eight groups, or one arm for each number of groups before `::`.
#[rustfmt::skip]
macro_rules! v6 {
    () => { v6!(r"[\da-fA-F]{1,4}") };
    ($group:literal) => {
        concat!(
            "((", $group, ":){7}(", $group, "|:)",
            "|(", $group, ":){6}:(", $group, ")?",
            "|(", $group, ":){5}(:|(:", $group, "){1,2})",
            "|(", $group, ":){4}(:|(:", $group, "){1,3})",
            "|(", $group, ":){3}(:|(:", $group, "){1,4})",
            "|(", $group, ":){2}(:|(:", $group, "){1,5})",
            "|(", $group, ")?:(:|(:", $group, "){1,6})",
            "|:(:", $group, "){7})"
        )
    };
}

/// Rust writes an IPv4-mapped address with dots.
macro_rules! any_v6 {
    () => {
        concat!("(", v6!(), "|::ffff:", v4!(), ")")
    };
}

macro_rules! port {
    () => {
        r":([0-5]?\d{1,4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])"
    };
}

macro_rules! scoped_v6 {
    () => {
        concat!(r"\[", any_v6!(), r"(%[0-3]?\d{1,9})?\]")
    };
}

// The lengths follow from the patterns. They are there to bound the cost of rules.
shapes! {
    [] Ipv4Addr => text!(Format("ipv4"), MaxLength(Integer(15)), Pattern(concat!("^", v4!(), "$")));
    [] Ipv6Addr => respelt!(Address; Format("ipv6"), MaxLength(Integer(39)), Pattern(concat!("^", any_v6!(), "$")));
    [] IpAddr => respelt!(Address; MaxLength(Integer(39)), Pattern(concat!("^((::ffff:)?", v4!(), "|", v6!(), ")$")));
    [] SocketAddrV4 => text!(MaxLength(Integer(21)), Pattern(concat!("^", v4!(), port!(), "$")));
    [] SocketAddrV6 => respelt!(Other; MaxLength(Integer(58)), Pattern(concat!("^", scoped_v6!(), port!(), "$")));
    [] SocketAddr => respelt!(
        Other;
        MaxLength(Integer(58)),
        Pattern(concat!("^(", v4!(), "|", scoped_v6!(), ")", port!(), "$")),
    );
}

/// `format: uri` is another grammar: it admits `/path` and refuses `https://a/100%`.
///
/// The parser reads the host of `http`, `https`, `ws`, `wss` and `ftp` as a domain. Its last label
/// must not be a number, and a label that starts with `xn--` must be valid Punycode, which no
/// pattern can tell. A pattern has no "but not" either, so the first letters of a scheme decide.
#[cfg(any(feature = "url", feature = "schemars"))]
#[rustfmt::skip]
const URL: &str = {
    macro_rules! label_after_x { () => { r"[xX]([nN](-?|-?\w[\w-]*)|[\d_a-mo-zA-MO-Z-][\w-]*)?" }; }
    macro_rules! user { () => { r"([\w!$%&'()*+,.:;=~-]*@)?" }; }
    concat!(
        r"^((([hw]|f[a-hj-z])[a-z\d+.-]*://", user!(), "(", v4!(),
        r"|(([\d_a-wyzA-WYZ-][\w-]*|", label_after_x!(), r")\.)*",
        r"(([_a-wyzA-WYZ-]|\d+[_a-wyzA-WYZ-]|\d*[1-9][xX])[\w-]*|", label_after_x!(), r")\.?)",
        r"|[a-egi-vx-z][a-z\d+.-]*://", user!(), r"[\w!$%&'()*+,.;=~-]+",
        r"|([a-eg-z]|f[a-hj-z])[a-z\d+.-]*://", user!(), r"\[", v6!(), r"\])",
        "(", port!(), ")?([/?#][ -~]*)?",
        r"|file:///[ -~]*|[a-egi-vx-z][a-z\d+.-]*:(///[ -~]*|/?([ -.0-~][ -~]*)?))$"
    )
};

#[cfg(any(feature = "url", feature = "schemars"))]
pub(crate) const URL_TEXT: crate::shape::Kind = respelt!(Other; Pattern(URL));

#[cfg(feature = "url")]
shapes! {
    [] url::Url => URL_TEXT;
}
