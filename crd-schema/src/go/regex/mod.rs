//! Regular expressions as the API server has them: Go's RE2 syntax, and its matching.
//!
//! Rust's engines read another dialect, so the syntax is parsed here. No step recurses.

mod automaton;
mod class;
mod error;
mod escape;
mod json_schema;
mod matcher;
mod parse;
mod sample;
#[cfg(test)]
mod tests;
mod unicode;
#[cfg(feature = "tools")]
mod widening;

use std::sync::OnceLock;

use automaton::Automata;
use error::ErrorKind;
pub(crate) use error::PatternError;
pub(crate) use json_schema::for_json_schema;
use matcher::Program;
use parse::Parsed;
use unicode::KnownTo;
#[cfg(test)]
pub(super) use unicode::{CATEGORIES, SCRIPTS};
#[cfg(feature = "tools")]
pub(crate) use widening::widens;

use crate::model::{Release, Since};

/// From this many instructions on, remembering steps is quicker than taking them.
const LARGE_PROGRAM: usize = 256;

/// A pattern that some release of Go accepts. The matcher is built on first use, so checking syntax is cheap.
#[derive(Clone)]
pub(crate) struct Pattern {
    parsed: Parsed,
    program: OnceLock<Program>,
    automata: Automata,
}

impl Pattern {
    pub(crate) fn compile(source: &str) -> Result<Self, PatternError> {
        Ok(Self {
            parsed: parse::parse(source)?,
            program: OnceLock::new(),
            automata: Automata::default(),
        })
    }

    /// As `compile`, but with only the Unicode class names that a server of `target` knows.
    pub(crate) fn compile_for(source: &str, target: Release) -> Result<Self, PatternError> {
        let pattern = Self::compile(source)?;
        let target_go =
            if Since::NewerUnicodeNames.holds_on(target) { KnownTo::Newer } else { KnownTo::Older };
        pattern.name_not_for(target_go).map_or(Ok(pattern), Err)
    }

    /// What a server that was built with another release of Go would refuse.
    pub(crate) fn release_bound_name(&self) -> Option<PatternError> {
        self.name_not_for(KnownTo::All)
    }

    fn name_not_for(&self, go: KnownTo) -> Option<PatternError> {
        let (known_to, name) =
            self.parsed.release_bound_names.iter().find(|(known_to, _)| *known_to != go)?;
        let kind =
            if *known_to == KnownTo::Older { ErrorKind::OlderName } else { ErrorKind::NewerName };
        Some(PatternError { kind, piece: format!(r"\p{{{name}}}") })
    }

    fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::new(&self.parsed.postfix))
    }

    /// Whether the pattern matches anywhere in `text`.
    pub(crate) fn is_match(&self, text: &str) -> bool {
        match self.program() {
            program if program.size() < LARGE_PROGRAM => program.searcher(text).is_match(),
            program => self.automata.is_match(program, text),
        }
    }

    /// The leftmost match, as Go's `FindString` gives it.
    pub(crate) fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.find_all(text).next()
    }

    /// Each match in turn, as Go's `FindAllString` gives them. Each is a search of its own.
    pub(crate) fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let mut searcher = self.program().searcher(text);
        let (mut from, mut last_end) = (Some(0), None);
        std::iter::from_fn(move || {
            loop {
                let found = searcher.find(from?)?;
                let skip = || text[found.end..].chars().next().map(|c| found.end + c.len_utf8());
                from = if found.is_empty() { skip() } else { Some(found.end) };
                // An empty match right after another match does not count.
                if last_end.replace(found.end) != Some(found.end) {
                    return Some(&text[found]);
                }
            }
        })
    }
}
