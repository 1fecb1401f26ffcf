//! The macros that Kubernetes has and the `cel` crate's parser leaves as calls.

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, ListExpr, LiteralValue, MapExpr, operators as op,
};

use super::{MAX_TREE_DEPTH, ParseError, children};

/// The variable in which a loop gathers its result.
pub(crate) const ACCUMULATOR: &str = "@result";
/// The loop variable of a comprehension that loops over nothing and only binds its accumulator.
pub(crate) const UNUSED: &str = "#unused";
/// `(map, key, value)` or `(map, entries)`: the map with these added. A repeated key is an error.
pub(crate) const MAP_INSERT: &str = "cel.@mapInsert";
/// `list.f(keys)`: the list in the order of the keys.
pub(crate) const SORT_BY_KEYS: &str = "@sortByAssociatedKeys";
pub(crate) const SORT_BY_INPUT: &str = "@__sortBy_input__";

/// How many nodes expansion may copy.
const MAX_COPIED_NODES: usize = 200_000;

/// Expands every macro in `root`, and returns its depth.
pub(super) fn expand(root: &mut IdedExpr) -> Result<usize, ParseError> {
    expand_below(root, &mut 0)?;
    let depth = measure(root).depth;
    if depth > MAX_TREE_DEPTH { Err(ParseError::TooDeep) } else { Ok(depth) }
}

struct Measure {
    nodes: usize,
    depth: usize,
}

fn measure(expr: &IdedExpr) -> Measure {
    let parts = children(expr).into_iter().map(measure);
    parts.fold(Measure { nodes: 1, depth: 1 }, |whole, part| Measure {
        nodes: whole.nodes + part.nodes,
        depth: whole.depth.max(part.depth + 1),
    })
}

fn expand_below(expr: &mut IdedExpr, copied: &mut usize) -> Result<(), ParseError> {
    match &mut expr.expr {
        Expr::Call(call) => {
            for part in call.target.as_deref_mut().into_iter().chain(&mut call.args) {
                expand_below(part, copied)?;
            }
            if let Some(expansion) = expand_call(call, copied)? {
                *expr = expansion;
            }
        }
        Expr::Comprehension(it) => {
            expand_below(&mut it.iter_range, copied)?;
            expand_below(&mut it.loop_step, copied)?;
        }
        Expr::List(list) => {
            list.elements.iter_mut().try_for_each(|element| expand_below(element, copied))?;
        }
        Expr::Map(map) => {
            for entry in &mut map.entries {
                if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                    expand_below(&mut entry.key, copied)?;
                    expand_below(&mut entry.value, copied)?;
                }
            }
        }
        Expr::Select(select) => expand_below(&mut select.operand, copied)?,
        Expr::Struct(_) | Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => {}
    }
    Ok(())
}

fn expand_call(call: &mut CallExpr, copied: &mut usize) -> Result<Option<IdedExpr>, ParseError> {
    let name = call.func_name.as_str();
    let variables = match (name, call.args.len()) {
        ("optMap" | "optFlatMap" | "sortBy", 2) => 1,
        ("all" | "exists" | "exists_one" | "existsOne", 3) => 2,
        ("transformList" | "transformMap" | "transformMapEntry", 3 | 4) => 2,
        _ => return Ok(None),
    };
    let Some(target) = call.target.take() else { return Ok(None) };
    let fault = |message: String| ParseError::Syntax { message, offset: None };
    let mut names = Vec::new();
    for argument in call.args.drain(..variables) {
        match argument.expr {
            Expr::Ident(variable) if !names.contains(&variable) => names.push(variable),
            Expr::Ident(_) => return Err(fault(format!("`{name}` needs two different variables"))),
            _ => return Err(fault(format!("a variable of `{name}` must be a simple name"))),
        }
    }
    let body = call.args.pop().unwrap_or_default();
    let (first, second) = (names.remove(0), names.pop());
    if second.is_some() {
        let expansion = two_variable_loop(name, &first, call.args.pop(), body);
        return Ok(Some(comprehension(ComprehensionExpr {
            iter_range: *target,
            iter_var: first,
            iter_var2: second,
            ..expansion
        })));
    }
    if name == "sortBy" {
        return Ok(Some(sort_by(*target, first, body)));
    }
    *copied += measure(&target).nodes;
    if *copied > MAX_COPIED_NODES {
        return Err(ParseError::TooLarge);
    }
    let mapped = bind(first, method((*target).clone(), "value", vec![]), body);
    let present = if name == "optMap" { function("optional.of", vec![mapped]) } else { mapped };
    let arms =
        vec![method(*target, "hasValue", vec![]), present, function("optional.none", vec![])];
    Ok(Some(function(op::CONDITIONAL, arms)))
}

