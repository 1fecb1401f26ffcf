//! Which pairs lead from each version of a resource to each other.

use std::sync::Arc;

use super::annotation;
use super::bridge::Leg;
use super::section::{Part, Section};
use crate::generate::{Bundle, Pair, RustType, Typed, VersionTypes};
use crate::model::{Code, Crd, Diagnostic, Error};

pub(super) struct Resource {
    pub(super) crd: Crd,
    /// In the order of the CRD's. None if it has one version, which needs no types.
    pub(super) versions: Vec<Sections>,
    /// Both directions of each pair of specs.
    pub(super) hops: Vec<Hop>,
}

pub(super) struct Sections {
    pub(super) spec: Arc<Section>,
    pub(super) status: Option<Arc<Section>>,
}

pub(super) struct Hop {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) spec: Leg,
    /// `None` if the versions share the type, or if one has no status.
    pub(super) status: Option<Leg>,
}

/// One direction of a pair, between two positions.
type Edge = (usize, usize, Typed);

pub(super) fn resources(bundle: &Bundle, crds: Vec<Crd>) -> Result<Vec<Resource>, Error> {
    let (mut is_used, mut faults) = (vec![false; bundle.pairs.len()], vec![]);
    let resources = Vec::from_iter(crds.into_iter().filter_map(|crd| {
        let name = crd.name().to_owned();
        resource(bundle, crd, &mut is_used).map_err(|fault| faults.push(fault.about(&name))).ok()
    }));
    let unused = bundle.pairs.iter().zip(is_used).filter(|(_, is_used)| !is_used);
    let unused = Vec::from_iter(unused.filter(|_| faults.is_empty()).map(|(pair, _)| {
        let what = format!("`{pair}` joins neither two specs nor two statuses of one resource");
        bad(what, "add each version with `.resource::<Spec>()`, or remove the pair")
    }));
    Error::unless_clean([faults, unused].concat()).map(|_| resources)
}

fn resource(bundle: &Bundle, crd: Crd, is_used: &mut [bool]) -> Result<Resource, Diagnostic> {
    if crd.versions.len() == 1 {
        return Ok(Resource { crd, versions: vec![], hops: vec![] });
    }
    let types = crd.versions().map(|name| {
        annotation::check_key(crd.group(), name)?;
        bundle.types_of(&crd, name).ok_or_else(|| {
            let what = format!("{name} comes from `existing`, so it has no type to convert");
            bad(what, "add it with `.resource::<Spec>()`")
        })
    });
    let types: Vec<VersionTypes> = types.collect::<Result<_, _>>()?;
    let specs = Vec::from_iter(types.iter().map(|each| Some(each.spec)));
    let statuses = Vec::from_iter(types.iter().map(|each| each.status));
    let of_specs = edges(&bundle.pairs, &specs, is_used)?;
    // A spec that is its version's status too is joined by the same pair.
    let of_statuses = edges(&bundle.pairs, &statuses, is_used)?;

    let names = Vec::from_iter(crd.versions());
    let missing = |part: &str, [from, to]: [usize; 2], [one, other]: [RustType; 2]| {
        let (from, to) = (names[from], names[to]);
        let line = format!(".convert::<{}, {}>()", one.name(), other.name());
        let help = format!("write `From` both ways between the two {part} types, and add `{line}`");
        bad(format!("no pair leads from the {part} of {from} to that of {to}"), &help)
    };
    if let Some(alone) = (1..types.len()).find(|other| route(&of_specs, 0, *other).is_none()) {
        return Err(missing(
            "spec",
            [alone, alone - 1],
            [types[alone].spec, types[alone - 1].spec],
        ));
    }

    let versions = Vec::from_iter(crd.versions.iter().zip(&types).map(|(version, types)| {
        let section =
            |part, ty: RustType| Arc::new(Section::new(part, &version.schema, ty.values()));
        let has_status = types.status.is_some();
        let spec = if types.spec_is_root { Part::TopLevel { has_status } } else { Part::Spec };
        let status = types.status.map(|ty| section(Part::Status, ty));
        Sections { spec: section(spec, types.spec), status }
    }));
    let hop = |&(from, to, function): &Edge| {
        let [source, target] = [&versions[from], &versions[to]];
        let sections = source.status.as_ref().zip(target.status.as_ref());
        let mut status = None;
        if let Some(((one, other), (source, target))) =
            statuses[from].zip(statuses[to]).zip(sections)
            && one != other
        {
            let [start, end] = [one, other].map(|ty| position(&statuses, ty).unwrap_or_default());
            let way = route(&of_statuses, start, end);
            let way = way.ok_or_else(|| missing("status", [from, to], [one, other]))?;
            status = Some(Leg::new(source, target, way.iter().map(|edge| of_statuses[*edge].2)));
        }
        Ok(Hop { from, to, spec: Leg::new(&source.spec, &target.spec, [function]), status })
    };
    let has_status = |position: usize| statuses[position].is_some();
    let with_status = Vec::from_iter(
        of_specs.iter().copied().filter(|edge| has_status(edge.0) && has_status(edge.1)),
    );
    let mut having = (0..types.len()).filter(|position| has_status(*position));
    if let Some(first) = having.next()
        && let Some(apart) = having.find(|other| route(&with_status, first, *other).is_none())
    {
        let what = format!(
            "the route from {} to {} leads through a version that has no status",
            names[first], names[apart]
        );
        let line =
            format!(".convert::<{}, {}>()", types[apart].spec.name(), types[first].spec.name());
        return Err(bad(what, &format!("give that version a status, or bypass it with `{line}`")));
    }
    let hops = of_specs.iter().map(hop).collect::<Result<_, Diagnostic>>()?;
    Ok(Resource { crd, versions, hops })
}

