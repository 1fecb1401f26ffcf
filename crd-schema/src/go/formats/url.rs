//! URLs, as Go reads them.

use std::net::Ipv6Addr;

use crate::model::{Release, Since};

/// The parts of a URL, still percent-encoded.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Url<'a> {
    pub(crate) scheme: &'a str,
    /// What follows a scheme that has no `/` after it.
    pub(crate) opaque: &'a str,
    pub(crate) user: Option<&'a str>,
    /// With the port.
    pub(crate) host: &'a str,
    pub(crate) path: &'a str,
    pub(crate) query: Option<&'a str>,
}

/// Whether the text is an absolute URL or an absolute path.
pub(crate) fn is_request_uri(text: &str, target: Release) -> bool {
    Url::parse_on(text, true, target).is_some()
}

impl<'a> Url<'a> {
    /// Reads text that has no fragment. In a request, `//a` is a path and not a host.
    pub(crate) fn parse_on(text: &'a str, in_request: bool, target: Release) -> Option<Self> {
        if text.bytes().any(|byte| byte.is_ascii_control()) || text.starts_with(':') {
            return None;
        }
        if text == "*" {
            return Some(Self { path: text, ..Self::default() });
        }
        let (scheme, rest) =
            text.split_once(':').filter(|(start, _)| is_scheme(start)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').map_or((rest, None), |(a, b)| (a, Some(b)));
        let mut url = Self { scheme, path: rest, query, ..Self::default() };
        if !rest.starts_with('/') {
            if !scheme.is_empty() {
                return Some(Self { opaque: rest, path: "", ..url });
            }
            if in_request || rest.split('/').next().is_some_and(|first| first.contains(':')) {
                return None;
            }
        }
        let may_have_host = !scheme.is_empty() || !(in_request || rest.starts_with("///"));
        if let Some(rest) = rest.strip_prefix("//").filter(|_| may_have_host) {
            let authority;
            (authority, url.path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            (url.user, url.host) =
                authority.rsplit_once('@').map_or((None, authority), |(a, b)| (Some(a), b));
        }
        if Since::StrictHosts.holds_on(target) && !url.has_strict_host() {
            return None;
        }
        if let Some(open) = url.host.rfind('[').filter(|_| Since::BracketedHosts.holds_on(target)) {
            // What is before the bracket is dropped unread.
            url.host = &url.host[open..];
            let (address, _) = url.host[1..].rsplit_once(']')?;
            let (address, zone) = address.split_once("%25").unwrap_or((address, "none"));
            address.parse::<Ipv6Addr>().ok().filter(|_| !zone.is_empty())?;
        }
        let is_valid =
            url.user.is_none_or(is_user) && is_host(url.host) && unescape(url.path).is_some();
        is_valid.then_some(url)
    }

    /// Other schemes than HTTP may list several hosts, each with its port.
    fn has_strict_host(&self) -> bool {
        let is_http = ["http", "https"].iter().any(|http| self.scheme.eq_ignore_ascii_case(http));
        match self.host.rfind('[') {
            Some(open) => open == 0,
            None => !is_http || self.host.find(':') == self.host.rfind(':'),
        }
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && is_made_of(text, "+-.")
}

fn is_user(text: &str) -> bool {
    is_made_of(text, "-._:~!$&'()*+,;=%@") && unescape(text).is_some()
}

fn is_host(text: &str) -> bool {
    let port = match text.strip_prefix('[') {
        Some(inner) => match inner.rsplit_once(']') {
            Some((_, port)) => port,
            None => return false,
        },
        None => text.rfind(':').map_or("", |colon| &text[colon..]),
    };
    let is_number = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
    // Only bytes outside ASCII may be escaped, and the sign that opens an IPv6 zone.
    let is_escape = |after: &str| after.starts_with("25") || after >= "8";
    (port.is_empty() || port.strip_prefix(':').is_some_and(is_number))
        && text.split(|c: char| !c.is_ascii()).all(|run| is_made_of(run, "!$&'()*+,;=:[]<>\"-_.~%"))
        && text.split('%').skip(1).all(is_escape)
        && unescape(text).is_some()
}

/// Whether the text holds only ASCII letters, digits and these marks.
pub(crate) fn is_made_of(text: &str, marks: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

/// Undoes percent-encoding. `None` if a `%` lacks its two hex digits.
pub(crate) fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut bytes = text.bytes();
    let mut plain = Vec::with_capacity(text.len());
    while let Some(byte) = bytes.next() {
        let mut digit = || char::from(bytes.next()?).to_digit(16);
        plain.push(if byte == b'%' { (digit()? * 16 + digit()?) as u8 } else { byte });
    }
    Some(plain)
}
