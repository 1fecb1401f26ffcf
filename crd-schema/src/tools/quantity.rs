//! The patterns by which a schema says that a value is one of Kubernetes' quantities.

pub(super) use crate::shape::library::others::QUANTITY_PATTERN as PATTERN;

/// Unlike ours and unlike Kubernetes' parser, it takes a fraction in the exponent.
pub(super) const CONTROLLER_GEN_PATTERN: &str = r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$";

pub(super) fn is_pattern(pattern: &str) -> bool {
    [PATTERN, CONTROLLER_GEN_PATTERN].contains(&pattern)
}
