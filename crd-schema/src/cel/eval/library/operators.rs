//! Arithmetic, comparison, `in` and `size`.

use std::cmp::Ordering;

use cel::common::ast::operators as op;

use super::clock::shifted;
use super::{Context, Function, overloads};
use crate::cel::eval::Stop;
use crate::cel::eval::compare::{equal, order, position};
use crate::cel::eval::meter::traversal;
use crate::cel::eval::value::Value::{
    Bool, Bytes, Double, Duration, EmptySum, Int, List, Map, String, Timestamp, Uint,
};
use crate::cel::eval::value::{Outcome, Value, error, no_overload};

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        op::LOGICAL_NOT => overloads!([Bool(a)] => Bool(!a)),
        op::NEGATE => overloads! {
            [Int(a)] => Int(fits(a.checked_neg())?),
            [Double(a)] => Double(-a),
            [EmptySum] => EmptySum,
        },
        op::ADD => add,
        op::SUBSTRACT => overloads! {
            [Int(a), Int(b)] => Int(fits(a.checked_sub(*b))?),
            [Uint(a), Uint(b)] => Uint(fits(a.checked_sub(*b))?),
            [Double(a), Double(b)] => Double(a - b),
            [Duration(a), Duration(b)] => Duration(fits(a.checked_sub(*b))?),
            [Timestamp(a), Duration(b)] => shifted(*a, -i128::from(*b))?,
            [Timestamp(a), Timestamp(b)] => Duration(fits((a.nanos - b.nanos).try_into().ok())?),
        },
        op::MULTIPLY => overloads! {
            [Int(a), Int(b)] => Int(fits(a.checked_mul(*b))?),
            [Uint(a), Uint(b)] => Uint(fits(a.checked_mul(*b))?),
            [Double(a), Double(b)] => Double(a * b),
        },
        op::DIVIDE => overloads! {
            [Int(a), Int(b)] => Int(quotient(a.checked_div(*b), *b == 0)?),
            [Uint(a), Uint(b)] => Uint(quotient(a.checked_div(*b), true)?),
            [Double(a), Double(b)] => Double(a / b),
        },
        op::MODULO => overloads! {
            [Int(a), Int(b)] => Int(quotient(a.checked_rem(*b), *b == 0)?),
            [Uint(a), Uint(b)] => Uint(quotient(a.checked_rem(*b), true)?),
        },
        op::EQUALS => overloads!(in call; [a, b] => Bool(call.equal(a, b)?)),
        // The server takes a failure inside the comparison for a difference.
        op::NOT_EQUALS => overloads!(in call; [a, b] => match call.equal(a, b) {
            Err(Stop::Error(_)) => Bool(true),
            is_equal => Bool(!is_equal?),
        }),
        op::LESS => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_lt())),
        op::LESS_EQUALS => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_le())),
        op::GREATER => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_gt())),
        op::GREATER_EQUALS => overloads!(in call; [a, b] => Bool(call.order(a, b)?.is_ge())),
        op::IN => overloads! { in call;
            [item, List(list)] => {
                call.pay(list.len() as u64)?;
                Bool(position(list.iter(), item, call.meter)?.is_some())
            },
            [key, Map(map)] => Bool(map.get(key).transpose()?.is_some()),
        },
        "size" => {
            overloads!([it @ (String(_) | Bytes(_) | List(_) | Map(_))] => Int(it.size() as i64))
        }
        _ => return None,
    })
}

impl Context<'_> {
    fn equal(&mut self, left: &Value, right: &Value) -> Result<bool, Stop> {
        self.pay(traversal(left.size().min(right.size())))?;
        equal(left, right, self.meter)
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
        return left.extended(right, call.meter);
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