/// A loop that lacks only its range and variables.
fn two_variable_loop(
    name: &str,
    key: &str,
    filter: Option<IdedExpr>,
    body: IdedExpr,
) -> ComprehensionExpr {
    let so_far = || ident(ACCUMULATOR);
    let step = |name, with| function(name, vec![so_far(), with]);
    let only_if = |filter, step| function(op::CONDITIONAL, vec![filter, step, so_far()]);
    let int = |value: i64| node(Expr::Literal(LiteralValue::Int(value.into())));
    let no_entries = || node(Expr::Map(MapExpr::default()));
    let mut it = ComprehensionExpr {
        accu_var: ACCUMULATOR.to_owned(),
        loop_cond: boolean(true),
        result: so_far(),
        ..ComprehensionExpr::default()
    };
    (it.accu_init, it.loop_step) = match name {
        "all" => {
            it.loop_cond = function(op::NOT_STRICTLY_FALSE, vec![so_far()]);
            (boolean(true), step(op::LOGICAL_AND, body))
        }
        "exists" => {
            let not_yet = function(op::LOGICAL_NOT, vec![so_far()]);
            it.loop_cond = function(op::NOT_STRICTLY_FALSE, vec![not_yet]);
            (boolean(false), step(op::LOGICAL_OR, body))
        }
        "transformList" => (list(vec![]), step(op::ADD, list(vec![body]))),
        "transformMap" => (no_entries(), function(MAP_INSERT, vec![so_far(), ident(key), body])),
        "transformMapEntry" => (no_entries(), step(MAP_INSERT, body)),
        _ => {
            it.result = step(op::EQUALS, int(1));
            (int(0), only_if(body, step(op::ADD, int(1))))
        }
    };
    if let Some(filter) = filter {
        it.loop_step = only_if(filter, it.loop_step);
    }
    it
}

fn sort_by(target: IdedExpr, variable: String, key: IdedExpr) -> IdedExpr {
    let keys = comprehension(ComprehensionExpr {
        iter_range: ident(SORT_BY_INPUT),
        iter_var: variable,
        iter_var2: None,
        accu_var: ACCUMULATOR.to_owned(),
        accu_init: list(vec![]),
        loop_cond: boolean(true),
        loop_step: function(op::ADD, vec![ident(ACCUMULATOR), list(vec![key])]),
        result: ident(ACCUMULATOR),
    });
    bind(SORT_BY_INPUT.to_owned(), target, method(ident(SORT_BY_INPUT), SORT_BY_KEYS, vec![keys]))
}

/// `body`, with `variable` standing for `value`.
fn bind(variable: String, value: IdedExpr, body: IdedExpr) -> IdedExpr {
    comprehension(ComprehensionExpr {
        iter_range: list(vec![]),
        iter_var: UNUSED.to_owned(),
        iter_var2: None,
        accu_init: value,
        loop_cond: boolean(false),
        loop_step: ident(&variable),
        accu_var: variable,
        result: body,
    })
}

fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

fn comprehension(it: ComprehensionExpr) -> IdedExpr {
    node(Expr::Comprehension(Box::new(it)))
}

fn ident(name: &str) -> IdedExpr {
    node(Expr::Ident(name.to_owned()))
}

fn boolean(value: bool) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Boolean(value.into())))
}

fn list(elements: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::List(ListExpr::new(elements)))
}

fn function(name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.to_owned(), target: None, args }))
}

fn method(target: IdedExpr, name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.to_owned(), target: Some(Box::new(target)), args }))
}
