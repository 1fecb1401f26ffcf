//! Why a text has no tree.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParseError {
    /// Past [`MAX_LENGTH`](super::MAX_LENGTH).
    TooLong,
    /// Past [`MAX_NESTING`](super::MAX_NESTING).
    TooDeep,
    /// The first mistake, and its byte offset into the text.
    Syntax { mistake: Mistake, offset: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    ExpectedValue,
    ExpectedName,
    /// Something follows a whole expression.
    ExpectedOperator,
    /// A closing bracket or a colon.
    ExpectedSymbol(char),
    /// `a = b`
    SingleEquals,
    /// `a and b`, `a | b`
    ForeignLogic,
    /// `(a, b)`
    Tuple,
    /// `!-a`
    MixedPrefixes,
    /// `namespace`, as the name of a variable or function.
    ReservedName,
    /// `self.in`
    ReservedField,
    /// Backticks around anything but the name of a field.
    QuotedName,
    CurlyQuote,
    UnknownCharacter,
    UnclosedString,
    InvalidEscape,
    /// `rb'a'`
    RawBytesPrefix,
    /// `0X1`
    HexPrefix,
    NumberOutOfRange,
}