fn position(types: &[Option<RustType>], wanted: RustType) -> Option<usize> {
    types.iter().position(|ty| *ty == Some(wanted))
}

/// Both directions of each pair that joins two of the types.
fn edges(
    pairs: &[Pair],
    types: &[Option<RustType>],
    is_used: &mut [bool],
) -> Result<Vec<Edge>, Diagnostic> {
    let mut edges = vec![];
    for (pair, is_used) in pairs.iter().zip(is_used) {
        let [Some(one), Some(other)] = pair.types.map(|ty| position(types, ty)) else { continue };
        if route(&edges, one, other).is_some() {
            let what = format!("`{pair}` closes a cycle, so two routes would lead to one version");
            return Err(bad(what, "remove it: the other pairs join these types already"));
        }
        edges.extend([(one, other, pair.functions[0]), (other, one, pair.functions[1])]);
        *is_used = true;
    }
    Ok(edges)
}

/// The positions of the edges on the way.
fn route<T>(edges: &[(usize, usize, T)], from: usize, to: usize) -> Option<Vec<usize>> {
    let mut pending = vec![(from, from, vec![])];
    while let Some((previous, here, way)) = pending.pop() {
        if here == to {
            return Some(way);
        }
        let onward =
            edges.iter().enumerate().filter(|(_, edge)| edge.0 == here && edge.1 != previous);
        pending.extend(onward.map(|(index, edge)| (here, edge.1, [&way[..], &[index]].concat())));
    }
    None
}

impl Resource {
    /// The positions of the hops on the way.
    pub(super) fn route(&self, from: usize, to: usize) -> Vec<usize> {
        let edges = Vec::from_iter(self.hops.iter().map(|hop| (hop.from, hop.to, ())));
        route(&edges, from, to).unwrap_or_default()
    }

    /// The hop in the other direction, which is beside it.
    pub(super) fn reverse(&self, hop: usize) -> &Hop {
        &self.hops[hop ^ 1]
    }
}

fn bad(what: String, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadConversion, what).with_help(help)
}
