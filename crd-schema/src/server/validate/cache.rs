//! Patterns and rules, each compiled once however often a CRD repeats it.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

#[cfg(feature = "cel")]
use crate::cel::{eval::Program, expand::ExpandError};
use crate::go::regex::{Pattern, PatternError};

#[derive(Default)]
pub(super) struct CompileCache {
    pub(super) patterns: Cache<Result<Pattern, PatternError>>,
    #[cfg(feature = "cel")]
    pub(super) rules: Cache<Result<Program, ExpandError>>,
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
