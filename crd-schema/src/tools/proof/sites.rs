//! The values that a proof speaks of, and what the old schema's keywords say of each.

use super::Proof;
use super::logic::{Formula, Variable};
use super::spelling::selected;
use crate::meaning::ValueSet;
use crate::model::{Json, RESOURCE_FIELDS, Step, Types};

/// What a site can hold, by the value of its variable. 0 is nothing at all.
const TYPES: [Types; 7] = Types::EACH;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SiteId(usize);

/// A place in an object. Of a list or map, one entry stands for all.
pub(super) struct Site<'a> {
    /// As a rule on the root would spell it.
    pub(super) text: String,
    pub(super) old: Option<&'a ValueSet>,
    pub(super) new: Option<&'a ValueSet>,
    presence: Presence<'a>,
    /// It is in the object before an update.
    is_past: bool,
    is_root: bool,
    holds: Variable,
}

impl<'a> Site<'a> {
    /// The set that says which types it can have.
    pub(super) fn declared(&self) -> Option<&'a ValueSet> {
        self.old.or(self.new)
    }

    pub(super) fn may_be_null(&self) -> bool {
        match self.presence {
            Presence::Never => false,
            Presence::Filled(value) => *value == Json::Null,
            _ => self.old.is_none_or(ValueSet::is_nullable),
        }
    }
}

impl<'a> Proof<'a> {
    pub(super) fn site(&self, id: SiteId) -> &Site<'a> {
        &self.sites[id.0]
    }

    /// Those of the object that is written, parents first.
    pub(super) fn current_sites(&self) -> Vec<SiteId> {
        (0..self.sites.len()).map(SiteId).filter(|id| !self.site(*id).is_past).collect()
    }

    pub(super) fn root(&mut self, name: &str, old: &'a ValueSet, new: &'a ValueSet) -> SiteId {
        let (text, is_past, holds) = (name.to_owned(), name != "self", self.logic.variable());
        let (old, new) = (Some(old), Some(new));
        self.add(Site { text, old, new, presence: Presence::Always, is_past, is_root: true, holds })
    }

    pub(super) fn child(&mut self, parent: SiteId, step: &Step) -> SiteId {
        if let Some(known) = self.children.get(&(parent, step.clone())) {
            return *known;
        }
        let holds = self.logic.variable();
        let above = self.site(parent);
        let [old, new] = [above.old, above.new].map(|set| set?.child(step));
        let (text, holder) = match step {
            Step::Property(name) => (selected(&above.text, name), Types::OBJECT),
            Step::Items => (format!("{}[*]", above.text), Types::LIST),
            _ => (format!("{}.*", above.text), Types::OBJECT),
        };
        let presence = match step {
            Step::Property(name) => presence(above, name, new),
            _ => Presence::Open,
        };

        let is_past = above.is_past;
        let site = self.add(Site { text, old, new, presence, is_past, is_root: false, holds });
        self.children.insert((parent, step.clone()), site);

        let (is_there, has_holder) = (!self.is_absent(site), self.has_type(parent, holder));
        self.assume(is_there, has_holder);
        let when_held = match presence {
            Presence::Open => Formula::TRUE,
            Presence::Always => is_there,
            Presence::Never => !is_there,
            Presence::Filled(value) => self.is_filled_with(site, value),
        };
        self.assume(has_holder, when_held);
        if *step == Step::Items {
            let has_items = self.has_size(parent, Some(1), None);
            self.assume(is_there, has_items);
        }
        site
    }

    fn add(&mut self, site: Site<'a>) -> SiteId {
        let (id, old, holds) = (SiteId(self.sites.len()), site.old, site.holds);
        self.sites.push(site);
        let is_known = self.logic.within(holds, 0..=TYPES.len() as i128);
        self.premises.push(is_known);
        if let Some(old) = old {
            let is_there = !self.is_absent(id);
            let demands =
                [self.has_type(id, old.admitted_types()), self.within_limits(id, &old.limits)];
            let demands = self.logic.all(demands);
            self.assume(is_there, demands);
        }
        id
    }

    pub(super) fn is_absent(&mut self, site: SiteId) -> Formula {
        self.logic.within(self.site(site).holds, 0..=0)
    }

    pub(super) fn has_type(&mut self, site: SiteId, types: Types) -> Formula {
        let holds = self.site(site).holds;
        let numbers: Vec<_> = (1..).zip(TYPES).filter(|(_, ty)| types.meets(*ty)).collect();
        let runs = numbers.chunk_by(|one, next| one.0 + 1 == next.0);
        let runs: Vec<_> =
            runs.map(|run| self.logic.within(holds, run[0].0..=run[run.len() - 1].0)).collect();
        self.logic.any(runs)
    }

    /// An object's members are left to their own sites, since it may gain further defaults.
    fn is_filled_with(&mut self, site: SiteId, value: &Json) -> Formula {
        match value {
            Json::Object(_) => self.has_type(site, Types::OBJECT),
            Json::Array(items) => {
                let size = Some(items.len() as i64);
                let both = [self.has_type(site, Types::LIST), self.has_size(site, size, size)];
                self.logic.all(both)
            }
            _ => self.equals(site, value),
        }
    }
}

/// Whether an object of the old schema has a key.
#[derive(Clone, Copy)]
enum Presence<'a> {
    Open,
    Always,
    Never,
    /// It is new, and gets this default or this part of one.
    Filled(&'a Json),
}

fn presence<'a>(object: &Site<'a>, name: &str, new: Option<&'a ValueSet>) -> Presence<'a> {
    // A create drops the status after its default is filled in.
    let is_dropped = object.is_root && name == "status";
    let default = new.and_then(|set| set.default.as_ref()).map(|default| &default.value);
    let filled =
        |given: Option<&'a Json>| given.or(default).map_or(Presence::Never, Presence::Filled);
    let Some(old) = object.old else {
        return match object.presence {
            Presence::Filled(whole) => filled(whole.get(name)),
            Presence::Never => Presence::Never,
            _ => Presence::Open,
        };
    };
    let is_implicit = (object.is_root || old.is_embedded) && RESOURCE_FIELDS.contains(&name);
    match old.members.get(name) {
        Some(member) if member.is_required() => Presence::Always,
        _ if is_dropped || is_implicit => Presence::Open,
        Some(member) if member.set.default.is_some() => Presence::Always,
        Some(_) => Presence::Open,
        // The schema of `metadata` names only what it restricts.
        None if old.keeps_unknown
            || old.values.is_some()
            || object.text.ends_with("\"metadata\"") =>
        {
            Presence::Open
        }
        None => filled(None),
    }
}
