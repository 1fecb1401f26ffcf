//! The functions that rules can call. A method's receiver is its first argument.
//!
//! A stored rule runs with every function that its server has, so none of them asks whether the
//! target release takes it in a new rule: that is the type checker's question.

mod clock;
mod conversions;
mod double;
mod formats;
mod lists;
mod network;
mod operators;
mod optionals;
mod printf;
mod quantity;
mod semver;
mod strings;
mod url;

pub(in crate::cel) use conversions::is_conversion;
pub(super) use formats::NamedFormat;
pub(super) use network::Cidr;
pub(super) use operators::operator;
pub(super) use quantity::Quantity;
pub(super) use semver::Semver;
pub(super) use strings::FREE_MATCHES;

use super::Stop;
use super::meter::{Meter, traversal};
use super::value::{Outcome, Value};
use crate::go::regex::Pattern;
use crate::model::Release;

pub(super) type Function = for<'a> fn(&mut [Value<'a>], &mut Context) -> Outcome<'a>;

pub(super) fn named(name: &str) -> Option<Function> {
    let libraries = [
        conversions::named,
        strings::named,
        lists::named,
        optionals::named,
        clock::named,
        url::named,
        network::named,
        quantity::named,
        semver::named,
        formats::named,
    ];
    libraries.into_iter().find_map(|library| library(name))
}

/// One call under way. It costs 1 unless it names its price.
pub(super) struct Context<'c> {
    pub(super) meter: &'c mut Meter,
    pub(super) target: Release,
    pattern: Option<&'c Pattern>,
    is_paid: bool,
}

impl<'c> Context<'c> {
    pub(super) fn new(
        meter: &'c mut Meter,
        target: Release,
        pattern: Option<&'c Pattern>,
        is_free: bool,
    ) -> Self {
        Self { meter, target, pattern, is_paid: is_free }
    }

    pub(super) fn finish(mut self) -> Result<(), Stop> {
        self.pay(1)
    }

    fn pay(&mut self, cost: u64) -> Result<(), Stop> {
        let was_paid = std::mem::replace(&mut self.is_paid, true);
        self.meter.charge(if was_paid { 0 } else { cost })
    }

    /// Pays for one pass over `text`, and gives it back.
    fn read<'t>(&mut self, text: &'t str) -> Result<&'t str, Stop> {
        self.pay(traversal(text.chars().count())).map(|()| text)
    }
}

/// A [`Function`] from one arm for each of its overloads. Any other arguments are an error.
macro_rules! overloads {
    (in $context:ident; $($arguments:pat $(if $guard:expr)? => $result:expr),+ $(,)?) => {
        |arguments, $context| match &*arguments {
            $($arguments $(if $guard)? => Ok($result),)+
            _ => Err($crate::cel::eval::value::no_overload(arguments)),
        }
    };
    ($($arguments:pat $(if $guard:expr)? => $result:expr),+ $(,)?) => {
        $crate::cel::eval::library::overloads!(in _context; $($arguments $(if $guard)? => $result),+)
    };
}
use overloads;
