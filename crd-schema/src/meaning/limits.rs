//! What a set demands of a value itself, held exactly.

use std::sync::Arc;

use crate::model::{CollectVec, Json, Number, Schema, Types};

/// Each limit holds only for values of the type that it is about.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) struct Limits {
    pub(crate) minimum: Option<Bound>,
    pub(crate) maximum: Option<Bound>,
    pub(crate) multiples: Vec<Number>,
    pub(crate) is_non_zero: bool,
    pub(crate) width: Option<Width>,
    pub(crate) length: Count,
    pub(crate) patterns: Vec<String>,
    pub(crate) formats: Vec<String>,
    pub(crate) items: Count,
    pub(crate) properties: Count,
    /// Holds for values of every type but null.
    pub(crate) allowed: Option<Vec<Json>>,
    /// Values that are not in the set. `recover` gives these as a condition.
    pub(crate) refused: Vec<Json>,
    /// The value is nullable and has `enum`, so the server neither drops a null nor accepts it.
    /// Only `recover` sets this.
    pub(crate) refuses_null: bool,
    /// Only `recover` sets this too.
    pub(crate) miscast: Vec<Miscast>,
    pub(crate) keywords: Vec<GivenKeywords>,
}

/// A piece of schema that its author wrote out. It goes into the CRD unread.
#[derive(Clone)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) struct GivenKeywords {
    pub(crate) text: &'static str,
    pub(crate) schema: Arc<Schema>,
}

impl PartialEq for GivenKeywords {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// Whole numbers that meet the limits, and that the server refuses: it casts each keyword to an
/// integer before it checks a whole number against it.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) enum Miscast {
    Every,
    NotMultipleOf(i64),
    Only(i64),
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) struct Bound {
    pub(crate) value: Number,
    pub(crate) is_exclusive: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) enum Side {
    Lower,
    Upper,
}

/// The format of a number, narrowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) enum Width {
    Int32,
    Int64,
    Float,
    Double,
}

/// The limits on a length or a number of members.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(any(feature = "tools", test), derive(Debug))]
pub(crate) struct Count {
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
}

impl Width {
    pub(crate) const ALL: [Self; 4] = [Self::Int32, Self::Int64, Self::Float, Self::Double];

    /// The value of `format`.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Float => "float",
            Self::Double => "double",
        }
    }
}

impl Count {
    pub(crate) fn admits(self, count: usize) -> bool {
        let count = count as i64;
        self.min.is_none_or(|min| count >= min) && self.max.is_none_or(|max| count <= max)
    }

    pub(crate) fn exactly(count: i64) -> Self {
        Self { min: Some(count), max: Some(count) }
    }

    pub(crate) fn tighten(&mut self, other: Self) {
        self.min = self.min.max(other.min);
        self.max = self.max.into_iter().chain(other.max).min();
    }

    fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.zip(other.max).map(|(a, b)| a.max(b)) }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min.zip(self.max).is_some_and(|(min, max)| min > max)
    }
}

impl Bound {
    pub(crate) fn inclusive(value: Number) -> Self {
        Self { value: value.as_written(), is_exclusive: false }
    }

    pub(crate) fn exclusive(value: Number) -> Self {
        Self { value: value.as_written(), is_exclusive: true }
    }

    /// Whether `number` lies on the allowed side.
    pub(crate) fn admits(self, number: Number, side: Side) -> bool {
        let order = number.compare(self.value);
        let order = if side == Side::Lower { order } else { order.reverse() };
        order.is_gt() || order.is_eq() && !self.is_exclusive
    }

    /// The tighter of two bounds on one side, then the looser.
    pub(crate) fn sorted(self, other: Self, side: Side) -> (Self, Self) {
        let order = self.value.compare(other.value);
        let order = if side == Side::Lower { order } else { order.reverse() };
        let is_tighter = order.then(self.is_exclusive.cmp(&other.is_exclusive)).is_ge();
        if is_tighter { (self, other) } else { (other, self) }
    }
}

impl Limits {
    /// Every `format`: that of a number, and those of strings.
    #[cfg(feature = "tools")]
    pub(crate) fn format_names(&self) -> Vec<&str> {
        self.width
            .map(Width::as_str)
            .into_iter()
            .chain(self.formats.iter().map(String::as_str))
            .collect_vec()
    }

    /// The format, if it makes a rule see bytes, a time or a duration in place of the string.
    pub(crate) fn parsed_format(&self) -> Option<&str> {
        let format = self.formats.first().map(String::as_str);
        format.filter(|name| ["byte", "date", "date-time", "duration"].contains(name))
    }

