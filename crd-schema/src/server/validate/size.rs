//! The limits on an object's size.

use crate::go::go_value_size;
use crate::model::{Code, Diagnostic, Json, MAX_ETCD_BYTES, MAX_REQUEST_BYTES};

/// The least that the server adds before it stores an object: a uid, a time, and the key twice.
const ADDED_BYTES: usize = 200;

/// The most that an object may have once it is pruned and has its defaults.
pub(super) const MAX_STORED_BYTES: usize = MAX_ETCD_BYTES - ADDED_BYTES;

const KEEP_OUTSIDE: &str = "keep bulk data outside the object, and refer to it";

pub(super) fn check_sent(bytes: usize) -> Result<(), Diagnostic> {
    if bytes as u64 > MAX_REQUEST_BYTES { Err(too_large_to_send(bytes)) } else { Ok(()) }
}

pub(crate) fn too_large_to_send(least_bytes: usize) -> Diagnostic {
    let message = format!(
        "the object has {least_bytes} bytes or more, and a request may have {MAX_REQUEST_BYTES}"
    );
    Diagnostic::error(Code::ObjectTooLarge, message).with_help(KEEP_OUTSIDE)
}

pub(super) fn check_stored(object: &Json) -> Result<(), Diagnostic> {
    let bytes = go_value_size(object);
    if bytes <= MAX_STORED_BYTES {
        return Ok(());
    }
    let message = format!(
        "the object takes {bytes} bytes to store, and etcd has room for {MAX_STORED_BYTES}"
    );
    Err(Diagnostic::error(Code::ObjectTooLarge, message).with_help(KEEP_OUTSIDE))
}

pub(super) fn outgrown_by_defaults() -> Diagnostic {
    let message = format!(
        "with this default, the object outgrows the {MAX_STORED_BYTES} bytes that etcd has room for"
    );
    Diagnostic::error(Code::ObjectTooLarge, message)
        .with_help("make the CRD's defaults smaller, or write fewer values that get them")
}
