//! Files as kubectl reads them: bytes to text, text to pieces, a piece to a document of objects.

mod causes;
mod dialect;
mod flaw;
mod json;
mod object;
mod outline;
mod scalar;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod tree;
mod yaml;

pub(crate) use flaw::Flaw;
pub(crate) use object::Object;
#[cfg(feature = "cli")]
pub(crate) use outline::Outline;
pub(crate) use split::Piece;
pub(crate) use text::Text;
#[cfg(feature = "cli")]
pub(crate) use text::{MAX_FILE_BYTES, Position};

use crate::model::{Code, Crd, Diagnostic, Error};
use crate::server::decode::decode_crd;

/// The CRDs in the content of a YAML or JSON file. Documents of other kinds are passed over.
///
/// This fails if there is no CRD, or on what a CRD cannot hold, such as an unknown key. An error's
/// message starts with its line. [`Crd::check`] gives the rest of the server's verdict.
///
/// ```
/// let error = crd_schema::read_crds("{apiVersion: v1, kind: Namespace}").unwrap_err();
/// assert_eq!(error.diagnostics()[0].code(), "no-crd");
/// ```
pub fn read_crds(content: impl AsRef<[u8]>) -> Result<Vec<Crd>, Error> {
    let crds = read_each(content.as_ref(), |object| {
        if !object.is_crd() {
            return Ok(None);
        }
        match decode_crd(&object.value) {
            (_, found) if found.iter().any(Diagnostic::is_error) => Err(found),
            (crd, warnings) => Ok(crd.map(|crd| Crd { warnings, ..crd })),
        }
    })?;
    if crds.is_empty() { Err(no_crd("the file").into()) } else { Ok(crds) }
}

pub(crate) fn no_crd(place: &str) -> Diagnostic {
    Diagnostic::error(Code::NoCrd, format!("there is no CRD in {place}"))
        .with_help("a CRD is a manifest with `kind: CustomResourceDefinition`")
}

/// The objects in the content of a YAML or JSON file, as kubectl would send them.
///
/// Empty documents are left out, and a `List` gives its items. An error's message starts with its line.
///
/// ```
/// let objects = crd_schema::read_objects("{apiVersion: v1, kind: Lamp, light: on}")?;
/// assert_eq!(objects[0]["light"], true);
/// # Ok::<(), crd_schema::Error>(())
/// ```
pub fn read_objects(content: impl AsRef<[u8]>) -> Result<Vec<serde_json::Value>, Error> {
    read_each(content.as_ref(), |object| Ok(serde_json::to_value(&object.value).ok()))
}

/// What `convert` makes of each object. It stops at the first object or document that is wrong.
fn read_each<T>(
    content: &[u8],
    convert: impl Fn(&Object) -> Result<Option<T>, Vec<Diagnostic>>,
) -> Result<Vec<T>, Error> {
    let text = Text::decode(content);
    let with_line = |Flaw { mut diagnostic, span }| {
        diagnostic.0.message.insert_str(0, &format!("line {}: ", text.line_at(span.start).0));
        diagnostic
    };
    let mut converted = Vec::new();
    for piece in text.pieces().map_err(with_line)? {
        for object in Object::all_in(text.parse(&piece).map_err(with_line)?) {
            match object.check_type().map_err(|found| vec![found]).and_then(|()| convert(&object)) {
                Ok(value) => converted.extend(value),
                Err(findings) => {
                    let outline = text.outline(&piece);
                    let placed = findings.into_iter().map(|diagnostic| {
                        with_line(Flaw {
                            span: outline.find(&object.within, &diagnostic.document_path()),
                            diagnostic,
                        })
                    });
                    Error::unless_clean(placed.collect())?;
                }
            }
        }
    }
    Ok(converted)
}
