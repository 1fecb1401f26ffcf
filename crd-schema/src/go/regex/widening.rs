//! Whether an edit to a pattern lets through all that the pattern did.

use super::parse::{Op, parse};
use crate::go::unicode::Characters;

/// Each alternative is tried against each, so the work has to be bounded.
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: usize = 64;

/// Whether `new` matches every text that `old` does. This sees the same pattern in another
/// spelling, wider classes and repeats, and further alternatives; otherwise it says `false`.
pub(crate) fn widens(old: &str, new: &str) -> bool {
    let (Ok(old), Ok(new)) = (parse(old), parse(new)) else { return false };
    let (old, new) = (nodes(&old.postfix), nodes(&new.postfix));
    let roots = old.len().checked_sub(1).zip(new.len().checked_sub(1));
    roots.is_some_and(|(narrow, wide)| Search { old, new, steps: 0 }.covers(narrow, wide, 0))
}

/// Each operation with the positions of its parts. The last is the whole.
fn nodes(postfix: &[Op]) -> Vec<(&Op, Vec<usize>)> {
    let mut finished = Vec::new();
    let node = |(position, op): (usize, _)| {
        let parts = finished.split_off(finished.len().saturating_sub(Op::operands(op)));
        finished.push(position);
        (op, parts)
    };
    postfix.iter().enumerate().map(node).collect()
}

struct Search<'a> {
    old: Vec<(&'a Op, Vec<usize>)>,
    new: Vec<(&'a Op, Vec<usize>)>,
    steps: usize,
}

impl Search<'_> {
    fn covers(&mut self, old: usize, new: usize, depth: usize) -> bool {
        let ((narrow, inner), (wide, outer)) = (self.old[old].clone(), self.new[new].clone());
        self.steps += 1 + (inner.len() + outer.len()) / 16;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return false;
        }
        let mut covers = |old: &usize, new: &usize| self.covers(*old, *new, depth + 1);
        match (narrow, wide) {
            (Op::Choice(_), _) => inner.iter().all(|arm| covers(arm, &new)),
            (_, Op::Choice(_)) => outer.iter().any(|arm| covers(&old, arm)),
            (Op::Class(old), Op::Class(new)) if old == new => true,
            (Op::Class(old), Op::Class(new)) => {
                let wide = new.characters();
                Characters::of(&[old.characters().ranges(), wide.ranges()].concat()) == wide
            }
            (Op::Repeat { min, max, .. }, Op::Repeat { min: least, max: most, .. }) => {
                least <= min
                    && most.unwrap_or(usize::MAX) >= max.unwrap_or(usize::MAX)
                    && inner.iter().zip(&outer).all(|(old, new)| covers(old, new))
            }
            (Op::Anchor(old), Op::Anchor(new)) => old == new,
            (Op::Sequence(old), Op::Sequence(new)) => {
                old == new && inner.iter().zip(&outer).all(|(old, new)| covers(old, new))
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::widens;

    #[test]
    fn sees_which_way_an_edit_goes() {
        for (old, new, wider, narrower) in [
            ("^[a-zSA-Z]+$", "^[A-Za-z]{1,}$", true, true),
            (r"^\d{1,3}$", r"^\w{0,4}$", true, false),
            ("^(a|b)$", "^$|^(a|b)$|c", true, false),
            ("^[^a]$", "^[^ab]$", false, true),
            ("^(a|b)$", "^(b|a)$", true, true),
            ("^([0-9]+(ms|s))+$", "^([0-9]+(h|ms|s))+$", true, false),
            ("^a$", "^b$", false, false),
            ("(", "(", false, false),
        ] {
            assert_eq!((widens(old, new), widens(new, old)), (wider, narrower), "{old} {new}");
        }
    }
}
