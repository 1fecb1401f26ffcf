//! The fields that the scale subresource reads. The server refuses null in them.

use crate::go::scale_path;
use crate::meaning::ValueSet;
use crate::model::{Code, CollectVec, Diagnostic, Path, Scale, Step};

/// Takes null out of each, so that the server drops a `None` that is written, and warns of the rest.
pub(super) fn prepare(object: &mut ValueSet, scale: &Scale, found: &mut Vec<Diagnostic>) {
    let paths = [Some(&scale.spec_path), Some(&scale.status_path), scale.selector_path.as_ref()];
    for path in paths.into_iter().flatten() {
        let keys = scale_path::keys(path).collect_vec();
        share(object, &keys);
        let Some((set, may_be_absent)) = field(object, &keys) else { continue };
        let drops_null = set.is_nullable() && set.default.is_none() && !set.rust.never_writes_null;
        let (what, help) = if may_be_absent && *path == scale.spec_path {
            (
                "reading `/scale`, as autoscalers do, fails for an object that lacks this field",
                "make it a plain integer with a default, such as `#[crd(default = 1)]`",
            )
        } else if drops_null {
            (
                "the server takes no null on a scale path, so server-side apply of `None` is refused",
                "give the field `#[serde(skip_serializing_if = \"Option::is_none\")]`",
            )
        } else {
            continue;
        };
        if drops_null {
            set.types = set.types.non_null();
        }
        let path: Path = keys.iter().map(|key| Step::Property((*key).to_owned())).collect();
        let warning = Diagnostic::warning(Code::PathToNull, what).with_help(help);
        found.push(warning.at(path).written_at(set.docs.origin));
    }
}

/// The field at the end of the keys, and whether it or any above it may be absent.
fn field<'a>(set: &'a mut ValueSet, keys: &[&str]) -> Option<(&'a mut ValueSet, bool)> {
    let Some((key, rest)) = keys.split_first() else { return Some((set, false)) };
    let member = set.members.get_mut(*key)?;
    let may_be_absent = !member.is_always_stored() || member.set.is_nullable();
    field(&mut member.set, rest).map(|(set, below)| (set, may_be_absent || below))
}

/// A write to `/scale` takes no part of an atomic value, so the next apply would undo it in silence.
fn share(set: &mut ValueSet, keys: &[&str]) {
    let Some((key, rest)) = keys.split_first() else { return };
    set.for_each_layer(&mut |layer| {
        layer.rust.is_scaled = true;
        if let Some(member) = layer.members.get_mut(*key) {
            share(&mut member.set, rest);
        }
    });
}
