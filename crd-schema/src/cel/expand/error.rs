//! Why the text of a rule cannot be read, and what to write instead.

use std::fmt;

use crate::cel::syntax::{MAX_LENGTH, MAX_NESTING, Mistake, ParseError};
use crate::model::text::{excerpt, shortened};
use crate::model::{Code, Diagnostic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ExpandError {
    Parse(ParseError),
    Macro { mistake: MacroMistake, offset: usize },
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MacroMistake {
    /// `has(a)`
    NoField,
    /// `a.all(b.c, true)`
    NoVariable,
    /// `a.all(b, b, true)`
    SameVariable,
    /// `a.existsOne(b, true)`
    ExistsOne,
}

impl ExpandError {
    pub(in crate::cel) fn to_diagnostic(self, text: &str) -> Diagnostic {
        const SHOWN_CHARS: usize = 20;
        let (offset, (_, help)) = match self {
            Self::Parse(ParseError::Syntax { mistake, offset }) => (offset, explain(mistake)),
            Self::Macro { mistake, offset } => (offset, explain_macro(mistake)),
            _ => {
                return Diagnostic::error(Code::RuleTooLarge, self.to_string())
                    .with_help("split it into several rules");
            }
        };
        let message = match excerpt(&text[offset..]).as_str() {
            "" => format!("syntax error at the end: {self}"),
            rest => format!("syntax error at `{}`: {self}", shortened(rest, SHOWN_CHARS)),
        };
        Diagnostic::error(Code::RuleSyntax, message).with_help(help)
    }
}

impl fmt::Display for ExpandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parse(ParseError::TooLong) => {
                write!(f, "it is longer than {MAX_LENGTH} characters")
            }
            Self::Parse(ParseError::TooDeep) => {
                write!(f, "it nests more than {MAX_NESTING} levels deep")
            }
            Self::Parse(ParseError::Syntax { mistake, .. }) => f.write_str(explain(mistake).0),
            Self::Macro { mistake, .. } => f.write_str(explain_macro(mistake).0),
            Self::TooLarge => f.write_str("it grows too large when its macros are expanded"),
        }
    }
}

/// The problem and the help.
fn explain(mistake: Mistake) -> (&'static str, &'static str) {
    const EXAMPLE: &str = "write a CEL expression, such as `self.min <= self.max`";
    const BRACKETS: &str = "close each bracket, and put an operator or a comma between two values";
    match mistake {
        Mistake::ExpectedValue => ("expected a value", EXAMPLE),
        Mistake::ExpectedName => ("expected a name", "select a field like `self.name`"),
        Mistake::ExpectedOperator => ("expected an operator, or the end", EXAMPLE),
        Mistake::ExpectedSymbol(')') => ("expected `)`", BRACKETS),
        Mistake::ExpectedSymbol(']') => ("expected `]`", BRACKETS),
        Mistake::ExpectedSymbol('}') => ("expected `}`", BRACKETS),
        Mistake::ExpectedSymbol(_) => (
            "expected `:`",
            "write `{key: value}` or `a ? b : c`, with parentheses around a conditional inside `b`",
        ),
        Mistake::SingleEquals => ("`=` is not an operator", "compare with `==`"),
        Mistake::ForeignLogic => ("CEL has no such operator", "join conditions with `&&` and `||`"),
        Mistake::Tuple => ("CEL has no tuples", "write a list in square brackets: `['a', 'b']`"),
        Mistake::MixedPrefixes => {
            ("`!` and `-` need parentheses between them", "write `!(-x)` or `-(!x)`")
        }
        Mistake::ReservedName => {
            ("this word is reserved", "choose another name; a field is written `self.__word__`")
        }
        Mistake::ReservedField => {
            ("this word is reserved", "write two underscores on each side, as in `self.__in__`")
        }
        Mistake::QuotedName => (
            "backticks go only around the name of a field, made of letters, digits and `_.-/`",
            "spell `-`, `.` and `/` in a name as `__dash__`, `__dot__` and `__slash__`",
        ),
        Mistake::CurlyQuote => ("this is a curly quote", "use straight quotes: `'text'`"),
        Mistake::UnknownCharacter => ("this character is only allowed in a string", EXAMPLE),
        Mistake::UnclosedString => (
            "the string is not closed",
            "close it on the same line, or use three quotes: `'''text'''`",
        ),
        Mistake::InvalidEscape => (
            "the escape is not valid",
            r"double each backslash, or write a raw string such as `r'\d+'`",
        ),
        Mistake::RawBytesPrefix => ("raw bytes start with `br`", "write them like `br'text'`"),
        Mistake::HexPrefix => ("a hexadecimal number starts with `0x`", "write it like `0xFF`"),
        Mistake::NumberOutOfRange => (
            "the number is out of range",
            "write a number that fits an int, uint or double of 64 bits",
        ),
    }
}

fn explain_macro(mistake: MacroMistake) -> (&'static str, &'static str) {
    match mistake {
        MacroMistake::NoField => (
            "this is not a field",
            "`has` takes a field, as in `has(self.name)`; for a key write `'key' in self.labels`",
        ),
        MacroMistake::NoVariable => {
            ("a loop's variable must be a simple name", "name it first, as in `list.all(x, x > 0)`")
        }
        MacroMistake::SameVariable => ("the two variables have one name", "rename one of them"),
        MacroMistake::ExistsOne => (
            "with one variable, `existsOne` is written `exists_one`",
            "write `list.exists_one(x, condition)`",
        ),
    }
}
