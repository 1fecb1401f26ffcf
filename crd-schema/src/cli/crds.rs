//! The CRDs that a command works from, as opposed to those that it judges.

use std::collections::HashMap;

use super::input::Input;
use super::report::{Stop, file_and_line};
use crate::files::read::Site;
use crate::model::{Code, Crd, Diagnostic, Findings, Path};

/// CRDs in the order of their files, each with the place where it is written.
#[derive(Default)]
pub(super) struct Crds<'a> {
    pub(super) all: Vec<Crd>,
    pub(super) sites: Vec<Site<'a>>,
}

impl<'a> Crds<'a> {
    /// Stops at any document that cannot be read, since it may be a CRD. Of equal CRDs one is kept.
    pub(super) fn read(input: &'a Input) -> Result<Self, Stop> {
        let visited = input.visit(|object| object.is_crd().then(|| object.into_crd()));
        let mut crds = Self::default();
        let mut errors = Findings::default();
        let mut namesakes: HashMap<String, Vec<usize>> = HashMap::new();
        for result in visited {
            match result {
                Ok(Some((crd, found, site))) => {
                    errors.extend(site.locate_all(found.into_iter().filter(Diagnostic::is_error)));
                    let Some(crd) = crd else { continue };
                    let earlier = namesakes.entry(crd.name().to_owned()).or_default();
                    if earlier
                        .first()
                        .is_none_or(|first| crds.all[*first].document() != crd.document())
                    {
                        earlier.push(crds.all.len());
                        crds.all.push(crd);
                        crds.sites.push(site);
                    }
                }
                Err(finding) if finding.is_error() => errors.push(finding),
                Ok(None) | Err(_) => {}
            }
            if errors.is_full() {
                break;
            }
        }
        if !errors.is_empty() {
            return Err(Stop(errors.into_vec()));
        }
        if crds.all.is_empty() { Err(input.has_no_crd().into()) } else { Ok(crds) }
    }

    /// Also stops if two different CRDs have one name.
    pub(super) fn read_distinct(input: &'a Input) -> Result<Self, Stop> {
        let crds = Self::read(input)?;
        let mut firsts = HashMap::new();
        let clashes = crds.all.iter().enumerate().filter_map(|(index, crd)| {
            let first = *firsts.entry(crd.name()).or_insert(index);
            (first != index).then(|| crds.clash(first, index))
        });
        let clashes: Vec<_> = clashes.collect();
        if clashes.is_empty() { Ok(crds) } else { Err(Stop(clashes)) }
    }

    pub(super) fn clash(&self, first: usize, second: usize) -> Diagnostic {
        let name = Path::of_keys("metadata.name");
        let kind = self.all[second].kind();
        let other = file_and_line(&self.sites[first].excerpt(&name).location);
        let message = format!("`{kind}` has another, different CRD at {other}");
        let clash =
            Diagnostic::error(Code::RepeatedCrd, message).with_help("give only one of the two");
        self.sites[second].locate(clash.at(name))
    }
}
