//! What the server charges for making a list or a map, both in its estimate and at run time.

pub(crate) const LIST_LITERAL: u64 = 10;

#[cfg(feature = "cel")]
pub(super) const MAP_LITERAL: u64 = 30;

/// For a call that makes a list, apart from its size.
#[cfg(feature = "cel")]
pub(super) const NEW_LIST: u64 = 11;
