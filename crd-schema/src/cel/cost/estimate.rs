//! The cost of one evaluation at worst, by cel-go's estimate.

use super::price::{Operand, Price, Quote};
use super::size::{Limits, Size};
use super::trail::{End, Segment, Trail, Trails};
use crate::cel::charges::{LIST_LITERAL, MAP_LITERAL};
use crate::cel::expand::{ACCUMULATOR, LoopNames, Term};
use crate::cel::syntax::Literal;
use crate::cel::types::TypedSchema;
use crate::cel::types::{Form, Head, Ty, Typed};
use crate::model::{Release, Since};

/// A single charge above this comes from a size that is unknown.
const ASTRONOMICAL: u64 = u64::MAX / 16;

pub(in crate::cel) struct Estimate<'a> {
    pub(in crate::cel) cost: u64,
    /// The nodes whose sizes were looked up.
    pub(in crate::cel) consulted: Vec<TypedSchema<'a>>,
    /// The first expression that was charged for a size that nothing limits.
    pub(in crate::cel) sizeless: Option<&'a Term<'a>>,
}

pub(in crate::cel) fn estimate<'a>(
    root: &Typed<'a>,
    own: TypedSchema<'a>,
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
struct Known<'a> {
    cost: u64,
    size: Option<Size>,
    /// The size that a variable was bound with, which counts only if nothing else gives one.
    bound_size: Option<Size>,
    members: Option<Members>,
    trail: Trail,
    /// The operand from which an unknown size came.
    sizeless: Option<&'a Term<'a>>,
}

struct Local<'a> {
    name: &'a str,
    value: Known<'a>,
    /// Older servers work a loop variable's trail out anew at each use, by adding this.
    pending: Option<Segment<'a>>,
}

struct Estimator<'a, 't> {
    own: TypedSchema<'a>,
    limits: Limits<'t>,
    target: Release,
    follows_members: bool,
    trails: Trails<'a>,
    locals: Vec<Local<'a>>,
    outcome: Estimate<'a>,
}

fn sum(costs: &[u64]) -> u64 {
    let mut sum: u64 = 0;
    for cost in costs {
        sum = sum.saturating_add(*cost);
    }
    sum
}

