//! Comparisons of numbers, sizes, strings and booleans, as ranges of a variable.

use std::cmp::Ordering;

use super::Proof;
use super::logic::{Formula, Variable};
use super::sites::SiteId;
use super::spelling::called;
use crate::cel::compose::string;
use crate::go::regex::widens;
use crate::model::{Json, Number, Types};

/// The value of a variable whose term is an error.
const FAILS: i128 = i128::MIN;

/// That of a term which equals nothing and has no order: null, NaN, or a value of another type.
const UNORDERED: i128 = FAILS + 1;

const ORDERED: i128 = UNORDERED + 1;

/// A double holds every whole number below this.
const EXACT: f64 = (1_u64 << 53) as f64;

/// How many patterns are tried against each other.
const MAX_MATCHINGS: usize = 16;

/// How values map to the numbers of a variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Line {
    Whole,
    /// The doubles, in their order.
    Real,
    /// `false` is 0, `true` is 1, and strings follow in no order.
    Word,
}

#[derive(Clone, PartialEq)]
pub(super) enum Term {
    Constant(Json),
    Value(SiteId),
    Size(SiteId),
    /// Anything else, by its spelling.
    Other {
        text: String,
        is_whole: bool,
    },
}

/// When one term is less than, equal to and greater than another, and when it only differs.
#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub(super) less: Formula,
    pub(super) equal: Formula,
    pub(super) greater: Formula,
    pub(super) unordered: Formula,
}

pub(super) struct Matching {
    subject: String,
    pattern: String,
    term: Term,
}

impl Term {
    pub(super) fn other(text: String) -> Self {
        Self::Other { text, is_whole: false }
    }
}

