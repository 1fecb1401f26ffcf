//! Limits in `at(..)` that do nothing, since the field has a tighter one. Limits only ever add up.

use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Limits, Side};
use crate::model::{Code, CollectVec, Diagnostic, Number, Origin};
use crate::shape::compile_errors::{PathStep, next_step};
use crate::shape::{Marker, has};

pub(super) fn warn(set: &mut ValueSet, path: &str, markers: &[Marker], origin: Option<Origin>) {
    let mut found = vec![];
    search(&below(vec![set], path), markers, &mut |marker, written, own| {
        let what = format!(
            "`{} = {written}` at `{path}` does nothing: the type's own limit of {own} still holds",
            marker.key()
        );
        let help = "remove it, or loosen the limit in the type: `at` only adds limits";
        found.push(
            Diagnostic::warning(Code::MarkerWithoutEffect, what).with_help(help).written_at(origin),
        );
    });
    set.findings.append(&mut found);
}

/// `sets` are the value in each variant that has it.
fn search(sets: &[&ValueSet], markers: &[Marker], report: &mut dyn FnMut(&Marker, Number, Number)) {
    if has!(markers, Marker::Schemaless) {
        return;
    }
    for marker in markers {
        if let Marker::Items(nested) = marker {
            search(&below(sets.to_vec(), "[*]"), nested, report);
        }
        if let Marker::Values(nested) = marker {
            let values =
                ValueSet::layers_of(sets).into_iter().filter_map(|layer| layer.values.as_deref());
            search(&values.collect_vec(), nested, report);
        }
        let outdone = sets.iter().map(|set| outdone(marker, &set.limits));
        if let Some((written, own)) = outdone.reduce(Option::and).flatten() {
            report(marker, written, own);
        }
    }
}

fn below<'a>(sets: Vec<&'a ValueSet>, path: &str) -> Vec<&'a ValueSet> {
    let Some((step, rest)) = next_step(path) else { return sets };
    let children = ValueSet::layers_of(&sets).into_iter().filter_map(|layer| match step {
        PathStep::Key(name) => layer.members.get(name).map(|member| &member.set),
        PathStep::Item(None) => layer.items.as_deref(),
        _ => None,
    });
    below(children.collect_vec(), rest)
}

/// The marker's limit and the type's, if the type's is the tighter.
fn outdone(marker: &Marker, limits: &Limits) -> Option<(Number, Number)> {
    let count = |count: Option<i64>| count.map(|count| Number::Integer(count.into()));
    let value = |bound: Option<Bound>| bound.map(|bound| bound.value);
    let (written, side, own) = match *marker {
        Marker::Minimum(end) | Marker::ExclusiveMinimum(end) => {
            (end, Side::Lower, value(limits.minimum))
        }
        Marker::Maximum(end) | Marker::ExclusiveMaximum(end) => {
            (end, Side::Upper, value(limits.maximum))
        }
        Marker::MinLength(end) => (end, Side::Lower, count(limits.length.min)),
        Marker::MaxLength(end) => (end, Side::Upper, count(limits.length.max)),
        Marker::MinItems(end) => (end, Side::Lower, count(limits.items.min)),
        Marker::MaxItems(end) => (end, Side::Upper, count(limits.items.max)),
        Marker::MinProperties(end) => (end, Side::Lower, count(limits.properties.min)),
        Marker::MaxProperties(end) => (end, Side::Upper, count(limits.properties.max)),
        _ => return None,
    };
    own.filter(|own| !Bound::inclusive(*own).admits(written.as_written(), side))
        .map(|own| (written, own))
}