impl<'a> Estimator<'a, '_> {
    fn value(&mut self, expr: &Typed<'a>) -> Known<'a> {
        match (&expr.form, expr.parts.as_slice()) {
            (Form::Literal(literal), _) => {
                let size = match literal {
                    Literal::String(text) => text.chars().count(),
                    Literal::Bytes(bytes) => bytes.len(),
                    _ => 1,
                };
                Known { size: Some(Size::exactly(size as u64)), ..Known::default() }
            }
            (Form::Variable(name), _) => self.variable(name),
            (Form::TypeName, _) => self.variable(""),
            (Form::Select(field), [holder]) => {
                let operand = self.value(holder);
                let charge = matches!(holder.ty.head, Head::Map | Head::Object(_));
                let trail = self.trails.append(operand.trail, Segment::Name(field));
                Known { cost: sum(&[operand.cost, charge.into()]), trail, ..Known::default() }
            }
            (Form::Has | Form::OptionalSelect, [holder]) => {
                let charge = matches!(expr.form, Form::OptionalSelect);
                Known { cost: sum(&[self.value(holder).cost, charge.into()]), ..Known::default() }
            }
            (Form::Call { is_method, prices, .. }, _) => self.call(expr, *is_method, prices),
            (Form::List(_), items) => self.literal(items, true),
            (Form::Map(_), entries) => self.literal(entries, false),
            (Form::Loop(names), [_, initial, _, _, body])
                if names.variables.is_empty() && self.follows_members =>
            {
                self.binding(&names.accumulator, initial, body)
            }
            (Form::Loop(names), [range, initial, condition, step, result]) => {
                self.comprehension(names, [range, initial, condition, step, result])
            }
            _ => Known::default(),
        }
    }

    fn variable(&mut self, name: &'a str) -> Known<'a> {
        let local = self.locals.iter().rfind(|local| local.name == name);
        let (value, segment) = match local {
            Some(local) => (local.value, local.pending),
            None => (Known::default(), (name != ACCUMULATOR).then_some(Segment::Name(name))),
        };
        let trail = segment.map_or(value.trail, |step| self.trails.append(value.trail, step));
        Known { cost: 1, trail, ..value }
    }

    fn size_at(&mut self, end: End<'a>) -> Size {
        let End::Node(node) = end else { return Size::exactly(0) };
        self.outcome.consulted.push(node);
        Size::up_to(self.limits.size_of(node, self.target))
    }

    /// A trail can be overwritten, so it matters when this is first asked.
    fn size(&mut self, value: &mut Known<'a>, ty: &Ty<'_>) -> Option<Size> {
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

    fn literal(&mut self, parts: &[Typed<'a>], is_list: bool) -> Known<'a> {
        let mut cost = if is_list { LIST_LITERAL } else { MAP_LITERAL };
        let width = if is_list { 1 } else { 2 };
        // Of the items or values, and of the keys.
        let mut sizes: [Option<Size>; 2] = [None; 2];
        for member in parts.chunks(width) {
            let mut known = [Known::default(); 2];
            for index in 0..width {
                known[index] = self.value(&member[index]);
            }
            // The server asks for the size of a value before that of its key.
            for (index, so_far) in (0..width).rev().zip(&mut sizes) {
                let size = self.size(&mut known[index], &member[index].ty).unwrap_or(Size::UNKNOWN);
                *so_far = Some(so_far.unwrap_or(size).union(size));
                cost = cost.saturating_add(known[index].cost);
            }
        }
        let (values, keys) =
            (sizes[0].unwrap_or(Size::exactly(0)), sizes[1].unwrap_or(Size::exactly(0)));
        let (count, keys) =
            if is_list { (parts.len(), Size::exactly(1)) } else { (parts.len() / 2, keys) };
        let members = self.follows_members.then_some(Members { is_list, keys, values });
        Known { cost, size: Some(Size::exactly(count as u64)), members, ..Known::default() }
    }

    fn call(&mut self, expr: &Typed<'a>, is_method: bool, prices: &[Price]) -> Known<'a> {
        let (mut values, mut operands) = (Vec::new(), Vec::new());
        for part in &expr.parts {
            values.push(Known::default());
            operands.push(Operand::new(part));
        }
        for step in 0..values.len() {
            // The receiver comes after the arguments.
            let index = (step + usize::from(is_method)) % values.len();
            values[index] = self.value(&expr.parts[index]);
            if self.follows_members {
                operands[index].size = self.size(&mut values[index], &expr.parts[index].ty);
            }
        }
        let (mut sizeless, mut all_operands_cost) = (None, 0);
        for index in 0..values.len() {
            let (operand, value) = (&mut operands[index], &mut values[index]);
            if !self.follows_members {
                operand.size = self.size(value, &operand.expr.ty);
            }
            sizeless = sizeless.or(match operand.size {
                Some(size) => value.sizeless.filter(|_| size.max >= ASTRONOMICAL),
                None => Some(operand.expr.source),
            });
            all_operands_cost = sum(&[all_operands_cost, value.cost]);
        }
        let mut whole = Known { sizeless, ..Known::default() };
        for &price in prices {
            if matches!(price, Price::Scan | Price::Includes | Price::Join) {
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
                    sum(&[condition.cost, yes.cost.max(no.cost)])
                }
                _ => all_operands_cost,
            };
            whole.cost = whole.cost.max(sum(&[operands_cost, charge]));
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
    fn follow_result(&mut self, price: Price, operands: &[Known<'a>], result: &mut Known<'a>) {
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
            let value = Known { size: None, bound_size, ..value };
            self.locals.push(Local { name, value, pending: None });
        }
        value.cost
    }

    fn binding(&mut self, name: &'a str, initial: &Typed<'a>, body: &Typed<'a>) -> Known<'a> {
        let initial_cost = self.bind(name, initial);
        let mut result = self.value(body);
        self.locals.pop();
        // The server asks only now, when it has forgotten the variable.
        if matches!(body.form, Form::Variable(used) if used == name) {
            (result.bound_size, result.members) = (None, None);
        }
        let cost = sum(&[LIST_LITERAL, initial_cost, result.cost]);
        let size = self.size(&mut result, &body.ty);
        Known { cost, size, members: result.members, sizeless: result.sizeless, ..Known::default() }
    }

    fn comprehension(&mut self, names: &'a LoopNames, parts: [&Typed<'a>; 5]) -> Known<'a> {
        let [range, initial, condition, step, result] = parts;
        let mut ranged = self.value(range);
        let outer = self.locals.len();
        let initial_cost = self.bind(&names.accumulator, initial);
        let with_accumulator = self.locals.len();

        let is_list = ranged.members.map_or(range.ty.head == Head::List, |members| members.is_list);
        let keys = (
            if is_list { Segment::Indexes } else { Segment::Keys },
            ranged.members.map(|members| members.keys),
        );
        let values = (Segment::Members, ranged.members.map(|members| members.values));
        let first = if is_list && names.variables.len() == 1 { values } else { keys };
        for (index, name) in names.variables.iter().enumerate() {
            let (segment, bound_size) = if index == 0 { first } else { values };
            let (trail, pending) = match range.ty.head {
                _ if self.follows_members => (self.trails.append(ranged.trail, segment), None),
                Head::List | Head::Map => (ranged.trail, Some(segment)),
                _ => (Trail::default(), None),
            };
            self.locals.push(Local {
                name,
                value: Known { trail, bound_size, ..Known::default() },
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
        let looping = rounds.max.saturating_mul(sum(&[condition.cost, step.cost]));
        let gathers = !matches!(initial.form, Form::Literal(_)) || !self.follows_members;
        Known {
            cost: sum(&[ranged.cost, initial_cost, result.cost, looping]),
            size: Some(if gathers { rounds } else { Size::exactly(1) }),
            members: step.members.filter(|_| gathers),
            ..Known::default()
        }
    }
}
