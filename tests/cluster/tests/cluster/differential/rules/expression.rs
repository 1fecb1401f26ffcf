//! Random CEL, built from the type that is wanted.

use crd_schema::Release;
use fastrand::Rng;

use super::grammar::{FORMS, ORDERED, constants};
use super::schema::Objects;
use crate::differential::pick;

/// An expression in scope, and its type.
type Known = (String, String);

pub struct Writer<'a> {
    rng: &'a mut Rng,
    objects: &'a Objects,
    forms: Vec<(&'static str, &'static str)>,
    /// The innermost is last.
    variables: Vec<Known>,
    /// How often, in 100, a part gets a type at random.
    slips: u8,
}

impl<'a> Writer<'a> {
    pub fn new(
        rng: &'a mut Rng,
        objects: &'a Objects,
        variables: Vec<Known>,
        target: Release,
    ) -> Self {
        let reaches_ahead = rng.u8(..10) == 0;
        let groups =
            FORMS.iter().filter(|(since, _)| reaches_ahead || Release::v1(*since) <= target);
        let forms =
            groups.flat_map(|(_, forms)| forms.lines()).filter_map(|line| line.split_once(" <- "));
        let slips = *pick(rng, &[0, 0, 0, 0, 10]);
        Self { rng, objects, forms: forms.collect(), variables, slips }
    }

    pub fn write(&mut self, ty: &str, depth: u8) -> String {
        let ty = if self.rng.u8(..100) < self.slips { self.any_type() } else { ty.to_owned() };
        let known: Vec<_> = self.known().into_iter().filter(|(_, known)| *known == ty).collect();
        let is_leaf = depth == 0 || (ty != "bool" && self.rng.u8(..5) < 2);
        if is_leaf && !known.is_empty() && self.rng.u8(..5) > 0 {
            // Later ones start from a loop variable.
            let index = self.rng.usize(..known.len()).max(self.rng.usize(..known.len()));
            return known[index].0.clone();
        }
        let forms = self.forms.iter().filter_map(|&(result, text)| {
            let generic = result.strip_suffix('T').and_then(|prefix| ty.strip_prefix(prefix));
            // Every type has the forms whose result is `T`, so they would crowd out the others.
            let weight = if result == "T" { 1 } else { 4 };
            (result == ty || generic.is_some()).then(|| vec![(text, generic); weight])
        });
        let forms: Vec<_> = forms.flatten().collect();
        if is_leaf || matches!(&*ty, "regex" | "template" | "type") {
            return self.constant(&ty);
        }
        let (text, generic) = *pick(self.rng, &forms);
        self.fill(text, generic, depth - 1)
    }

    fn constant(&mut self, ty: &str) -> String {
        match ty.split_once(':') {
            Some(("list", item)) if self.rng.u8(..4) > 0 => format!("[{}]", self.write(item, 0)),
            Some(("map", value)) if self.rng.u8(..4) > 0 => {
                format!("{{'k': {}}}", self.write(value, 0))
            }
            _ => pick(self.rng, &constants(ty).split_whitespace().collect::<Vec<_>>()).to_string(),
        }
    }

    fn fill(&mut self, form: &str, generic: Option<&str>, depth: u8) -> String {
        let t = generic.map_or_else(|| self.member_type(form, 'T'), str::to_owned);
        let (u, n) = (self.member_type(form, 'U'), *pick(self.rng, ORDERED));
        let (p, q) = (*pick(self.rng, &["x", "y", "z", "item"]), *pick(self.rng, &["v", "w"]));
        let mut text = String::new();
        for (index, piece) in form.split('`').enumerate() {
            if index % 2 == 0 {
                text += &piece.replace("(P,", &format!("({p},")).replace(" Q,", &format!(" {q},"));
                continue;
            }
            let piece = piece.replace('T', &t).replace('U', &u).replace('N', n);
            let piece = piece.replace('P', p).replace('Q', q);
            let (ty, bound) = piece.split_once(" with ").unwrap_or((&piece, ""));
            let outer = self.variables.clone();
            for (name, ty) in bound.split(' ').filter_map(|binding| binding.split_once('=')) {
                self.variables.retain(|(known, _)| known != name);
                self.variables.push((name.to_owned(), ty.to_owned()));
            }
            let part = self.write(ty, if bound.is_empty() { depth } else { depth.max(1) });
            self.variables = outer;
            let is_loose = part.contains(' ') || part.starts_with(['-', '!']);
            text += &if is_loose { format!("({part})") } else { part };
        }
        text
    }

    /// A type for `T` or `U`, mostly one for which the schema has what the form needs.
    fn member_type(&mut self, form: &str, letter: char) -> String {
        let mut holes = form.split('`').skip(1).step_by(2);
        let prefix = holes.find_map(|hole| hole.strip_suffix(letter)).unwrap_or_default();
        let known = self.known();
        let fitting: Vec<_> = known.iter().filter_map(|(_, ty)| ty.strip_prefix(prefix)).collect();
        if fitting.is_empty() || self.rng.u8(..6) == 0 {
            return self.any_type();
        }
        fitting[self.rng.usize(..fitting.len()).max(self.rng.usize(..fitting.len()))].to_owned()
    }

    fn any_type(&mut self) -> String {
        let others =
            ["dyn", "list:string", "list:int", "map:string", "optional:int", "quantity", "url"];
        pick(self.rng, &[ORDERED, &others].concat()).to_string()
    }

    /// All that selections and indexes reach from the variables.
    fn known(&self) -> Vec<Known> {
        let mut known = Vec::new();
        self.variables.iter().for_each(|(name, ty)| self.reach(name, ty, &mut known));
        known
    }

    fn reach(&self, path: &str, ty: &str, known: &mut Vec<Known>) {
        known.push((path.to_owned(), ty.to_owned()));
        match ty.split_once(':') {
            Some(("list", item)) => self.reach(&format!("{path}[0]"), item, known),
            Some(("map", value)) => self.reach(&format!("{path}['k']"), value, known),
            Some((_, value)) => self.reach(&format!("{path}.value()"), value, known),
            None => {
                for (field, ty) in self.objects.get(ty).into_iter().flatten() {
                    known.push((format!("has({path}.{field})"), "bool".to_owned()));
                    known.push((format!("{path}.?{field}"), format!("optional:{ty}")));
                    self.reach(&format!("{path}.{field}"), ty, known);
                }
            }
        }
    }
}

/// The text with a typo in it.
pub fn mistyped(rng: &mut Rng, text: &str) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    let at = rng.usize(..characters.len());
    match rng.u8(..3) {
        0 => _ = characters.remove(at),
        1 => characters.insert(at, characters[at]),
        _ => characters.insert(
            at,
            rng.choice("()[]{}.,?:!-'\"\\ \n\tae0_=&`".chars().collect::<Vec<_>>()).unwrap(),
        ),
    }
    characters.into_iter().collect()
}
