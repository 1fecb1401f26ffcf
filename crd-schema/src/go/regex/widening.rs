//! Whether an edit to a pattern lets through all that the pattern did.

use super::parse::{Op, parse};
use crate::go::unicode::Characters;

/// Whether `new` matches every text that `old` does. This sees the same pattern in another
/// spelling, wider classes and repeats, and further alternatives; otherwise it says `false`.
pub(crate) fn widens(old: &str, new: &str) -> bool {
    let (Ok(old), Ok(new)) = (parse(old), parse(new)) else { return false };
    let (old, new) = (branches(&old.postfix), branches(&new.postfix));
    // In order, which keeps the work linear.
    let mut candidates = new.iter();
    old.iter().all(|before| {
        candidates.any(|after| {
            before.len() == after.len() && before.iter().zip(*after).all(|(a, b)| covers(a, b))
        })
    })
}

/// The outermost alternatives.
fn branches(postfix: &[Op]) -> Vec<&[Op]> {
    let [inner @ .., Op::Choice(_)] = postfix else { return vec![postfix] };
    let mut starts = Vec::new();
    for (position, op) in inner.iter().enumerate() {
        match op {
            Op::Class(_) | Op::Anchor(_) | Op::Sequence(0) => starts.push(position),
            Op::Sequence(parts) | Op::Choice(parts) => starts.truncate(starts.len() + 1 - parts),
            Op::Repeat { .. } => {}
        }
    }
    starts.push(inner.len());
    starts.windows(2).map(|ends| &inner[ends[0]..ends[1]]).collect()
}

fn covers(old: &Op, new: &Op) -> bool {
    match (old, new) {
        (Op::Class(old), Op::Class(new)) if old == new => true,
        (Op::Class(old), Op::Class(new)) => {
            let wide = new.characters();
            Characters::of(&[old.characters().ranges(), wide.ranges()].concat()) == wide
        }
        (Op::Repeat { min, max, .. }, Op::Repeat { min: least, max: most, .. }) => {
            least <= min && most.unwrap_or(usize::MAX) >= max.unwrap_or(usize::MAX)
        }
        (Op::Anchor(old), Op::Anchor(new)) => old == new,
        (Op::Sequence(old), Op::Sequence(new)) | (Op::Choice(old), Op::Choice(new)) => old == new,
        _ => false,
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
            ("^a$", "^b$", false, false),
            ("(", "(", false, false),
        ] {
            assert_eq!((widens(old, new), widens(new, old)), (wider, narrower), "{old} {new}");
        }
    }
}
