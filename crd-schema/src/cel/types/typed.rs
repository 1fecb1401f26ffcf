//! An expression with a type on every node.

use cel::IdedExpr;
use cel::common::ast::{ComprehensionExpr, LiteralValue};

use super::library::Overload;
use super::ty::Ty;

pub(in crate::cel) struct Typed<'a> {
    pub(in crate::cel) source: &'a IdedExpr,
    pub(in crate::cel) ty: Ty<'a>,
    pub(in crate::cel) form: Form<'a>,
    /// What the form says it has, in order.
    pub(in crate::cel) parts: Vec<Typed<'a>>,
}

#[derive(Clone)]
pub(in crate::cel) enum Form<'a> {
    Literal(&'a LiteralValue),
    Variable(&'a str),
    TypeName,
    /// Has its operand.
    Select(&'a str),
    /// `.?field`. Has its operand.
    OptionalSelect,
    /// Has the operand of the selection that it tests.
    Has,
    /// Has its receiver, if it is a method, and its arguments.
    Call {
        function: String,
        is_method: bool,
        overloads: Vec<&'static Overload>,
    },
    /// Has its items, and tells which are written `?item`.
    List(Vec<bool>),
    /// Has each key followed by its value, and tells which entries are written `?key: value`.
    Map(Vec<bool>),
    /// Has its range, initial value, condition, step and result.
    Loop(&'a ComprehensionExpr),
    /// Stands for an expression whose fault has been reported.
    Faulty,
}

impl<'a> Typed<'a> {
    pub(super) fn has_variable_from(&self, first: usize) -> bool {
        self.ty.has_variable_from(first) || self.parts.iter().any(|it| it.has_variable_from(first))
    }

    pub(in crate::cel) fn text_literal(&self) -> Option<&'a str> {
        match self.form {
            Form::Literal(LiteralValue::String(text)) => Some(text.inner()),
            _ => None,
        }
    }

    pub(in crate::cel) fn int_literal(&self) -> Option<i64> {
        match self.form {
            Form::Literal(LiteralValue::Int(value)) => Some(value.into_inner()),
            _ => None,
        }
    }
}
