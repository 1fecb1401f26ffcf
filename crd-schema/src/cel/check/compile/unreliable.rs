//! Calls that compile, and that some release then answers wrongly or not at all.

use super::budget::CheckedRule;
use super::describe;
use crate::cel::types::{Callee, Form, Head, Typed};
use crate::model::{Code, Diagnostic, Release, Since};

pub(super) fn check(rules: &[CheckedRule<'_>], found: &mut Vec<Diagnostic>) {
    for checked in rules {
        if let Some((what, help)) = first_fault(&checked.root, checked.target) {
            let message = format!("{what}, in {}", describe(checked.part, checked.text));
            let warning = Diagnostic::warning(Code::RuleUnreliable, message).with_help(help);
            found.push(checked.rule.site.point(warning, checked.part));
        }
    }
}

/// What goes wrong, and the help.
fn first_fault(expr: &Typed<'_>, target: Release) -> Option<(String, String)> {
    let function = match expr.form {
        Form::Call { callee: Callee::Function(name), .. } => name,
        _ => "",
    };
    match function {
        "containsCIDR" if !Since::InnerNetworks.holds_on(target) => Some((
            "before Kubernetes 1.32.4, `containsCIDR` is false unless both networks start at one \
             address"
                .to_owned(),
            format!(
                "for `a.containsCIDR(b)` write `a.containsIP(b.ip()) && a.prefixLength() <= \
                 b.prefixLength()`, or raise the target release: {}",
                Since::InnerNetworks.release().how_to_target()
            ),
        )),
        "or" | "orValue" if Since::FallbackCheck.holds_on(target) && is_plain(&expr.parts[0]) => {
            let receiver = expr.parts[0].source.excerpt();
            Some((
                format!("`{function}` fails on `{receiver}`, which is not optional"),
                format!("select the field with `.?`, or leave `{function}` out"),
            ))
        }
        "lists.range"
            if Since::RangeCheck.holds_on(target)
                && expr.parts[0].int_literal().is_some_and(|end| end < 0) =>
        {
            Some(("`lists.range` fails on a negative number".to_owned(), "write `[]`".to_owned()))
        }
        _ if function.starts_with("get")
            && Since::ZoneMinutes.holds_on(target)
            && has_odd_zone(expr) =>
        {
            Some((
                format!("`{function}` fails on a time zone whose minutes are not from 0 to 59"),
                "write the zone like `+02:00`".to_owned(),
            ))
        }
        _ => expr.parts.iter().find_map(|part| first_fault(part, target)),
    }
}

/// Whether this is sure to be no optional. The type checker lets an int-or-string and `dyn(..)`
/// pass for one.
fn is_plain(expr: &Typed<'_>) -> bool {
    match (expr.ty.head, &expr.form) {
        (Head::Dyn, Form::Variable(name)) => matches!(*name, "self" | "oldSelf"),
        (Head::Dyn, Form::Select(_) | Form::Call { callee: Callee::Function("dyn"), .. }) => {
            is_plain(&expr.parts[0])
        }
        (head, _) => !matches!(head, Head::Dyn | Head::Optional),
    }
}

fn has_odd_zone(call: &Typed<'_>) -> bool {
    let [moment, zone] = call.parts.as_slice() else { return false };
    let minutes = zone.text_literal().and_then(|zone| zone.split_once(':')?.1.parse::<i32>().ok());
    moment.ty.head == Head::Timestamp && minutes.is_some_and(|minutes| !(0..60).contains(&minutes))
}
