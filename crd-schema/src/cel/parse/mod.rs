//! The one way from the text of a rule to its syntax tree.
//!
//! The tree is the `cel` crate's, with every macro expanded as cel-go expands it. Node ids mean
//! nothing. Besides CEL's operators, the expansions call the functions that [`macros`] names.

pub(crate) mod macros;
mod scan;

use cel::IdedExpr;
use cel::common::ast::{EntryExpr, Expr, operators};
use cel::parser::PrattParser;

/// The server's limit, in code points.
const MAX_LENGTH: usize = 100_000;

/// The server's limit, which it applies to brackets and to chains of operators separately.
const MAX_NESTING: usize = 250;

/// The depth of the deepest tree that [`parse`] returns, with its macros expanded.
pub(crate) const MAX_TREE_DEPTH: usize = 1024;

/// A tree up to this depth is safe to recurse over on any thread.
const SHALLOW: usize = 32;

/// Why a text has no tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ParseError {
    TooLong,
    TooDeep,
    /// Each `optMap` doubles what stands before it.
    TooLarge,
    Syntax {
        message: String,
        /// A byte offset into the text.
        offset: Option<usize>,
    },
}

impl std::fmt::Display for ParseError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::TooLong => write!(f, "it is longer than {MAX_LENGTH} characters"),
            Self::TooDeep => write!(f, "it nests more than {MAX_NESTING} levels deep"),
            Self::TooLarge => f.write_str("it grows too large when its macros are expanded"),
            Self::Syntax { message, .. } => f.write_str(message),
        }
    }
}

/// A parsed rule or message expression.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) root: IdedExpr,
    /// For [`with_stack_for`].
    pub(crate) depth: usize,
}

pub(crate) fn parse(text: &str) -> Result<Tree, ParseError> {
    if text.len() > MAX_LENGTH && text.chars().count() > MAX_LENGTH {
        return Err(ParseError::TooLong);
    }
    // The parser recurses without a limit over some forms, so it only sees what is known to fit.
    let outline = scan::outline(text)?;
    let build = || {
        let parser = PrattParser::new().max_recursion_depth(u16::MAX).enable_optional_syntax(true);
        let mut root = parser.parse(&outline.text).map_err(|errors| syntax_error(text, &errors))?;
        if chain_depth(&root) > MAX_NESTING {
            return Err(ParseError::TooDeep);
        }
        let depth = macros::expand(&mut root)?;
        Ok(Tree { root, depth })
    };
    with_stack_for(outline.depth, build).unwrap_or(Err(ParseError::TooDeep))
}

/// Runs `work`, which recurses over a tree of this depth, on a stack that is large enough.
///
/// `None` if the tree needs a thread of its own and the system gives none.
pub(crate) fn with_stack_for<T: Send>(depth: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    const BYTES_PER_LEVEL: usize = 64 * 1024;
    if depth <= SHALLOW {
        return Some(work());
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(depth * BYTES_PER_LEVEL);
        let outcome = builder.spawn_scoped(scope, work).ok()?.join();
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn syntax_error(text: &str, errors: &cel::ParseErrors) -> ParseError {
    let first = errors.errors.iter().find(|error| error.pos.0 > 0).or(errors.errors.first());
    let message = first.map_or("it is not CEL", |error| &error.msg);
    let offset = first.and_then(|error| {
        let lines_before = usize::try_from(error.pos.0 - 1).ok()?;
        let line_start: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
        Some(line_start + usize::try_from(error.pos.1 - 1).ok()?)
    });
    ParseError::Syntax { message: message.trim_start_matches("Syntax error: ").to_owned(), offset }
}

/// The expressions directly below `expr`.
pub(crate) fn children(expr: &IdedExpr) -> Vec<&IdedExpr> {
    match &expr.expr {
        Expr::Call(call) => call.target.as_deref().into_iter().chain(&call.args).collect(),
        Expr::Comprehension(it) => {
            vec![&it.iter_range, &it.accu_init, &it.loop_cond, &it.loop_step, &it.result]
        }
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Map(map) => (map.entries.iter())
            .flat_map(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => vec![&entry.key, &entry.value],
                EntryExpr::StructField(field) => vec![&field.value],
            })
            .collect(),
        Expr::Select(select) => vec![&select.operand],
        Expr::Struct(_) | Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => Vec::new(),
    }
}

/// The name that `a.b.c` spells, if it has no more parts than this.
pub(crate) fn dotted_name(expr: &IdedExpr, max_parts: usize) -> Option<String> {
    match &expr.expr {
        Expr::Ident(name) if name != "self" => Some(name.trim_start_matches('.').to_owned()),
        Expr::Select(select) if !select.test && max_parts > 1 => {
            Some(format!("{}.{}", dotted_name(&select.operand, max_parts - 1)?, select.field))
        }
        _ => None,
    }
}

/// The depth as the server counts it: in selections, methods, indexes, conditionals, and
/// arithmetic and comparing operators.
fn chain_depth(expr: &IdedExpr) -> usize {
    let counts = match &expr.expr {
        Expr::Select(_) | Expr::Comprehension(_) => true,
        Expr::Call(call) => match call.func_name.as_str() {
            operators::LOGICAL_AND | operators::LOGICAL_OR => false,
            name => call.target.is_some() || name.starts_with('_') || name == operators::IN,
        },
        _ => false,
    };
    usize::from(counts) + children(expr).into_iter().map(chain_depth).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nested(levels: usize) -> Vec<String> {
        let around = |open: &str, close: &str| open.repeat(levels) + "a" + &close.repeat(levels);
        vec![
            around("(", ")"),
            around("[", "]"),
            around("f(", ")"),
            around("{1:", "}"),
            around("!(", ")"),
            around("a[", "]"),
            around("", "+a"),
            around("", ".a"),
            around("", ".f()"),
            around("", "[0]"),
            around("a?a:", ""),
            around("a||a&&!f(", ")"),
        ]
    }

    #[test]
    fn takes_what_nests_up_to_the_limit() {
        for text in nested(MAX_NESTING - 1) {
            assert_eq!(parse(&text).err(), None, "{}", &text[..20]);
        }
        assert!(parse(&("a&&".repeat(30_000) + "a")).is_ok());
        assert!(parse(&("!".repeat(90_001) + "a")).is_ok());
    }

    #[test]
    fn refuses_what_nests_past_the_limit() {
        for text in nested(MAX_NESTING + 1).into_iter().chain(nested(9_000)) {
            assert_eq!(parse(&text).err(), Some(ParseError::TooDeep), "{}", &text[..20]);
        }
        assert_eq!(parse(&"(".repeat(90_000)).err(), Some(ParseError::TooDeep));
        assert_eq!(parse(&"(".repeat(MAX_LENGTH + 1)).err(), Some(ParseError::TooLong));
        assert!(matches!(parse(&("!-".repeat(40_000) + "a")), Err(ParseError::Syntax { .. })));
        let doubling = "a".to_owned() + &".optMap(x, x)".repeat(60);
        assert_eq!(parse(&doubling).err(), Some(ParseError::TooLarge));
    }

    #[test]
    fn says_where_the_syntax_goes_wrong() {
        let offset = |text| match parse(text) {
            Err(ParseError::Syntax { offset, .. }) => offset,
            other => panic!("{other:?}"),
        };
        assert_eq!(offset("a &&\n b = c"), Some(8));
        assert_eq!(offset("a é"), Some(2));
    }
}
