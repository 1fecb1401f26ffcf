//! Limits that several stages must agree on.

/// How deep schemas and values may nest. Every stage recurses, so whatever builds a model from a
/// user's input refuses more. A property, a list item and a junctor arm are one level each.
pub(crate) const MAX_DEPTH: usize = 128;

/// The largest request body that the server takes.
pub(crate) const MAX_REQUEST_BYTES: u64 = 3 * 1024 * 1024;

/// etcd's default limit on a request.
pub(crate) const MAX_ETCD_BYTES: usize = 1536 * 1024;

/// How much memory findings may take. That is room for about 100,000.
pub(crate) const MAX_FINDINGS_BYTES: usize = 100 << 20;

/// The most that the keys and values of one resource's annotations may add up to.
pub(crate) const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// What one run of a rule may cost on the value that it meets.
pub(crate) const RULE_LIMIT: u64 = 1_000_000;

/// What one rule may cost over all the values that it can meet, and one message expression once.
pub(crate) const RULE_BUDGET: u64 = 10_000_000;

/// What all the rules and message expressions of one version may cost together.
pub(crate) const SCHEMA_BUDGET: u64 = 100_000_000;
