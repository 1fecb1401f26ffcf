//! What the fuzz targets assert of private code. Only cargo-fuzz compiles it.

use crate::cel::compose::rewrite_variables;
use crate::cel::syntax::{ParseError, parse};
use crate::go::regex::{Pattern, for_json_schema};

/// The printed tree parses to an equal one, and rewriting changes no other byte.
pub fn cel_prints_what_it_parsed(text: &str) {
    assert_eq!(rewrite_variables(text, &|name| Some(name.to_owned())), text);
    let Ok(tree) = parse(text) else { return };
    assert_eq!(parse(&text[tree.span.clone()]).as_ref(), Ok(&tree));
    match parse(&tree.to_string()) {
        // `---1` is printed as `-(1)`, which is one level deeper.
        Err(ParseError::TooDeep) if text.matches('-').count() >= 3 => {}
        reparsed => assert_eq!(reparsed, Ok(tree)),
    }
}

/// Testing, searching and the spelling for JSON Schema give one answer.
pub fn regex_searches_agree(source: &str, text: &str) {
    let pattern = match Pattern::compile(source) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.problem().is_empty()),
    };
    let is_match = pattern.is_match(text);
    assert_eq!(pattern.find_all(text).take(8).count() > 0, is_match);
    if let Some(respelt) = for_json_schema(source)
        && let Ok(same) = Pattern::compile(&respelt)
    {
        assert_eq!(same.is_match(text), is_match, "{respelt}");
    }
}
