//! Why Go refuses a pattern.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ErrorKind {
    UnclosedGroup,
    UnopenedGroup,
    UnclosedClass,
    LookAround,
    BackReference,
    GroupName,
    GroupSyntax,
    NothingToRepeat,
    DoubleRepeat,
    RepeatCount,
    NestedRepeatCount,
    Escape,
    EndOfText,
    CodePoint,
    BackwardRange,
    PosixClass,
    UnicodeClass,
    OlderName,
    NewerName,
    TooDeep,
    TooLarge,
}

/// What is wrong with a pattern. `Display` gives the problem and then the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PatternError {
    pub(super) kind: ErrorKind,
    /// The piece of the pattern that is at fault.
    pub(super) piece: String,
}

impl PatternError {
    pub(crate) fn problem(&self) -> String {
        format!("`{}` {}", self.piece, self.wording().0)
    }

    pub(crate) fn fix(&self) -> &'static str {
        self.wording().1
    }

    fn wording(&self) -> (&'static str, &'static str) {
        match self.kind {
            ErrorKind::UnclosedGroup => {
                ("is never closed", r"add `)`, or write `\(` for the character")
            }
            ErrorKind::UnopenedGroup => {
                ("closes no group", r"add `(`, or write `\)` for the character")
            }
            ErrorKind::UnclosedClass => {
                ("is never closed", r"add `]`, or write `\[` for the character")
            }
            ErrorKind::LookAround => (
                "starts a look-around, which Go's RE2 does not have",
                "say what may match instead, or put the condition in a CEL rule",
            ),
            ErrorKind::BackReference => (
                "is a back-reference, which Go's RE2 does not have",
                "spell the alternatives out, or compare the parts in a CEL rule",
            ),
            ErrorKind::GroupName => {
                ("does not name a group", "write `(?P<name>`, with ASCII letters, digits and `_`")
            }
            ErrorKind::GroupSyntax => (
                "is not a group or flag of Go's RE2",
                "use `(?:`, `(?P<name>`, or the flags `i`, `m`, `s` and `U`",
            ),
            ErrorKind::NothingToRepeat => (
                "has nothing to repeat",
                r"write `.*` for any text, or put `\` before the character",
            ),
            ErrorKind::DoubleRepeat => (
                "repeats a repetition, and Go's RE2 has no possessive form",
                "drop the second operator, or put the first repetition in `(?:...)`",
            ),
            ErrorKind::RepeatCount => (
                "is not a range of counts from 0 to 1000",
                "put the smaller count first; for more than 1000, use `+` and a length limit",
            ),
            ErrorKind::NestedRepeatCount => (
                "and the counts inside it multiply to more than 1000",
                "use `*` or `+` for one of them, and a length limit",
            ),
            ErrorKind::Escape => (
                "is not an escape of Go's RE2",
                r"drop the backslash, or write `\\` for the character",
            ),
            ErrorKind::EndOfText => ("is not an escape of Go's RE2", r"write `\z` or `$`"),
            ErrorKind::CodePoint => {
                ("is not how Go's RE2 writes a code point", r"write it like `\x41` or `\x{1F600}`")
            }
            ErrorKind::BackwardRange => {
                ("is a range that runs backwards", r"swap its ends, or write `\-` for a dash")
            }
            ErrorKind::PosixClass => {
                ("is not a POSIX class", "use one such as `[:alpha:]` or `[:xdigit:]`")
            }
            ErrorKind::UnicodeClass => (
                "is not a Unicode class of Go's RE2",
                r"use a short category such as `\p{Lu}`, or a script such as `\p{Greek}`",
            ),
            ErrorKind::OlderName => (
                "is unknown to servers built with Go 1.25, as some of Kubernetes 1.34 are",
                r"write the script's ranges, like `[\x{10300}-\x{1032F}]`",
            ),
            ErrorKind::NewerName => (
                "is unknown to servers built before Go 1.25, as some of Kubernetes 1.34 are",
                r"use a short category such as `\p{Lu}`, or a script's exact name such as `\p{Greek}`",
            ),
            ErrorKind::TooDeep => {
                ("lies more than 1000 levels deep", "remove groups that do nothing")
            }
            ErrorKind::TooLarge => {
                ("makes the pattern too large for Go's RE2", "use smaller counts")
            }
        }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.problem(), self.fix())
    }
}
