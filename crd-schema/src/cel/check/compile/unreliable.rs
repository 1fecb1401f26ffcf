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
        "or" | "orValue" if Since::FallbackCheck.holds_on(target) && is_stored(&expr.parts[0]) => {
            let receiver = expr.parts[0].source.excerpt();
            Some((
                format!("`{function}` fails on `{receiver}`, which is not optional"),
                format!("select the field with `.?`, or leave `{function}` out"),
            ))
        }
        _ => expr.parts.iter().find_map(|part| first_fault(part, target)),
    }
}

/// Whether this is `self` or a field below it. The type checker lets an int-or-string pass for
/// an optional.
fn is_stored(expr: &Typed<'_>) -> bool {
    expr.ty.head != Head::Optional
        && match expr.form {
            Form::Variable(name) => name == "self",
            Form::Select(_) => is_stored(&expr.parts[0]),
            _ => false,
        }
}
