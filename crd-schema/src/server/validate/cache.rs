//! Patterns, rules and long enums, each prepared once however often a CRD repeats it.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::enumeration::EnumIndex;
#[cfg(feature = "cel")]
use crate::cel::{eval::Program, expand::ExpandError};
use crate::go::regex::{Pattern, PatternError};

const LONG_PATTERN_BYTES: usize = 256;

type Compiled = Result<Pattern, PatternError>;

/// The schemas that it is used with must outlive it.
#[derive(Default)]
pub(super) struct CompileCache {
    patterns: Cache<Compiled>,
    long_patterns: ByAddress<Compiled>,
    pub(super) enums: ByAddress<EnumIndex>,
    #[cfg(feature = "cel")]
    pub(super) rules: Cache<Result<Program, ExpandError>>,
}

impl CompileCache {
    pub(super) fn pattern(&self, source: &str) -> Arc<Compiled> {
        let by_text = || self.patterns.get(source, Pattern::compile);
        if source.len() < LONG_PATTERN_BYTES {
            by_text()
        } else {
            self.long_patterns.get(source.as_bytes(), &by_text)
        }
    }
}

/// What was made of a part of a schema that is too long to hash for each value.
pub(super) struct ByAddress<T>(RwLock<HashMap<usize, Arc<T>>>);

impl<T> Default for ByAddress<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T> ByAddress<T> {
    pub(super) fn get<Part>(&self, parts: &[Part], make: &dyn Fn() -> Arc<T>) -> Arc<T> {
        let address = parts.as_ptr().addr();
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&address) {
            return Arc::clone(known);
        }
        let made = make();
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(address, Arc::clone(&made));
        made
    }
}

/// What each source text compiled to.
pub(super) struct Cache<T>(RwLock<HashMap<Box<str>, Arc<T>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T> Cache<T> {
    pub(super) fn get(&self, source: &str, compile: fn(&str) -> T) -> Arc<T> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(source) {
            return Arc::clone(known);
        }
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(entries.entry(source.into()).or_insert_with(|| Arc::new(compile(source))))
    }
}
