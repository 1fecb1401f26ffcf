//! Undoes the detours that a schema takes for the server's sake, before it is reported on.

use crate::model::{Schema, Type, Types};

/// Past this, a float no longer holds every integer.
const EXACT: f64 = 9_007_199_254_740_992.0;

#[cfg(feature = "tools")]
impl crate::model::Crd {
    /// The CRD with each schema in its [plain](Schema::plain) form.
    pub(crate) fn plain(&self) -> Self {
        let mut plain = self.clone();
        plain.versions.iter_mut().for_each(|version| version.schema = version.schema.plain());
        plain
    }
}

impl Schema {
    /// A schema of the same meaning to a reader, which a server might refuse or misjudge.
    pub(crate) fn plain(&self) -> Self {
        let mut plain = self.clone();
        plain.walk_mut(&mut |node| {
            node.return_demands_to_items();
            node.gather_bounds();
        });
        plain.walk_mut(&mut |node| {
            if node.int_or_string {
                let kinds = node.kinds();
                node.any_of.iter_mut().for_each(|arm| arm.name_type(kinds));
            }
        });
        plain
    }

    /// A list that refuses its items' default holds their other demands too, which the default
    /// would break.
    fn return_demands_to_items(&mut self) {
        let Some(items) = self.items.as_deref_mut() else { return };
        let Some(default) = items.default.clone() else { return };
        let is_guard = |arm: &Self| {
            arm.not.as_deref().and_then(Self::bare_enum) == Some(std::slice::from_ref(&default))
        };
        for demands in self.all_of.iter_mut().filter_map(|arm| arm.items.as_deref_mut()) {
            let not = match demands.all_of.iter().position(is_guard) {
                Some(position) => demands.all_of.remove(position).not,
                None if is_guard(demands) => demands.not.take(),
                None => continue,
            };
            let mut demands = std::mem::replace(demands, Self { not, ..Self::default() });
            if items.any_of.is_empty() {
                items.any_of = std::mem::take(&mut demands.any_of);
            }
            items.all_of.append(&mut demands.all_of);
            items.all_of.extend((!demands.has_only(&[])).then_some(demands));
        }
    }

    /// The server rounds a bound with a fraction, so a rule or a junctor may hold the true one.
    fn gather_bounds(&mut self) {
        if !matches!(self.ty, Some(Type::Integer | Type::Number)) {
            return;
        }
        let mut bounds = Vec::new();
        let mut keep = |bound: Option<Bound>| bound.map(|bound| bounds.push(bound)).is_none();
        self.rules.retain(|rule| keep(Bound::of_rule(&rule.expression)));
        self.all_of.retain(|arm| keep(Bound::of_arm(arm)));
        if !keep(Bound::loosest(&self.any_of)) {
            self.any_of.clear();
        }
        for bound in bounds {
            let (value, exclusive) = match bound.is_upper {
                true => (&mut self.maximum, &mut self.exclusive_maximum),
                false => (&mut self.minimum, &mut self.exclusive_minimum),
            };
            let known = value.map(|value| Bound { value, exclusive: *exclusive, ..bound });
            if known.is_none_or(|known| bound.tightness() > known.tightness()) {
                (*value, *exclusive) = (Some(bound.value), bound.exclusive);
            }
        }
    }

    /// Gives an arm the one type that it leaves of `outer`.
    fn name_type(&mut self, outer: Types) {
        if let [only] = (self.kinds() & outer).types()[..] {
            self.ty = Some(only);
        }
    }
}

#[derive(Clone, Copy)]
struct Bound {
    value: f64,
    exclusive: bool,
    is_upper: bool,
}

impl Bound {
    fn tightness(self) -> (f64, bool) {
        (if self.is_upper { -self.value } else { self.value }, self.exclusive)
    }

    /// Reads a rule such as `self >= 0.1`.
    fn of_rule(expression: &str) -> Option<Self> {
        let words: Vec<_> = expression.split_whitespace().take(4).collect();
        let ["self", operator @ ("<" | "<=" | ">" | ">="), literal] = words[..] else {
            return None;
        };
        let is_exact = |value: &f64| value.abs() < EXACT || literal.contains(['.', 'e']);
        let value =
            literal.parse().ok().filter(|value: &f64| value.is_finite()).filter(is_exact)?;
        Some(Self { value, exclusive: operator.len() == 1, is_upper: operator.starts_with('<') })
    }

    fn of_arm(arm: &Schema) -> Option<Self> {
        let only = |bound, flag| arm.has_only(&[bound]) || arm.has_only(&[bound, flag]);
        match (arm.minimum, arm.maximum) {
            (Some(value), None) if only("minimum", "exclusiveMinimum") => {
                Some(Self { value, exclusive: arm.exclusive_minimum, is_upper: false })
            }
            (None, Some(value)) if only("maximum", "exclusiveMaximum") => {
                Some(Self { value, exclusive: arm.exclusive_maximum, is_upper: true })
            }
            _ => Self::loosest(&arm.any_of).filter(|_| arm.has_only(&["anyOf"])),
        }
    }

    /// The bound that alternatives amount to, if each is a bound on the same side.
    fn loosest(arms: &[Schema]) -> Option<Self> {
        let (first, rest) = arms.split_first()?;
        rest.iter().try_fold(Self::of_arm(first)?, |loosest, arm| {
            let bound = Self::of_arm(arm).filter(|bound| bound.is_upper == loosest.is_upper)?;
            Some(if bound.tightness() < loosest.tightness() { bound } else { loosest })
        })
    }
}
