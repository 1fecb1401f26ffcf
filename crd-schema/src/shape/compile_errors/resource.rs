//! Whether the keys that declare a resource fit its types.

use super::message::{Message, same_text};
use super::path::{PathStep, Syntax, Target, follow, nowhere};
use super::search::{KeyTarget, Search};
use super::{Fault, bail_on, fault, field, names};
use crate::model::{PrintColumnArgs, Types};
use crate::shape::{CustomResourceSchema, ScaleArgs, Setting, Shape, UNKNOWN, each, has};

/// The whole object, as far as paths need it.
#[derive(Clone, Copy)]
struct Object {
    spec: &'static Shape,
    status: Option<&'static Shape>,
    spec_is_root: bool,
}

#[inline]
pub(super) const fn fault(spec: &'static Shape, layout: &[Setting], setting: &Setting) -> Fault {
    let mut object = Object { spec, status: None, spec_is_root: has!(layout, Setting::Root) };
    each!(key in layout => {
        if let Setting::Status(status) = key {
            object.status = Some(*status);
        }
    });
    match setting {
        Setting::Group(group) => names::group_fault(group),
        Setting::Version(version) => names::label_fault("version", version, "v1"),
        Setting::Plural(plural) => names::label_fault("plural", plural, "crontabs"),
        Setting::Singular(singular) => names::label_fault("singular", singular, "crontab"),
        Setting::ShortName(name) => names::label_fault("short name", name, "ct"),
        Setting::Category(name) => names::label_fault("category", name, "all"),
        Setting::Kind(kind) => names::kind_fault("kind", kind, "List".len()),
        Setting::ListKind(kind) => names::kind_fault("list_kind", kind, 0),
        Setting::Status(status) if !status.types().meets(Types::OBJECT) => fault!(
            "the status is ",
            status.types().describe(),
            ", but clients and server-side apply \
             expect an object\nhelp: make it a field of a struct"
        ),
        Setting::Status(status) => field::fault("status", status, &[]),
        Setting::Root if !spec.types().is_only(Types::OBJECT) && !spec.is_opaque() => fault!(
            "`root` puts the fields of an object at the top level, but this type is ",
            spec.types().describe(),
            "\nhelp: remove `root`"
        ),
        // The server takes a path that leads nowhere, and generation warns of it.
        Setting::Scale(_) | Setting::PrintColumn(_) if has!(layout, Setting::Verbatim) => None,
        Setting::Scale(scale) => scale_fault(object, scale),
        Setting::PrintColumn(column) => column_fault(object, column),
        Setting::SelectableField(path) => selectable_fault(object, path),
        _ => None,
    }
}

// Const code cannot box the message.
#[allow(clippy::result_large_err)]
#[inline]
const fn resolve(object: Object, path: &str) -> Result<Target, Message> {
    if let [b'{', inner @ .., b'}'] = path.as_bytes() {
        let why = "a path in a CRD has no braces\nhelp: write \"";
        return Err(nowhere(path, &[why, super::message::text(inner), "\""]));
    }
    if !matches!(path.as_bytes(), [b'.', ..]) {
        return Err(nowhere(path, &["a path starts with a dot\nhelp: write \".", path, "\""]));
    }
    let unknown = Target { member: KeyTarget::Other(UNKNOWN), entered_list: false };
    let Some((PathStep::Key(first), rest)) = Syntax::JsonPath.next_step(path) else {
        return Ok(unknown);
    };
    let top = match (first.as_bytes(), object.status) {
        // The server's own fields are checked at generation.
        (b"metadata", _) => return Ok(unknown),
        (b"apiVersion" | b"kind", _) => str::SHAPE,
        (b"status", Some(status)) => status,
        _ if object.spec_is_root => {
            return follow(Syntax::JsonPath, KeyTarget::Other(object.spec), path, path);
        }
        (b"spec", _) => object.spec,
        (b"status", None) => {
            return Err(nowhere(path, &["the resource has no status\nhelp: add `status = Type`"]));
        }
        _ if Search::declares(object.spec, first) => {
            return Err(nowhere(
                path,
                &["it starts at the top of the object\nhelp: write \".spec", path, "\""],
            ));
        }
        _ => {
            let help = "`\nhelp: the fields there are `apiVersion`, `kind`, `metadata`, `spec`";
            let status = if object.status.is_some() { ", `status`" } else { "" };
            return Err(nowhere(path, &["there is no field `", first, help, status]));
        }
    };
    follow(Syntax::JsonPath, KeyTarget::Other(top), path, rest)
}

