//! URLs.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Context, Function, overloads};
use crate::cel::eval::collections::{Key, Map};
use crate::cel::eval::value::Value::{Bool, String as Str};
use crate::cel::eval::value::{Outcome, Value, invalid, no_overload};
use crate::go::formats::url::{Url, is_made_of, is_request_uri, unescape};
use crate::model::Release;
use crate::model::order::grouped_by_name;

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "isURL" => overloads!(in call; [Str(text)] => Bool(is_request_uri(text, call.target))),
        "url" => overloads!(in call; [Str(text)] => {
            if !is_request_uri(call.read(text)?, call.target) || parse(text, call.target).is_none() {
                return Err(invalid(text, "an absolute URL or path"));
            }
            Value::Url(text.clone())
        }),
        "getScheme" => {
            |args, call| part(args, call, |url| Value::text(url.scheme.to_ascii_lowercase()))
        }
        "getHost" => |args, call| part(args, call, |url| Value::text(decoded(url.host))),
        "getHostname" => {
            |args, call| part(args, call, |url| Value::text(decoded(name_and_port(url.host).0)))
        }
        "getPort" => |args, call| part(args, call, |url| Value::text(name_and_port(url.host).1)),
        "getEscapedPath" => {
            |args, call| part(args, call, |url| Value::text(escaped_path(url.path)))
        }
        "getQuery" => |args, call| part(args, call, |url| query(url.query.unwrap_or_default())),
        _ => return None,
    })
}

fn parse(text: &str, target: Release) -> Option<Url<'_>> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    unescape(fragment).and(Url::parse_on(text, false, target))
}

fn part<'a>(arguments: &[Value], call: &mut Context, read: fn(&Url) -> Value<'a>) -> Outcome<'a> {
    let [Value::Url(text)] = arguments else { return Err(no_overload(arguments)) };
    call.meter.visit_members(text.len() / 2)?;
    parse(text, call.target).map(|url| read(&url)).ok_or_else(|| no_overload(arguments))
}

fn decoded(text: &str) -> String {
    String::from_utf8_lossy(&unescape(text).unwrap_or_default()).into()
}

fn name_and_port(host: &str) -> (&str, &str) {
    let split =
        host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    let (name, port) = split.unwrap_or((host, ""));
    (name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name), port)
}

/// As it was written, unless something in it still needs escaping.
fn escaped_path(path: &str) -> String {
    if is_made_of(path, "-_.~$&+,/:;=@!'()*[]%") {
        return path.to_owned();
    }
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    unescape(path).unwrap_or_default().into_iter().map(escape).collect()
}

/// Malformed pairs are passed over.
fn query<'a>(query: &str) -> Value<'a> {
    let mut pairs = vec![];
    for pair in query.replace('+', " ").split('&') {
        if !pair.is_empty() && !pair.contains(';') && unescape(pair).is_some() {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            pairs.push((decoded(key), decoded(value)));
        }
    }
    let mut values = vec![];
    for (key, value) in &pairs {
        values.push((key.as_str(), value.as_str()));
    }
    let mut entries = BTreeMap::new();
    for (key, texts) in grouped_by_name(&values) {
        let mut values = vec![];
        for text in texts {
            values.push(Value::text(text));
        }
        entries.insert(Key::String(key.to_owned()), (Value::text(key), Value::list(values)));
    }
    Value::Map(Map::Built(Rc::new(entries)))
}
