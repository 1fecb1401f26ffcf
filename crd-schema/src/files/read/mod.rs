//! Files as kubectl reads them: bytes to text, text to documents, a document to objects.

mod anchors;
mod document;
mod json;
mod object;
mod outline;
mod scalar;
mod site;
mod skim;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod tree;
mod yaml;

pub(crate) use document::Objects;
pub(crate) use object::Object;
pub(crate) use site::Site;
pub(crate) use split::RawDocument;
pub(crate) use text::{MAX_FILE_BYTES, Text};

use crate::model::{Code, Crd, Diagnostic, Error};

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
        let (crd, found, site) = object.into_crd();
        let located = found.into_iter().map(|found| site.locate(found));
        let warnings = Error::unless_clean(located.collect())?;
        Ok(crd.map(|crd| Crd { warnings, ..crd }))
    })
    .map_err(Error::with_lines_in_messages)?;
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
///
/// let error = crd_schema::read_objects("light:\n  watts: .inf").unwrap_err();
/// let location = error.diagnostics()[0].location().unwrap();
/// assert_eq!((location.line(), location.column()), (2, Some(10)));
/// # Ok::<(), crd_schema::Error>(())
/// ```
pub fn read_objects(content: impl AsRef<[u8]>) -> Result<Vec<serde_json::Value>, Error> {
    read_each(content.as_ref(), |object| {
        let (value, site) = object.into_parts();
        Ok(serde_json::to_value(value.map_err(|refusal| site.locate(refusal))?).ok())
    })
    .map_err(Error::with_lines_in_messages)
}

/// What `convert` makes of each object. It stops at the first object or document that is wrong.
fn read_each<T>(
    content: &[u8],
    convert: impl Fn(Object<'_>) -> Result<Option<T>, Error>,
) -> Result<Vec<T>, Error> {
    let text = Text::decode(content);
    let mut converted = Vec::new();
    for document in text.documents()? {
        for object in text.objects(&document) {
            let object = object?;
            object.check_type()?;
            converted.extend(convert(object)?);
        }
    }
    Ok(converted)
}
