//! Arithmetic, comparison and `in`.

use std::cmp::Ordering;

use super::clock::shifted;
use super::{Context, Function, lists, overloads};
use crate::cel::eval::Stop;
use crate::cel::eval::compare::{contains, equal, order};
use crate::cel::eval::meter::traversal;
use crate::cel::eval::value::Value::{
    Bool, Bytes, Double, Duration, EmptySum, Int, List, Map, String, Timestamp, Uint,
};
use crate::cel::eval::value::{Outcome, Value, error, no_overload};
use crate::cel::expand::Operator::{self, Binary, Unary};
use crate::cel::syntax::{BinaryOp, UnaryOp};

pub(in crate::cel::eval) fn operator(op: Operator) -> Function {
    match op {
        Unary(UnaryOp::Not) => overloads!([Bool(a)] => Bool(!a)),
        Unary(UnaryOp::Negate) => overloads! {
            [Int(a)] => Int(fits(a.checked_neg())?),
            [Double(a)] => Double(-a),
            [EmptySum] => EmptySum,
        },
        Binary(BinaryOp::Add) => add,
        Binary(BinaryOp::Subtract) => overloads! {
            [Int(a), Int(b)] => Int(fits(a.checked_sub(*b))?),
            [Uint(a), Uint(b)] => Uint(fits(a.checked_sub(*b))?),
            [Double(a), Double(b)] => Double(a - b),
            [Duration(a), Duration(b)] => Duration(fits(a.checked_sub(*b))?),
            [Timestamp(a), Duration(b)] => shifted(*a, -i128::from(*b))?,
            [Timestamp(a), Timestamp(b)] => Duration(fits((a.nanos - b.nanos).try_into().ok())?),
        },
        Binary(BinaryOp::Multiply) => overloads! {
            [Int(a), Int(b)] => Int(fits(a.checked_mul(*b))?),
            [Uint(a), Uint(b)] => Uint(fits(a.checked_mul(*b))?),
            [Double(a), Double(b)] => Double(a * b),
        },
        Binary(BinaryOp::Divide) => overloads! {
            [Int(a), Int(b)] => Int(quotient(a.checked_div(*b), *b == 0)?),
            [Uint(a), Uint(b)] => Uint(quotient(a.checked_div(*b), true)?),
            [Double(a), Double(b)] => Double(a / b),
        },
        Binary(BinaryOp::Remainder) => overloads! {
            [Int(a), Int(b)] => Int(quotient(a.checked_rem(*b), *b == 0)?),
            [Uint(a), Uint(b)] => Uint(quotient(a.checked_rem(*b), true)?),
        },
        Binary(BinaryOp::Equal) => overloads!(in call; [a, b] => Bool(call.equal(a, b)?)),
        // The server takes a failure inside the comparison for a difference.
        Binary(BinaryOp::NotEqual) => overloads!(in call; [a, b] => match call.equal(a, b) {
            Err(Stop::Error(_)) => Bool(true),
            is_equal => Bool(!is_equal?),
        }),
        Binary(BinaryOp::Less) => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_lt())),
        Binary(BinaryOp::LessOrEqual) => {
            overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_le()))
        }
        Binary(BinaryOp::Greater) => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_gt())),
        Binary(BinaryOp::GreaterOrEqual) => {
            overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_ge()))
        }
        Binary(BinaryOp::In) => overloads! { in call;
            [item, List(list)] => {
                call.pay(list.len() as u64)?;
                Bool(contains(list, item, call)?)
            },
            [key, Map(map)] => Bool(map.get(key).transpose()?.is_some()),
        },
        Operator::MapInsert => lists::insert,
        Operator::SortByKeys => lists::sort_by_keys,
        // These may leave an operand unevaluated, so each has an `Op` of its own.
        Operator::Logical(_)
        | Operator::Conditional
        | Operator::Index
        | Operator::OptionalIndex
        | Operator::NotStrictlyFalse => |operands, _| Err(no_overload(operands)),
    }
}

impl Context<'_> {
    fn equal(&mut self, left: &Value, right: &Value) -> Result<bool, Stop> {
        self.pay(traversal(left.size().min(right.size())))?;
        equal(left, right, self)
    }

    fn order(&mut self, left: &Value, right: &Value) -> Result<Ordering, Stop> {
        self.pay(traversal(left.size().min(right.size())))?;
        order(left, right, self.meter)
    }
}

pub(super) fn add<'a>(arguments: &mut [Value<'a>], call: &mut Context) -> Outcome<'a> {
    if let [left @ List(_), List(right)] = arguments
        && let List(left) = std::mem::replace(left, Value::Null)
    {
        return left.extended(right, call.target, call.meter);
    }
    if let [a @ (String(_) | Bytes(_)), b] = arguments {
        call.pay(traversal(a.size() + b.size()))?;
    }
    Ok(match &*arguments {
        [Int(a), Int(b)] => Int(fits(a.checked_add(*b))?),
        [Uint(a), Uint(b)] => Uint(fits(a.checked_add(*b))?),
        [Double(a), Double(b)] => Double(a + b),
        [Duration(a), Duration(b)] => Duration(fits(a.checked_add(*b))?),
        [Timestamp(a), Duration(b)] | [Duration(b), Timestamp(a)] => shifted(*a, (*b).into())?,
        [String(a), String(b)] => Value::text([&**a, &**b].concat()),
        [Bytes(a), Bytes(b)] => Bytes([&**a, &**b].concat().into()),
        _ => return Err(no_overload(arguments)),
    })
}

pub(super) fn fits<T>(result: Option<T>) -> Result<T, Stop> {
    result.ok_or_else(|| error("integer overflow"))
}

fn quotient<T>(result: Option<T>, by_zero: bool) -> Result<T, Stop> {
    if by_zero { result.ok_or_else(|| error("division by zero")) } else { fits(result) }
}
