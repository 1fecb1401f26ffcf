//! Which line breaks of a description its author meant.

/// A line shorter than this was ended by its author, not wrapped by an editor.
pub(super) const WRAPPED_FROM: usize = 45;

/// Whether the line, without its indent, opens or closes a block of code with backticks.
pub(super) fn is_fence(line: &str) -> bool {
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}
