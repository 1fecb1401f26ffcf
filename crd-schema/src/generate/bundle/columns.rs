//! Printer columns and selectable fields: those marked on fields, and what is inferred for all.

use super::declaration::ColumnRequest;
use crate::go::json_path::push_field;
use crate::meaning::ValueSet;
use crate::model::{Code, CollectVec, Column, ColumnType, Diagnostic, Path, Schema, Step};
use crate::server::check::column_target;

const CREATED: &str = ".metadata.creationTimestamp";

#[derive(Default)]
pub(super) struct OnFields {
    pub(super) columns: Vec<ColumnRequest>,
    pub(super) selectable: Vec<String>,
}

pub(super) fn on_fields(object: &ValueSet, diagnostics: &mut Vec<Diagnostic>) -> OnFields {
    let mut found = OnFields::default();
    let (mut shown, mut repeated) = (vec![], vec![]);
    object.walk(&mut |set, path| {
        if set.rust.columns.is_empty() && !set.rust.is_selectable {
            return;
        }
        let Some(json_path) = json_path(path) else {
            return repeated.push((set.docs.origin, path.clone()));
        };
        shown.push(set.docs.origin);
        for column in &set.rust.columns {
            // Variants that share a field may each mark it.
            if !found
                .columns
                .iter()
                .any(|known| known.name == column.name && known.json_path == json_path)
            {
                found
                    .columns
                    .push(ColumnRequest { json_path: json_path.clone(), ..(*column).into() });
            }
        }
        if set.rust.is_selectable && !found.selectable.contains(&json_path) {
            found.selectable.push(json_path);
        }
    });
    // A type may well appear both in a list and by itself.
    for (origin, path) in repeated.into_iter().filter(|(origin, _)| !shown.contains(origin)) {
        let what =
            "a column or selectable field needs one value, but this field is in a list or map";
        let help = "put `print_column(name = .., json_path = ..)` on the spec type, with an index or a filter";
        diagnostics.push(
            Diagnostic::error(Code::BadFieldColumn, what)
                .with_help(help)
                .at(path)
                .written_at(origin),
        );
    }
    found
}

/// `None` inside a list or a map.
fn json_path(path: &Path) -> Option<String> {
    let mut text = String::new();
    for step in path.steps() {
        let Step::Property(name) = step else { return None };
        push_field(&mut text, name);
    }
    Some(text)
}

/// The columns with their types.
pub(super) fn typed(requests: impl Iterator<Item = ColumnRequest>, object: &Schema) -> Vec<Column> {
    let column = |ColumnRequest { name, json_path, ty, format, priority, description }| {
        let ty = ty.unwrap_or_else(|| inferred_type(object, &json_path));
        Column { name, ty, json_path, format, priority, description }
    };
    requests.map(column).collect_vec()
}

/// An error for each column whose name an earlier one has.
pub(super) fn report_namesakes(columns: &[Column], found: &mut Vec<Diagnostic>) {
    for (position, Column { name, json_path, .. }) in columns.iter().enumerate() {
        let twin = columns[..position].iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let Some(twin) = twin else { continue };
        let what =
            format!("two columns are named `{name}`: `{}` and `{json_path}`", twin.json_path);
        let help = "rename one; a field whose type is used twice needs its columns on the spec type, by `json_path`";
        found.push(Diagnostic::error(Code::BadFieldColumn, what).with_help(help));
    }
}

/// The server shows an Age by itself only if there is no other column.
pub(super) fn add_age(columns: &mut Vec<Column>) {
    let has_age = columns
        .iter()
        .any(|column| column.json_path == CREATED || column.name.eq_ignore_ascii_case("age"));
    if !columns.is_empty() && !has_age {
        let (name, json_path) = ("Age".to_owned(), CREATED.to_owned());
        columns.push(Column {
            name,
            ty: ColumnType::Date,
            json_path,
            format: None,
            priority: 0,
            description: None,
        });
    }
}

/// A path that leads nowhere is for `check` to report.
fn inferred_type(object: &Schema, json_path: &str) -> ColumnType {
    match column_target(object, json_path).map_or(ColumnType::String, ColumnType::best_for) {
        // A date shows as an age, or as `<invalid>` if it lies ahead, as a time that is asked for does.
        ColumnType::Date
            if !json_path.starts_with(".status") && !json_path.starts_with(".metadata") =>
        {
            ColumnType::String
        }
        best => best,
    }
}