impl Proof<'_> {
    pub(super) fn text(&self, term: &Term) -> String {
        match term {
            Term::Constant(value) => format!("{value:?}"),
            Term::Value(site) => self.site(*site).text.clone(),
            Term::Size(site) => called("size", &[self.site(*site).text.clone()]),
            // To a rule, a string with some formats is another value than to a keyword.
            Term::Other { text, .. } => format!("~{text}"),
        }
    }

    /// `needs_order` is false if only `==` or `!=` will be asked.
    pub(super) fn compare(&mut self, left: &Term, right: &Term, needs_order: bool) -> Outcomes {
        let known = match (left, right) {
            (Term::Constant(left), Term::Constant(right)) => constants(left, right, needs_order),
            (Term::Constant(_), _) if needs_order || self.is_scalar(left) => {
                return self.compare(right, left, needs_order).swapped();
            }
            (_, Term::Constant(value @ (Json::Bool(_) | Json::String(_)))) if !needs_order => {
                Some(self.against_word(left, value))
            }
            (_, Term::Constant(value)) => {
                value.as_number().and_then(|number| self.against_number(left, number))
            }
            _ => None,
        };
        known.unwrap_or_else(|| self.against_term(left, right, needs_order))
    }

    /// That the term is this boolean.
    pub(super) fn is(&mut self, term: &Term, value: bool) -> Formula {
        self.compare(term, &Term::Constant(Json::Bool(value)), false).equal
    }

    pub(super) fn equals(&mut self, site: SiteId, value: &Json) -> Formula {
        if *value == Json::Null {
            return self.has_type(site, Types::NULL);
        }
        let is_equal =
            self.compare(&Term::Value(site), &Term::Constant(value.clone()), false).equal;
        let both = [self.has_type(site, Types::of_value(value)), is_equal];
        self.logic.all(both)
    }

    pub(super) fn has_size(&mut self, site: SiteId, min: Option<i64>, max: Option<i64>) -> Formula {
        if min.or(max).is_none() {
            return Formula::TRUE;
        }
        let size = self.variable(&Term::Size(site), Line::Whole);
        self.logic.within(size, min.unwrap_or(0).into()..=max.map_or(i128::MAX, i128::from))
    }

    /// `subject.matches(pattern)`, which holds wherever that of a narrower pattern does.
    pub(super) fn matching(&mut self, subject: String, pattern: &str) -> Term {
        let term = Term::other(called("matches", &[subject.clone(), string(pattern)]));
        if self.matchings.len() < MAX_MATCHINGS && !self.matchings.iter().any(|m| m.term == term) {
            let known = self.matchings.iter().filter(|known| known.subject == subject);
            let pairs = known.flat_map(|known| {
                let (own, other) = ((pattern, &term), (&*known.pattern, &known.term));
                [(own, other), (other, own)]
            });
            let pairs = pairs.filter(|(narrow, wide)| widens(narrow.0, wide.0));
            for (narrow, wide) in Vec::from_iter(pairs.map(|(a, b)| (a.1.clone(), b.1.clone()))) {
                let (narrow, wide) = (self.is(&narrow, true), self.is(&wide, true));
                self.assume(narrow, wide);
            }
            let (pattern, term) = (pattern.to_owned(), term.clone());
            self.matchings.push(Matching { subject, pattern, term });
        }
        term
    }

    fn against_number(&mut self, term: &Term, number: Number) -> Option<Outcomes> {
        let is_whole = match term {
            Term::Value(site) => {
                self.site(*site).declared().is_some_and(|set| !set.types.meets(Types::FRACTION))
            }
            Term::Other { is_whole, .. } => *is_whole,
            _ => true,
        };
        let float = number.approximate();
        let (first, last) = match (is_whole, number) {
            (true, Number::Integer(whole)) => (whole, whole),
            (true, _) if float.abs() < EXACT => (float.ceil() as i128, float.floor() as i128),
            (false, Number::F64(_)) => (rank(float), rank(float)),
            (false, _) if float.abs() < EXACT => (rank(float), rank(float)),
            _ => return None,
        };
        let variable = self.variable(term, if is_whole { Line::Whole } else { Line::Real });
        Some(self.around(variable, first, last))
    }

    fn against_word(&mut self, term: &Term, word: &Json) -> Outcomes {
        let next = self.words.len() as i128 + 2;
        let number = match word {
            Json::String(text) => *self.words.entry(text.clone()).or_insert(next),
            other => i128::from(*other == Json::Bool(true)),
        };
        let variable = self.variable(term, Line::Word);
        let outcomes = self.around(variable, number, number);
        if let (Term::Value(site), Json::String(text)) = (term, word) {
            let length = Some(text.chars().count() as i64);
            let is_as_long = self.has_size(*site, length, length);
            self.assume(outcomes.equal, is_as_long);
            if text.is_empty() {
                let both = [self.has_type(*site, Types::STRING), is_as_long];
                let is_empty = self.logic.all(both);
                self.assume(is_empty, outcomes.equal);
            }
        }
        outcomes
    }

    /// The order of two terms is a variable of its own.
    fn against_term(&mut self, left: &Term, right: &Term, needs_order: bool) -> Outcomes {
        let texts = [self.text(left), self.text(right)];
        // Whether the order of items counts depends on the list to the left of `==`.
        if texts[0] > texts[1] && (needs_order || self.is_scalar(left) || self.is_scalar(right)) {
            return self.against_term(right, left, needs_order).swapped();
        }
        let order = self.variable(&Term::other(called("<=>", &texts)), Line::Whole);
        for types in [Types::NUMBER, Types::STRING] {
            let both = [left, right].map(|term| match term {
                Term::Value(site) => self.has_type(*site, types),
                Term::Size(site) if types == Types::NUMBER => self.has_type(*site, SIZED),
                _ => Formula::FALSE,
            });
            let (both, is_ordered) = (self.logic.all(both), self.is_ordered(order));
            self.assume(both, is_ordered);
        }
        self.around(order, 0, 0)
    }

    fn is_scalar(&self, term: &Term) -> bool {
        match term {
            Term::Constant(value) => Types::of_value(value).is_scalar(),
            Term::Value(site) => {
                self.site(*site).declared().is_some_and(|set| set.types.is_scalar())
            }
            Term::Size(_) => true,
            Term::Other { is_whole, .. } => *is_whole,
        }
    }

    fn around(&mut self, variable: Variable, first: i128, last: i128) -> Outcomes {
        Outcomes {
            less: self.logic.within(variable, ORDERED..=first - 1),
            equal: self.logic.within(variable, first..=last),
            greater: self.logic.within(variable, last + 1..=i128::MAX),
            unordered: self.logic.within(variable, UNORDERED..=UNORDERED),
        }
    }

    fn is_ordered(&mut self, variable: Variable) -> Formula {
        self.logic.within(variable, ORDERED..=i128::MAX)
    }

    /// A new one is tied to the type of its site.
    fn variable(&mut self, term: &Term, line: Line) -> Variable {
        let key = (self.text(term), line);
        if let Some(known) = self.variables.get(&key) {
            return *known;
        }
        let variable = self.logic.variable();
        self.variables.insert(key, variable);
        let (site, ranges) = match (term, line) {
            (Term::Size(site), _) => (*site, vec![(SIZED, 0..=i128::MAX)]),
            (Term::Value(site), Line::Word) => {
                (*site, vec![(Types::BOOLEAN, 0..=1), (Types::STRING, 2..=i128::MAX)])
            }
            (Term::Value(site), _) => (*site, vec![(Types::NUMBER, ORDERED..=i128::MAX)]),
            _ => return variable,
        };
        let mut placed = Types::NONE;
        for (types, range) in ranges {
            let (has_type, is_within) =
                (self.has_type(site, types), self.logic.within(variable, range));
            self.assume(has_type, is_within);
            placed = placed | types;
        }
        let (is_ordered, is_placed) = (self.is_ordered(variable), self.has_type(site, placed));
        self.assume(is_ordered, is_placed);
        let (is_absent, fails) = (self.is_absent(site), self.logic.within(variable, FAILS..=FAILS));
        self.assume(is_absent, fails);
        variable
    }
}

const SIZED: Types = Types::STRING.or(Types::LIST).or(Types::OBJECT);

impl Outcomes {
    fn swapped(self) -> Self {
        Self { less: self.greater, greater: self.less, ..self }
    }
}

fn constants(left: &Json, right: &Json, needs_order: bool) -> Option<Outcomes> {
    let order = match left.as_number().zip(right.as_number()) {
        Some((left, right)) => Some(left.compare(right)),
        None if needs_order => return None,
        None => (left == right).then_some(Ordering::Equal),
    };
    let [less, equal, greater, unordered] =
        [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None]
            .map(|outcome| Formula::of(order == outcome));
    Some(Outcomes { less, equal, greater, unordered })
}

/// The place of a double among all doubles.
fn rank(float: f64) -> i128 {
    let magnitude = i128::from(float.abs().to_bits());
    if float < 0.0 { -magnitude } else { magnitude }
}
