//! The syntax tree.

use crate::model::CollectVec;

/// Byte offsets into the text that was parsed.
pub(crate) type Span = std::ops::Range<usize>;

/// An expression as it is written, without its parentheses. `==` ignores spans.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    /// Leaves out the parentheses around the whole expression.
    #[cfg_attr(
        not(any(test, feature = "cel", feature = "tools")),
        expect(dead_code, reason = "messages quote it")
    )]
    pub(crate) span: Span,
}

impl Expr {
    pub(crate) fn is_name(&self, name: &str) -> bool {
        matches!(&self.kind, ExprKind::Ident(own) if own == name)
    }

    /// The operands of a run of `op`, however it is bracketed. Any other expression is its only term.
    pub(crate) fn terms(&self, op: LogicalOp) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Logical { op: own, terms } if *own == op => {
                let mut all = vec![];
                for term in terms {
                    all.append(&mut term.terms(op));
                }
                all
            }
            _ => vec![self],
        }
    }

    /// The expressions directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Ident(_) => vec![],
            ExprKind::Select { operand, .. } | ExprKind::Unary { operand, .. } => vec![operand],
            ExprKind::Index { operand: left, index: right, .. }
            | ExprKind::Binary { left, right, .. } => vec![left, right],
            ExprKind::Call { target, args, .. } => {
                target.as_deref().into_iter().chain(args).collect_vec()
            }
            ExprKind::Logical { terms, .. } => terms.iter().collect_vec(),
            ExprKind::Conditional { condition, then, otherwise } => {
                vec![condition, then, otherwise]
            }
            ExprKind::List(elements) => elements.iter().map(|element| &element.value).collect_vec(),
            ExprKind::Map(entries) | ExprKind::Message { fields: entries, .. } => {
                let mut children = vec![];
                for entry in entries.iter() {
                    children.push(&entry.key);
                    children.push(&entry.value);
                }
                children
            }
        }
    }

    /// The target and the arguments, if this is a call of `name`.
    pub(crate) fn as_call(&self, name: &str) -> Option<(Option<&Expr>, &[Expr])> {
        match &self.kind {
            ExprKind::Call { target, function, args } if function == name => {
                Some((target.as_deref(), args))
            }
            _ => None,
        }
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExprKind {
    Literal(Literal),
    /// A name, with its leading dot if it has one.
    Ident(String),
    /// `operand.field` or `operand.?field`.
    Select {
        operand: Box<Expr>,
        field: String,
        optional: bool,
    },
    /// `operand[index]` or `operand[?index]`.
    Index {
        operand: Box<Expr>,
        index: Box<Expr>,
        optional: bool,
    },
    /// `function(args)` or `target.function(args)`. Macros such as `has` and `all` are calls too.
    Call {
        target: Option<Box<Expr>>,
        function: String,
        args: Vec<Expr>,
    },
    /// As on the server, `!!` and `--` cancel out and leave no node.
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// A whole run of `&&` or of `||`, with two terms or more. A run in parentheses is one term.
    Logical {
        op: LogicalOp,
        terms: Vec<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    List(Vec<Element>),
    Map(Vec<Entry>),
    /// `a.Name{field: value}`. Each key is an [`ExprKind::Ident`].
    Message {
        name: String,
        fields: Vec<Entry>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    /// The sign of `-1` belongs to the literal.
    Int(i64),
    Uint(u64),
    /// Always finite, and has its sign too.
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
}

/// `value` or `?value`, in a list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub(crate) value: Expr,
    pub(crate) optional: bool,
}

/// `key: value` or `?key: value`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: Expr,
    pub(crate) value: Expr,
    pub(crate) optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Not,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogicalOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// How tightly the operators bind, from the loosest up.
pub(super) mod precedence {
    pub(crate) const CONDITIONAL: u8 = 0;
    pub(crate) const OR: u8 = 1;
    pub(crate) const AND: u8 = 2;
    pub(crate) const RELATION: u8 = 3;
    pub(crate) const SUM: u8 = 4;
    pub(crate) const PRODUCT: u8 = 5;
    pub(crate) const UNARY: u8 = 6;
    pub(crate) const MEMBER: u8 = 7;
}

impl UnaryOp {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Not => "!",
            Self::Negate => "-",
        }
    }
}

impl LogicalOp {
    /// The result, if the terms that are known settle it. One deciding term wins even over an error.
    pub(crate) fn settled(self, terms: impl Iterator<Item = Option<bool>>) -> Option<bool> {
        let (decisive, mut is_known) = (self == Self::Or, true);
        for term in terms {
            if term == Some(decisive) {
                return term;
            }
            is_known &= term.is_some();
        }
        is_known.then_some(!decisive)
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::And => "&&",
            Self::Or => "||",
        }
    }

    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::And => precedence::AND,
            Self::Or => precedence::OR,
        }
    }
}

impl BinaryOp {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => precedence::SUM,
            Self::Multiply | Self::Divide | Self::Remainder => precedence::PRODUCT,
            _ => precedence::RELATION,
        }
    }
}
