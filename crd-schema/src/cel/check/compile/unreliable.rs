//! Calls that the target compiles, and then answers wrongly.

use super::budget::CheckedRule;
use super::describe;
use crate::cel::types::{Callee, Form, Typed};
use crate::model::{Code, Diagnostic, Since};

pub(super) fn check(rules: &[CheckedRule<'_>], found: &mut Vec<Diagnostic>) {
    let mended = Since::InnerNetworks;
    for checked in rules {
        if mended.holds_on(checked.target) || !calls(&checked.root, "containsCIDR") {
            continue;
        }
        let message = format!(
            "before Kubernetes 1.32.4, `containsCIDR` is false unless both networks start at one \
             address, in {}",
            describe(checked.part, checked.text)
        );
        let help = format!(
            "for `a.containsCIDR(b)` write `a.containsIP(b.ip()) && a.prefixLength() <= \
             b.prefixLength()`, or raise the target release: {}",
            mended.release().how_to_target()
        );
        let warning = Diagnostic::warning(Code::RuleUnreliable, message).with_help(help);
        found.push(checked.rule.site.point(warning, checked.part));
    }
}

fn calls(expr: &Typed<'_>, function: &str) -> bool {
    matches!(expr.form, Form::Call { callee: Callee::Function(name), .. } if name == function)
        || expr.parts.iter().any(|part| calls(part, function))
}
