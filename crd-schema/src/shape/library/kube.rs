//! The shapes of kube's own field types.

use super::respelt;
use crate::model::Number;
use crate::shape::standard::shapes;

/// Go's syntax, with so few digits that kube's parser cannot overflow within the length limit. The
/// last branch is for what kube writes of a long duration: seconds alone.
///
/// The format `duration` will not do: it admits "1 day", and refuses more than 292 years.
const DURATION: &str = concat!(
    r"^[-+]?(0|(([0-9]{1,14}(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+",
    r"|[0-9]{15,19}(\.[0-9]+)?(ns|us|µs|μs|ms|s))$",
);

shapes! {
    [] kube_core::Duration => respelt!(GoDuration; Pattern(DURATION), MaxLength(Number::Integer(64)));
}
