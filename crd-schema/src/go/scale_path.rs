//! The paths of the scale subresource. They look like JSONPath, but only the dot is special.

pub(crate) fn keys(path: &str) -> std::str::Split<'_, char> {
    path.strip_prefix('.').unwrap_or(path).split('.')
}
