//! An expression with a type on every node.

use super::library::Callee;
use super::ty::Ty;
use crate::cel::cost::Price;
use crate::cel::expand::{LoopNames, Term};
use crate::cel::syntax::Literal;

pub(in crate::cel) struct Typed<'a> {
    pub(in crate::cel) source: &'a Term<'a>,
    pub(in crate::cel) ty: Ty<'a>,
    pub(in crate::cel) form: Form<'a>,
    /// What the form says it has, in order.
    pub(in crate::cel) parts: Vec<Typed<'a>>,
}

pub(in crate::cel) enum Form<'a> {
    Literal(&'a Literal),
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
        callee: Callee<'static>,
        is_method: bool,
        /// Of each overload that the operands fit.
        prices: Vec<Price>,
    },
    /// Has its items, and tells which are written `?item`.
    List(&'a [bool]),
    /// Has each key followed by its value, and tells which entries are written `?key: value`.
    Map(&'a [bool]),
    /// Has its range, initial value, condition, step and result.
    Loop(&'a LoopNames),
    /// Stands for an expression whose fault has been reported.
    Faulty,
}

impl<'a> Typed<'a> {
    pub(super) fn has_variable_from(&self, first: usize) -> bool {
        self.ty.has_variable_from(first)
            || self.parts.iter().any(|part| part.has_variable_from(first))
    }

    pub(in crate::cel) fn text_literal(&self) -> Option<&'a str> {
        match self.form {
            Form::Literal(Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    pub(in crate::cel) fn int_literal(&self) -> Option<i64> {
        match self.form {
            Form::Literal(Literal::Int(value)) => Some(*value),
            _ => None,
        }
    }
}
