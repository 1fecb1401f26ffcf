//! Kubernetes releases.

use std::fmt;
use std::str::FromStr;

use crate::model::{Code, Diagnostic, Error};

/// A minor release of Kubernetes, from 1.30 on. The default is 1.30.
///
/// A release newer than 1.37, the newest that this crate knows, is treated as 1.37.
///
/// ```
/// use crd_schema::Release;
///
/// assert_eq!("v1.34.3".parse::<Release>()?, Release::v1(34));
/// assert!("1.29".parse::<Release>().is_err());
/// # Ok::<(), crd_schema::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    minor: u16,
}

impl Release {
    const OLDEST: Self = Self::v1(30);

    /// Kubernetes 1.`minor`. A release before 1.30 is an error where it is used.
    pub const fn v1(minor: u16) -> Self {
        Self { minor }
    }

    /// Every supported release that the table knows, oldest first.
    pub(crate) fn known() -> impl Iterator<Item = Self> {
        (Self::OLDEST.minor..=Self::NEWEST.minor).map(Self::v1)
    }

    /// The release by which this one is judged: itself, or the newest that the table knows.
    pub(crate) fn as_known(self) -> Self {
        self.min(Self::NEWEST)
    }

    pub(crate) fn minor(self) -> u16 {
        self.minor
    }

    /// How to make this release the target, to end a help text.
    pub(crate) fn how_to_target(self) -> String {
        format!("`--kubernetes {self}`, or in Rust `Release::v1({})`", self.minor)
    }

    pub(crate) fn supported(self) -> Result<Self, Diagnostic> {
        if self >= Self::OLDEST {
            return Ok(self);
        }
        let message = format!("Kubernetes {self} is older than the oldest supported release");
        Err(Diagnostic::error(Code::UnknownRelease, message)
            .with_help(format!("target {} or newer", Self::OLDEST)))
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::OLDEST
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

/// Reads `1.34`, `v1.34` and `1.34.3`.
impl FromStr for Release {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
        match (parts.next(), parts.next().map(str::parse)) {
            (Some("1"), Some(Ok(minor))) => Ok(Self::v1(minor).supported()?),
            _ => {
                let message = format!("`{text}` is not a Kubernetes release");
                Err(Diagnostic::error(Code::UnknownRelease, message)
                    .with_help("write it like `1.34`")
                    .into())
            }
        }
    }
}