/// Resolves a path, or returns why it does not resolve.
macro_rules! resolved {
    ($object:expr, $path:expr) => {
        match resolve($object, $path) {
            Ok(target) => target,
            Err(message) => return Some(message),
        }
    };
}

#[inline]
const fn scale_fault(object: Object, scale: &ScaleArgs) -> Fault {
    bail_on!(scale_path_fault(object, "spec_path", scale.spec_path, "spec", Types::INTEGER));
    bail_on!(scale_path_fault(object, "status_path", scale.status_path, "status", Types::INTEGER));
    let Some(path) = scale.selector_path else { return None };
    let under = if starts_under(path, "spec") { "spec" } else { "status" };
    scale_path_fault(object, "selector_path", path, under, Types::STRING)
}

#[inline]
const fn starts_under(path: &str, top: &str) -> bool {
    matches!(Syntax::JsonPath.next_step(path), Some((PathStep::Key(first), rest)) if same_text(first, top) && !rest.is_empty())
}

#[inline]
const fn scale_path_fault(
    object: Object,
    key: &str,
    path: &str,
    under: &str,
    wanted: Types,
) -> Fault {
    let target = resolved!(object, path);
    let shape = target.member.shape();
    if !starts_under(path, under) || target.entered_list {
        return fault!(
            "`",
            key,
            "` cannot be `",
            path,
            "`\nhelp: name a field under `.",
            under,
            "` that is not in a list"
        );
    }
    if shape.types().is_only(wanted) || shape.is_opaque() {
        return None;
    }
    fault!(
        "`",
        key,
        "` needs ",
        wanted.describe(),
        ", but `",
        path,
        "` is ",
        shape.types().describe(),
        "\nhelp: point it at another field, or change the field's type"
    )
}

#[inline]
const fn column_fault(object: Object, column: &PrintColumnArgs) -> Fault {
    let Some(path) = column.json_path else { return None };
    let shape = resolved!(object, path).member.shape();
    let Some(ty) = column.r#type else { return None };
    if shape.is_opaque() || shape.types().is_only(ty.shows()) {
        return None;
    }
    fault!(
        "the column `",
        column.name,
        "` has the type \"",
        ty.as_str(),
        "\", but `",
        path,
        "` is ",
        shape.types().describe(),
        "\nhelp: remove `type`, and it is taken from the field"
    )
}

#[inline]
const fn selectable_fault(object: Object, path: &str) -> Fault {
    let target = resolved!(object, path);
    let shape = target.member.shape();
    if target.entered_list {
        return fault!("`", path, "` is inside a list\nhelp: select on a field that occurs once");
    }
    if shape.is_opaque() || shape.types().is_selectable() {
        return None;
    }
    fault!(
        "a selectable field is a string, an integer or a boolean, but `",
        path,
        "` is ",
        shape.types().describe(),
        "\nhelp: select on another field"
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::model::ColumnType;

    /// Whether the column compiles on a spec whose paths of two keys all lead to a float.
    fn compiles(ty: ColumnType, path: &'static str) -> bool {
        let column = PrintColumnArgs {
            name: "A",
            json_path: Some(path),
            r#type: Some(ty),
            format: None,
            priority: None,
            description: None,
        };
        let spec = <BTreeMap<String, BTreeMap<String, f64>>>::SHAPE;
        column_fault(Object { spec, status: None, spec_is_root: false }, &column).is_none()
    }

    #[test]
    fn a_column_that_the_server_fills_compiles() {
        assert!(compiles(ColumnType::Integer, ".spec.a.b"));
        assert!(compiles(ColumnType::Number, ".spec['a.b']"));
        assert!(!compiles(ColumnType::Number, ".spec['a']"));
        assert!(!compiles(ColumnType::Boolean, ".spec.a.b"));
    }
}
