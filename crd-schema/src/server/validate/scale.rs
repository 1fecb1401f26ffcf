//! The values that the scale subresource reads.

use super::report::shown;
use crate::go::scale_path;
use crate::model::{Code, Diagnostic, Findings, Json, Path, Scale};

#[inline]
pub(super) fn check(object: &Json, scale: &Scale, with_spec: bool, found: &mut Findings) {
    let is_count = |value: &Json| matches!(value, Json::Integer(0..=0x7fff_ffff));
    for path in with_spec.then_some(&scale.spec_path).into_iter().chain([&scale.status_path]) {
        found.extend(check_path(object, path, is_count, "an integer from 0 to 2147483647"));
    }
    if let Some(path) = scale.selector_path.as_ref().filter(|path| !path.is_empty()) {
        found.extend(check_path(object, path, |value| value.as_str().is_some(), "a string"));
    }
}

#[inline]
fn check_path(
    object: &Json,
    path: &str,
    fits: fn(&Json) -> bool,
    wanted: &str,
) -> Option<Diagnostic> {
    let mut value = object;
    for key in scale_path::keys(path) {
        value = match value {
            Json::Null => return None,
            Json::Object(fields) => fields.get(key)?,
            _ => return Some(unreadable(value, path, wanted)),
        };
    }
    (!fits(value)).then(|| unreadable(value, path, wanted))
}

#[inline]
fn unreadable(value: &Json, path: &str, wanted: &str) -> Diagnostic {
    let path = path.strip_prefix('.').unwrap_or(path);
    let message = format!("the scale subresource cannot use {}", shown(value));
    Diagnostic::error(Code::InvalidScaleValue, message)
        .with_help(format!("make `{path}` {wanted}"))
        .at(Path::of_keys(path))
}
