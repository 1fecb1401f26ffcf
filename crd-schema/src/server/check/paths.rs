//! Follows a path through a schema, to say what it points at.

use super::report::noun;
use crate::go::json_path;
use crate::go::json_path::Segment;
use crate::model::text::{listed, nearest};
use crate::model::{Additional, Path, Schema, Step, Type};

/// Why a path leads nowhere.
pub(super) struct DeadEnd {
    pub(super) problem: String,
    pub(super) help: String,
}

/// The node that the path ends at, or `None` if the schema does not say what is there.
pub(super) fn resolve<'a>(
    root: &'a Schema,
    path: &[Segment],
) -> Result<Option<&'a Schema>, DeadEnd> {
    follow(Position { node: root, path: Path::default(), keeps_unknown: false }, path)
}

/// The node that a column's path ends at, if it leads to one.
pub(crate) fn column_target<'a>(root: &'a Schema, json_path: &str) -> Option<&'a Schema> {
    resolve(root, &json_path::parse(json_path).ok()?).ok()?
}

#[derive(Clone)]
struct Position<'a> {
    node: &'a Schema,
    path: Path,
    /// Whether the node is an element of a list that keeps unknown fields.
    keeps_unknown: bool,
}

fn follow<'a>(mut at: Position<'a>, path: &[Segment]) -> Result<Option<&'a Schema>, DeadEnd> {
    for segment in path {
        let next = match segment {
            Segment::Anywhere => None,
            Segment::Field(name) => at.field(name)?,
            Segment::Element | Segment::Filter(_) => at.element()?,
        };
        let Some(next) = next else { return Ok(None) };
        at = next;
        if let Segment::Filter(tested) = segment {
            follow(at.clone(), tested)?;
        }
    }
    Ok(Some(at.node))
}

impl Position<'_> {
    fn name(&self) -> String {
        if self.path.steps().is_empty() {
            "the resource".to_owned()
        } else {
            format!("`{}`", self.path)
        }
    }

    fn is_open(&self) -> bool {
        self.keeps_unknown || self.node.preserve_unknown_fields
    }

    fn field(&self, name: &str) -> Result<Option<Self>, DeadEnd> {
        let node = self.node;
        let is_resource = self.path.steps().is_empty() || node.embedded_resource;
        let implied = Schema::of_resource_fields().properties.get(name).filter(|_| is_resource);
        let may_be_object = node.ty.map_or(!node.int_or_string, |ty| ty == Type::Object);
        let help = match implied.or(node.properties.get(name)).or(node.values()) {
            Some(node) => {
                let path = self.path.clone().key(name);
                return Ok(Some(Self { node, path, keeps_unknown: false }));
            }
            None if may_be_object && self.is_open() => return Ok(None),
            None if matches!(node.additional_properties, Some(Additional::Allowed(true))) => {
                return Ok(None);
            }
            None if may_be_object => {
                let problem = format!("{} has no field `{name}`", self.name());
                return Err(DeadEnd { problem, help: fields_help(name, node) });
            }
            None if node.ty == Some(Type::Array) => {
                "a column can pick an element, with `[0]` or a filter"
            }
            None => r"end the path there; in a column, a dot within a key is written `\.`",
        };
        Err(DeadEnd {
            problem: format!("{} is {}, which has no fields", self.name(), noun(node)),
            help: help.into(),
        })
    }

    fn element(&self) -> Result<Option<Self>, DeadEnd> {
        match (self.node.items.as_deref(), self.node.ty) {
            (Some(node), _) => Ok(Some(Self {
                node,
                path: self.path.clone().then(Step::Items),
                keeps_unknown: self.is_open(),
            })),
            (None, None | Some(Type::Array)) => Ok(None),
            _ => Err(DeadEnd {
                problem: format!("{} is {}, not a list", self.name(), noun(self.node)),
                help: "remove the brackets; `.*` takes each value of a map".into(),
            }),
        }
    }
}

/// What to write for `wrong`, which is not a field of `object`.
pub(super) fn fields_help(wrong: &str, object: &Schema) -> String {
    const MAX_COMPARED: usize = 200;
    let names = object.properties.keys().map(String::as_str);
    let fields = listed(names.clone(), "and");
    match nearest(wrong, names.take(MAX_COMPARED)) {
        Some(meant) if object.properties.len() == 1 => format!("did you mean `{meant}`?"),
        Some(meant) => format!("did you mean `{meant}`? The fields are {fields}"),
        None if object.properties.is_empty() => {
            "declare the field: there are none there yet".into()
        }
        None => format!("the fields there are {fields}"),
    }
}
