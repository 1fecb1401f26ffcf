//! The cost of one evaluation at worst, by cel-go's reckoning.

use cel::IdedExpr;
use cel::common::ast::{ComprehensionExpr, LiteralValue};

use super::price::{Operand, Price, Quote};
use super::size::{Limits, Size};
use super::trail::{End, Segment, Trail, Trails};
use crate::cel::node::Node;
use crate::cel::parse::macros::{ACCUMULATOR, UNUSED};
use crate::cel::types::{Form, Head, Ty, Typed};
use crate::model::{Release, Since};

const LIST_LITERAL: u64 = 10;
const MAP_LITERAL: u64 = 30;
/// A single charge above this comes from a size that is unknown.
const ASTRONOMICAL: u64 = u64::MAX / 16;

pub(super) struct Estimate<'a> {
    pub(super) cost: u64,
    /// The nodes whose sizes were looked up.
    pub(super) consulted: Vec<Node<'a>>,
    /// The first expression that was charged for a size that nothing limits.
    pub(super) sizeless: Option<&'a IdedExpr>,
}

pub(super) fn estimate<'a>(
    root: &Typed<'a>,
    own: Node<'a>,
    limits: Limits<'_>,
    target: Release,
) -> Estimate<'a> {
    let mut estimator = Estimator {
        own,
        limits,
        target,
        follows_members: Since::MemberSizes.holds_on(target),
        trails: Trails::default(),
        locals: Vec::new(),
        outcome: Estimate { cost: 0, consulted: Vec::new(), sizeless: None },
    };
    let cost = estimator.value(root).cost;
    let sizeless = estimator.outcome.sizeless.filter(|_| cost >= ASTRONOMICAL);
    Estimate { cost, sizeless, ..estimator.outcome }
}

/// The sizes of what a list or map holds.
#[derive(Clone, Copy)]
struct Members {
    is_list: bool,
    keys: Size,
    values: Size,
}

impl Members {
    fn union(left: Option<Self>, right: Option<Self>) -> Option<Self> {
        let (left, right) = (left?, right?);
        Some(Self {
            keys: left.keys.union(right.keys),
            values: left.values.union(right.values),
            ..left
        })
    }
}

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
struct Value<'a> {
    cost: u64,
    size: Option<Size>,
    /// The size that a variable was bound with, which counts only if nothing else gives one.
    bound_size: Option<Size>,
    members: Option<Members>,
    trail: Trail,
    /// The operand from which an unknown size came.
    sizeless: Option<&'a IdedExpr>,
}

struct Local<'a> {
    name: &'a str,
    value: Value<'a>,
    /// Older servers work a loop variable's trail out anew at each use, by adding this.
    pending: Option<Segment<'a>>,
}

struct Estimator<'a, 't> {
    own: Node<'a>,
    limits: Limits<'t>,
    target: Release,
    follows_members: bool,
    trails: Trails<'a>,
    locals: Vec<Local<'a>>,
    outcome: Estimate<'a>,
}

fn sum(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}

