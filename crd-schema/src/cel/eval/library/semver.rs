//! Semantic versions.

use std::rc::Rc;

use super::{Function, overloads};
use crate::cel::eval::value::Value::{Bool, Int, String as Str};
use crate::cel::eval::value::{Outcome, Value, invalid};
use crate::go::formats::url::is_made_of;
use crate::model::CollectVec;

/// The order of the fields and variants is the order of precedence. Build metadata has none.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cel) struct Semver {
    numbers: [u64; 3],
    is_release: bool,
    pre_release: Vec<Identifier>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "semver" => overloads! { in call;
            [Str(text)] => version(call.read(text)?, false)?,
            [Str(text), Bool(normalise)] => version(call.read(text)?, *normalise)?,
        },
        "isSemver" => overloads! { in call;
            [Str(text)] => Bool(version(call.read(text)?, false).is_ok()),
            [Str(text), Bool(normalise)] => Bool(version(call.read(text)?, *normalise).is_ok()),
        },
        "major" => overloads!([Value::Semver(version)] => Int(version.numbers[0] as i64)),
        "minor" => overloads!([Value::Semver(version)] => Int(version.numbers[1] as i64)),
        "patch" => overloads!([Value::Semver(version)] => Int(version.numbers[2] as i64)),
        _ => return None,
    })
}

fn version<'a>(text: &str, normalise: bool) -> Outcome<'a> {
    let version = if normalise { parse(&normalised(text)) } else { parse(text) };
    version
        .map(|version| Value::Semver(Rc::new(version)))
        .ok_or_else(|| invalid(text, "a semantic version"))
}

/// Drops a `v` and leading zeros, and adds a missing minor or patch number.
fn normalised(text: &str) -> String {
    let parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(|part| {
        let trimmed = part.trim_start_matches('0');
        match trimmed.starts_with(|c: char| c.is_ascii_digit()) {
            _ if part.len() < 2 => part.to_owned(),
            true => trimmed.to_owned(),
            false => format!("0{trimmed}"),
        }
    });
    let mut parts = parts.collect_vec();
    parts.resize(3, "0".into());
    parts.join(".")
}

fn parse(text: &str) -> Option<Semver> {
    let number = |text: &str| text.parse::<u64>().ok().filter(|number| number.to_string() == text);
    let is_word = |word: &str| !word.is_empty() && is_made_of(word, "-");
    let identifier = |word: &str| match word.bytes().all(|byte| byte.is_ascii_digit()) {
        true => number(word).map(Identifier::Number),
        false => is_word(word).then(|| Identifier::Word(word.to_owned())),
    };
    let (text, build) = text.split_once('+').unwrap_or((text, "none"));
    let (core, pre_release) = match text.split_once('-') {
        Some((core, words)) => {
            let mut identifiers = Vec::new();
            for word in words.split('.') {
                identifiers.push(identifier(word)?);
            }
            (core, identifiers)
        }
        None => (text, Vec::new()),
    };
    let [major, minor, patch] = core.splitn(3, '.').collect_vec()[..] else { return None };
    let numbers = [number(major)?, number(minor)?, number(patch)?];
    let version = Semver { numbers, is_release: pre_release.is_empty(), pre_release };
    build.split('.').all(is_word).then_some(version)
}
