//! What every stage reports its findings as.

mod code;
mod error;
mod findings;
#[cfg(feature = "tools")]
mod in_file;
mod location;

use std::fmt;
use std::ops::Range;

pub(crate) use code::Code;
pub use error::Error;
pub(crate) use findings::Findings;
pub(crate) use location::Excerpt;
pub use location::Location;

use crate::model::text::{printable, printable_line};
use crate::model::{CollectVec, Origin, Path};

/// Whether a finding stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The result works, but probably not as its author meant.
    Warning,
    /// There is no result.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One finding: what is wrong, where, and what to write instead.
#[derive(Clone, PartialEq)]
pub struct Diagnostic(pub(crate) Box<Details>);

#[derive(Clone, PartialEq)]
pub(crate) struct Details {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// The CRD or object that the finding is about.
    pub(crate) subject: Option<String>,
    /// The position and name of the version whose schema `path` leads through.
    pub(crate) version: Option<(usize, String)>,
    /// Leads through the schema of `version`, or else through the document.
    pub(crate) path: Path,
    /// Leads on from the schema node at `path` to the keyword at fault.
    pub(crate) keyword: Path,
    pub(crate) origin: Option<Origin>,
    /// For a failed junctor: whether the server then runs no rule. Otherwise the code tells.
    pub(crate) stops_rules: Option<bool>,
    /// The bytes at fault, for a finding about a file's text and not about an object in it.
    span: Range<usize>,
    excerpt: Option<Box<Excerpt>>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self::untyped(severity, code, message.into())
    }

    fn untyped(severity: Severity, code: Code, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            code,
            message,
            help: None,
            subject: None,
            version: None,
            path: Path::default(),
            keyword: Path::default(),
            origin: None,
            stops_rules: None,
            span: 0..0,
            excerpt: None,
        }))
    }

    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// `fate` is what the server does to the `alias` of a field or variant.
    pub(crate) fn lost_alias(alias: &str, name: &str, fate: &str) -> Self {
        let what = format!("the server {fate} `{alias}` before serde can read it as `{name}`");
        let help =
            format!("remove the alias, or keep `{alias}` in an older version of the resource");
        Self::warning(Code::AliasIsPruned, what).with_help(help)
    }

    /// For a stage that reports another's finding as its own.
    pub(crate) fn recoded(mut self, code: Code) -> Self {
        self.0.code = code;
        self
    }

    /// For a finding that is passed on to a reader for whom its words would be wrong.
    pub(crate) fn reworded(mut self, message: &str) -> Self {
        message.clone_into(&mut self.0.message);
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn at(mut self, path: Path) -> Self {
        self.0.path = path;
        self
    }

    pub(crate) fn at_keyword(mut self, keyword: Path) -> Self {
        self.0.keyword = keyword;
        self
    }

    pub(crate) fn in_version(mut self, index: usize, name: &str) -> Self {
        self.0.version = Some((index, name.to_owned()));
        self
    }

    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.subject = Some(subject.to_owned());
        self
    }

    /// Keeps an origin that is already set, since the first one known is the most exact.
    pub(crate) fn written_at(mut self, origin: Option<Origin>) -> Self {
        self.0.origin = self.0.origin.or(origin);
        self
    }

    /// The place in the manifest or object, as document keys and indexes.
    #[cfg(any(feature = "tools", test))]
    pub(crate) fn document_path(&self) -> Path {
        let start = self.0.version.as_ref().map_or_else(Path::default, |(index, _)| {
            Path::of_keys("spec.versions").index(*index).key("schema").key("openAPIV3Schema")
        });
        start.joined(&self.0.path.in_document()).joined(&self.0.keyword)
    }

    /// The subject, the version and the path, as far as they are known.
    pub(crate) fn whereabouts(&self) -> Option<String> {
        let path = self.path();
        let place = [self.subject().unwrap_or_default(), self.version().unwrap_or_default(), &path];
        let place = place.into_iter().filter(|part| !part.is_empty()).collect_vec();
        (!place.is_empty()).then(|| place.join(", "))
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.0.code == code
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Whether the finding stops the work.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The stable name of this kind of finding. The wording of messages may change; this does not.
    pub fn code(&self) -> &str {
        self.0.code.as_str()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to write instead.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where it is, such as `spec.ports[*].name`. Empty for a finding about the whole.
    pub fn path(&self) -> String {
        self.0.path.to_string()
    }

    /// The name of the CRD that the finding is about, if it is about one.
    ///
    /// ```
    /// #[derive(crd_schema::CustomResourceSchema)]
    /// #[crd(group = "example.com", version = "v1")]
    /// struct LampSpec {
    ///     #[crd(pattern = "(?=a)")]
    ///     colour: String,
    /// }
    ///
    /// let error = crd_schema::crd_for::<LampSpec>().unwrap_err();
    /// let found = &error.diagnostics()[0];
    /// assert_eq!(found.subject(), Some("lamps.example.com"));
    /// assert_eq!(found.version(), Some("v1"));
    /// assert_eq!(found.path(), "spec.colour");
    /// ```
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    /// The version of the CRD whose schema [`path`](Self::path) leads through. With none, the path
    /// leads through the manifest or the object itself.
    ///
    /// [`subject`](Self::subject) has an example.
    pub fn version(&self) -> Option<&str> {
        self.0.version.as_ref().map(|(_, name)| name.as_str())
    }

    /// Where the cause is written: in Rust source for a derived CRD, and in the content that
    /// `read_crds` or `read_objects` was given for their findings.
    ///
    /// ```
    /// #[derive(crd_schema::CustomResourceSchema)]
    /// #[crd(group = "example.com", version = "v1")]
    /// struct LampSpec {
    ///     #[crd(pattern = "(?=a)")]
    ///     colour: String,
    /// }
    ///
    /// let error = crd_schema::crd_for::<LampSpec>().unwrap_err();
    /// let location = error.diagnostics()[0].location().unwrap();
    /// assert_eq!(location.file(), Some(file!()));
    /// println!("see line {}", location.line());
    /// ```
    pub fn location(&self) -> Option<Location> {
        match &self.0.excerpt {
            Some(excerpt) => Some(excerpt.location.clone()),
            None => self.0.origin.map(Location::of),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { severity, code, message, help, origin, .. } = &*self.0;
        write!(f, "{severity}[{code}]: {}", printable(message))?;
        if let Some(origin) = origin {
            write!(f, "\n  --> {origin} ({})", origin.holder)?;
        }
        if let Some(place) = self.whereabouts() {
            write!(f, "\n   = at: {}", printable_line(&place))?;
        }
        if let Some(help) = help {
            write!(f, "\n   = help: {}", printable(help).replace('\n', "\n           "))?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that a failed assertion reads well.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