impl<'a> Estimator<'a, '_> {
    fn value(&mut self, expr: &Typed<'a>) -> Value<'a> {
        match (&expr.form, expr.parts.as_slice()) {
            (Form::Literal(literal), _) => {
                let size = match literal {
                    LiteralValue::String(text) => text.chars().count(),
                    LiteralValue::Bytes(bytes) => bytes.len(),
                    _ => 1,
                };
                Value { size: Some(Size::exactly(size as u64)), ..Value::default() }
            }
            (Form::Variable(name), _) => self.variable(name),
            (Form::TypeName, _) => self.variable(""),
            (Form::Select(field), [holder]) => {
                let operand = self.value(holder);
                let charge = matches!(holder.ty.head, Head::Map | Head::Object(_));
                let trail = self.trails.append(operand.trail, Segment::Name(field));
                Value { cost: sum([operand.cost, charge.into()]), trail, ..Value::default() }
            }
            (Form::Has | Form::OptionalSelect, [holder]) => {
                let charge = matches!(expr.form, Form::OptionalSelect);
                Value { cost: sum([self.value(holder).cost, charge.into()]), ..Value::default() }
            }
            (Form::Call { is_method, overloads, .. }, _) => {
                self.call(expr, *is_method, overloads.iter().map(|overload| overload.price))
            }
            (Form::List(_), items) => self.literal(items, true),
            (Form::Map(_), entries) => self.literal(entries, false),
            (Form::Loop(it), [_, initial, _, _, body])
                if it.iter_var == UNUSED && self.follows_members =>
            {
                self.binding(&it.accu_var, initial, body)
            }
            (Form::Loop(it), [range, initial, condition, step, result]) => {
                self.comprehension(it, [range, initial, condition, step, result])
            }
            _ => Value::default(),
        }
    }

    fn variable(&mut self, name: &'a str) -> Value<'a> {
        let local = self.locals.iter().rfind(|local| local.name == name);
        let (value, segment) = match local {
            Some(local) => (local.value, local.pending),
            None => (Value::default(), (name != ACCUMULATOR).then_some(Segment::Name(name))),
        };
        let trail = segment.map_or(value.trail, |it| self.trails.append(value.trail, it));
        Value { cost: 1, trail, ..value }
    }

    fn size_at(&mut self, end: End<'a>) -> Size {
        let End::Node(node) = end else { return Size::exactly(0) };
        self.outcome.consulted.push(node);
        Size::up_to(self.limits.size_of(node, self.target))
    }

    /// A trail can be overwritten, so it matters when this is first asked.
    fn size(&mut self, value: &mut Value<'a>, ty: &Ty<'_>) -> Option<Size> {
        if value.size.is_none() {
            value.size = self.trails.follow(self.own, value.trail).map(|end| self.size_at(end));
        }
        value.size.or(self.is_scalar(ty).then_some(Size::exactly(1))).or(value.bound_size)
    }

    fn is_scalar(&self, ty: &Ty<'_>) -> bool {
        match ty.optional_value() {
            Some(inner) => Since::OptionalScalars.holds_on(self.target) && self.is_scalar(inner),
            None => matches!(
                ty.head,
                Head::Bool
                    | Head::Int
                    | Head::Uint
                    | Head::Double
                    | Head::Duration
                    | Head::Timestamp
            ),
        }
    }

    fn literal(&mut self, parts: &[Typed<'a>], is_list: bool) -> Value<'a> {
        let mut cost = if is_list { LIST_LITERAL } else { MAP_LITERAL };
        let mut sizes: [Option<Size>; 2] = [None; 2];
        for member in parts.chunks(if is_list { 1 } else { 2 }) {
            let values: Vec<_> = member.iter().map(|part| self.value(part)).collect();
            for ((part, mut value), so_far) in member.iter().zip(values).rev().zip(&mut sizes) {
                let size = self.size(&mut value, &part.ty).unwrap_or(Size::UNKNOWN);
                *so_far = Some(so_far.unwrap_or(size).union(size));
                cost = cost.saturating_add(value.cost);
            }
        }
        let [values, keys] = sizes.map(|size| size.unwrap_or(Size::exactly(0)));
        let (count, keys) =
            if is_list { (parts.len(), Size::exactly(1)) } else { (parts.len() / 2, keys) };
        let members = self.follows_members.then_some(Members { is_list, keys, values });
        Value { cost, size: Some(Size::exactly(count as u64)), members, ..Value::default() }
    }

    fn call(
        &mut self,
        expr: &Typed<'a>,
        is_method: bool,
        prices: impl Iterator<Item = Price>,
    ) -> Value<'a> {
        let mut values = vec![Value::default(); expr.parts.len()];
        let mut operands: Vec<_> = expr.parts.iter().map(Operand::new).collect();
        // The receiver comes after the arguments.
        for index in (usize::from(is_method)..values.len()).chain(is_method.then_some(0)) {
            values[index] = self.value(&expr.parts[index]);
            if self.follows_members {
                operands[index].size = self.size(&mut values[index], &expr.parts[index].ty);
            }
        }
        if !self.follows_members {
            for (operand, value) in operands.iter_mut().zip(&mut values) {
                operand.size = self.size(value, &operand.expr.ty);
            }
        }
        let sizeless =
            operands.iter().zip(&values).find_map(|(operand, value)| match operand.size {
                Some(size) => value.sizeless.filter(|_| size.max >= ASTRONOMICAL),
                None => Some(operand.expr.source),
            });
        let mut whole = Value { sizeless, ..Value::default() };
        for price in prices {
            if matches!(price, Price::Scan | Price::Join) {
                let list = self.trails.follow(self.own, values[0].trail);
                let item = list.and_then(|list| list.then(Segment::Members));
                operands[0].item_size = item.map(|item| self.size_at(item));
            }
            let Quote { charge, size } = price.quote(&operands, self.target);
            if charge >= ASTRONOMICAL {
                let culprit = sizeless.or(expr.parts.first().map(|first| first.source));
                self.outcome.sizeless = self.outcome.sizeless.or(culprit);
            }
            let operands_cost = match (price, values.as_slice()) {
                (Price::Conditional, [condition, yes, no]) => {
                    sum([condition.cost, yes.cost.max(no.cost)])
                }
                _ => sum(values.iter().map(|value| value.cost)),
            };
            whole.cost = whole.cost.max(sum([operands_cost, charge]));
            if let Some(size) = size {
                whole.size = Some(whole.size.unwrap_or(size).union(size));
            }
            self.follow_result(price, &values, &mut whole);
            if self.follows_members {
                whole.size = self.size(&mut whole, &expr.ty);
            }
        }
        whole
    }

    /// Passes on what a call's result shares with its operands.
    fn follow_result(&mut self, price: Price, operands: &[Value<'a>], result: &mut Value<'a>) {
        match (price, operands) {
            (Price::IndexList | Price::IndexMap, [holder, _]) => {
                result.size = holder.members.map(|members| members.values).or(result.size);
                result.trail = self.trails.append(holder.trail, Segment::Members);
            }
            (Price::Conditional, [_, left, right])
            | (Price::Append | Price::Concatenate, [left, right]) => {
                result.members = Members::union(left.members, right.members);
            }
            (Price::Dyn, [inner]) => result.members = inner.members,
            _ => {}
        }
    }

    fn bind(&mut self, name: &'a str, initial: &Typed<'a>) -> u64 {
        let mut value = self.value(initial);
        if self.follows_members {
            let bound_size = self.size(&mut value, &initial.ty);
            let value = Value { size: None, bound_size, ..value };
            self.locals.push(Local { name, value, pending: None });
        }
        value.cost
    }

    fn binding(&mut self, name: &'a str, initial: &Typed<'a>, body: &Typed<'a>) -> Value<'a> {
        let initial_cost = self.bind(name, initial);
        let mut result = self.value(body);
        self.locals.pop();
        // The server asks only now, when it has forgotten the variable.
        if matches!(body.form, Form::Variable(used) if used == name) {
            (result.bound_size, result.members) = (None, None);
        }
        let cost = sum([LIST_LITERAL, initial_cost, result.cost]);
        let size = self.size(&mut result, &body.ty);
        Value { cost, size, members: result.members, sizeless: result.sizeless, ..Value::default() }
    }

    fn comprehension(&mut self, it: &'a ComprehensionExpr, parts: [&Typed<'a>; 5]) -> Value<'a> {
        let [range, initial, condition, step, result] = parts;
        let mut ranged = self.value(range);
        let outer = self.locals.len();
        let initial_cost = self.bind(&it.accu_var, initial);
        let with_accumulator = self.locals.len();

        let is_list = ranged.members.map_or(range.ty.head == Head::List, |members| members.is_list);
        let keys = (
            if is_list { Segment::Indexes } else { Segment::Keys },
            ranged.members.map(|it| it.keys),
        );
        let values = (Segment::Members, ranged.members.map(|it| it.values));
        let first = if is_list && it.iter_var2.is_none() { values } else { keys };
        let second = it.iter_var2.as_deref().map(|name| (name, values));
        for (name, (segment, bound_size)) in
            [(it.iter_var.as_str(), first)].into_iter().chain(second)
        {
            let (trail, pending) = match range.ty.head {
                _ if self.follows_members => (self.trails.append(ranged.trail, segment), None),
                Head::List | Head::Map => (ranged.trail, Some(segment)),
                _ => (Trail::default(), None),
            };
            self.locals.push(Local {
                name,
                value: Value { trail, bound_size, ..Value::default() },
                pending,
            });
        }
        let (condition, step) = (self.value(condition), self.value(step));
        self.locals.truncate(with_accumulator);
        let result = self.value(result);
        self.locals.truncate(outer);

        let known = self.size(&mut ranged, &range.ty);
        let rounds = known.unwrap_or(Size::UNKNOWN);
        if rounds.max >= ASTRONOMICAL {
            let culprit = known.and(ranged.sizeless).unwrap_or(range.source);
            self.outcome.sizeless.get_or_insert(culprit);
        }
        let looping = rounds.max.saturating_mul(sum([condition.cost, step.cost]));
        let gathers = !matches!(initial.form, Form::Literal(_)) || !self.follows_members;
        Value {
            cost: sum([ranged.cost, initial_cost, result.cost, looping]),
            size: Some(if gathers { rounds } else { Size::exactly(1) }),
            members: step.members.filter(|_| gathers),
            ..Value::default()
        }
    }
}