    pub(crate) fn bound(&self, side: Side) -> Option<Bound> {
        if side == Side::Lower { self.minimum } else { self.maximum }
    }

    pub(crate) fn add_bound(&mut self, side: Side, bound: Bound) {
        let slot = if side == Side::Lower { &mut self.minimum } else { &mut self.maximum };
        *slot = Some(slot.map_or(bound, |own| own.sorted(bound, side).0));
    }

    /// Adds the other limits to these.
    pub(crate) fn tighten(&mut self, other: Self) {
        for side in [Side::Lower, Side::Upper] {
            if let Some(bound) = other.bound(side) {
                self.add_bound(side, bound);
            }
        }
        add_new(&mut self.multiples, other.multiples);
        self.is_non_zero |= other.is_non_zero;
        self.width = self.width.or(other.width);
        self.length.tighten(other.length);
        add_new(&mut self.patterns, other.patterns);
        add_new(&mut self.formats, other.formats);
        self.items.tighten(other.items);
        self.properties.tighten(other.properties);
        add_new(&mut self.refused, other.refused);
        add_new(&mut self.keywords, other.keywords);
        match (&mut self.allowed, other.allowed) {
            (Some(own), Some(other)) => own.retain(|value| other.contains(value)),
            (own, other) => *own = own.take().or(other),
        }
    }

    /// The tightest limits that every value of every part meets.
    pub(crate) fn hull(parts: &[(Types, &Self)]) -> Self {
        let having = |types| {
            parts.iter().filter(move |part| part.0.meets(types)).map(|part| part.1).collect_vec()
        };
        let (numbers, strings, valued) =
            (having(Types::NUMBER), having(Types::STRING), having(Types::NOT_NULL));
        let bound = |side| {
            let bounds = numbers.iter().map(|limits| limits.bound(side));
            bounds.reduce(|a, b| Some(a?.sorted(b?, side).1)).flatten()
        };
        let count = |parts: &[&Self], pick: fn(&Self) -> Count| {
            parts.iter().map(|limits| pick(limits)).reduce(Count::hull).unwrap_or_default()
        };
        let widths = numbers.iter().map(|limits| limits.width).collect_vec();
        let width = match widths.iter().max().copied().flatten() {
            Some(Width::Float) if widths.iter().any(|width| *width != Some(Width::Float)) => {
                Some(Width::Double)
            }
            widest => widest,
        };
        let allowed = valued.iter().map(|limits| limits.allowed.clone());
        let allowed = allowed.reduce(|all, next| {
            let mut all = all?;
            add_new(&mut all, next?);
            Some(all)
        });
        Self {
            minimum: bound(Side::Lower),
            maximum: bound(Side::Upper),
            multiples: common(&numbers, |limits| &limits.multiples),
            is_non_zero: !numbers.is_empty() && numbers.iter().all(|limits| limits.is_non_zero),
            width,
            length: count(&strings, |limits| limits.length),
            patterns: common(&strings, |limits| &limits.patterns),
            // The server checks a format against values of other types too.
            formats: common(&valued, |limits| &limits.formats),
            items: count(&having(Types::LIST), |limits| limits.items),
            properties: count(&having(Types::OBJECT), |limits| limits.properties),
            allowed: allowed.flatten(),
            refused: common(&strings, |limits| &limits.refused),
            refuses_null: false,
            miscast: vec![],
            keywords: common(&valued, |limits| &limits.keywords),
        }
    }

    /// Which limits leave no value, if any do.
    pub(crate) fn contradiction(&self) -> Option<&'static str> {
        let bounds = self.minimum.zip(self.maximum).is_some_and(|(low, high)| {
            let order = low.value.compare(high.value);
            order.is_gt() || order.is_eq() && (low.is_exclusive || high.is_exclusive)
        });
        let contradictions = [
            (bounds, "the minimum and the maximum"),
            (self.length.is_empty(), "`min_length` and `max_length`"),
            (self.items.is_empty(), "`min_items` and `max_items`"),
            (self.properties.is_empty(), "`min_properties` and `max_properties`"),
            (self.allowed.as_ref().is_some_and(Vec::is_empty), "the lists of allowed values"),
        ];
        contradictions.into_iter().find_map(|(holds, which)| holds.then_some(which))
    }
}

pub(crate) fn add_new<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

/// The items that every list has.
pub(crate) fn common<P, T: PartialEq + Clone>(parts: &[&P], list: fn(&P) -> &[T]) -> Vec<T> {
    let [first, others @ ..] = parts else { return Vec::new() };
    let mut shared = Vec::new();
    for item in list(first) {
        if others.iter().all(|other| list(other).contains(item)) {
            shared.push(item.clone());
        }
    }
    shared
}
