//! Names of files that are made from the names in a CRD, which may hold anything.

/// Changes no valid name but for its case. An unchecked one must not lead out of the folder.
pub(super) fn file_name_part(name: &str) -> String {
    let safe = name.chars().enumerate().map(|(position, c)| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' => c.to_ascii_lowercase(),
        '.' if position > 0 => c,
        _ => '_',
    });
    if name.is_empty() { "_".to_owned() } else { safe.collect() }
}
