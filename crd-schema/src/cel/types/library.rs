//! The functions that rules can call: their signatures, their prices and their first releases.
//!
//! The order of one function's overloads is the server's. It decides what a type variable becomes.

use std::collections::HashMap;
use std::sync::LazyLock;

use cel::common::ast::operators as op;

use super::ty::{Head, Library, Ty};
use crate::cel::cost::Price;
use crate::cel::parse::macros::{MAP_INSERT, SORT_BY_KEYS};
use crate::model::Release;

type Sig = Ty<'static>;

const A: Sig = Head::Variable(0).ty();
const B: Sig = Head::Variable(1).ty();
const DYN: Sig = Head::Dyn.ty();
const BOOL: Sig = Head::Bool.ty();
const INT: Sig = Head::Int.ty();
const UINT: Sig = Head::Uint.ty();
const DOUBLE: Sig = Head::Double.ty();
const STRING: Sig = Head::String.ty();
const BYTES: Sig = Head::Bytes.ty();
const DURATION: Sig = Head::Duration.ty();
const TIMESTAMP: Sig = Head::Timestamp.ty();
const URL: Sig = Head::Library(Library::Url).ty();
const QUANTITY: Sig = Head::Library(Library::Quantity).ty();
const IP: Sig = Head::Library(Library::Ip).ty();
const CIDR: Sig = Head::Library(Library::Cidr).ty();
const FORMAT: Sig = Head::Library(Library::Format).ty();
const SEMVER: Sig = Head::Library(Library::Semver).ty();

const ORDERED: [Sig; 8] = [INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES];

fn list(items: Sig) -> Sig {
    Head::List.of(items)
}

fn optional(value: Sig) -> Sig {
    Head::Optional.of(value)
}

#[derive(Clone, Debug)]
pub(in crate::cel) struct Overload {
    /// A method's receiver is the first of its parameters.
    pub(super) is_method: bool,
    pub(super) params: Vec<Sig>,
    pub(super) result: Sig,
    /// The first release that takes it in a new rule.
    pub(super) since: Release,
    pub(in crate::cel) price: Price,
}

static FUNCTIONS: LazyLock<HashMap<&str, Vec<Overload>>> = LazyLock::new(|| {
    let mut table = Table { functions: HashMap::new(), since: Release::default() };
    table.operators();
    table.conversions();
    table.strings();
    table.lists();
    table.optionals();
    table.values();
    table.authorizer();
    table.functions
});

/// The overloads of every release.
pub(super) fn overloads(function: &str) -> &'static [Overload] {
    FUNCTIONS.get(function).map_or(&[], Vec::as_slice)
}

/// The functions that a rule can call by name, in alphabetical order.
pub(super) fn names() -> Vec<&'static str> {
    let is_named = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
    let mut names: Vec<_> = FUNCTIONS.keys().copied().filter(is_named).collect();
    names.sort_unstable();
    names
}

struct Table {
    functions: HashMap<&'static str, Vec<Overload>>,
    since: Release,
}

impl Table {
    /// Declares one overload for each of the names, which spaces separate.
    fn add(&mut self, names: &'static str, overload: &Overload) {
        for name in names.split(' ') {
            self.functions.entry(name).or_default().push(overload.clone());
        }
    }

    fn function(&mut self, names: &'static str, params: &[Sig], result: Sig, price: Price) {
        let (params, since) = (params.to_vec(), self.since);
        self.add(names, &Overload { is_method: false, params, result, since, price });
    }

    fn method(&mut self, names: &'static str, params: &[Sig], result: Sig, price: Price) {
        let (params, since) = (params.to_vec(), self.since);
        self.add(names, &Overload { is_method: true, params, result, since, price });
    }

    fn since(&mut self, minor: u16, declare: impl FnOnce(&mut Self)) {
        self.since = Release::v1(minor);
        declare(self);
        self.since = Release::default();
    }

    fn operators(&mut self) {
        const ORDERINGS: &str = "_<_ _<=_ _>_ _>=_";
        self.function(op::CONDITIONAL, &[BOOL, A, A], A, Price::Conditional);
        self.function("_&&_ _||_", &[BOOL, BOOL], BOOL, Price::Free);
        self.function("!_ @not_strictly_false", &[BOOL], BOOL, Price::Unit);
        self.function(op::EQUALS, &[A, A], BOOL, Price::Equals);
        self.function(op::NOT_EQUALS, &[A, A], BOOL, Price::Compare);

        self.function(op::ADD, &[BYTES, BYTES], BYTES, Price::Concatenate);
        self.function("_+_ _-_ _*_ _/_", &[DOUBLE, DOUBLE], DOUBLE, Price::Unit);
        self.function("_+_ _-_", &[DURATION, DURATION], DURATION, Price::Unit);
        self.function(op::ADD, &[DURATION, TIMESTAMP], TIMESTAMP, Price::Unit);
        self.function(op::ADD, &[TIMESTAMP, DURATION], TIMESTAMP, Price::Unit);
        self.function("_+_ _-_ _*_ _/_ _%_", &[INT, INT], INT, Price::Unit);
        self.function(op::SUBSTRACT, &[TIMESTAMP, DURATION], TIMESTAMP, Price::Unit);
        self.function(op::SUBSTRACT, &[TIMESTAMP, TIMESTAMP], DURATION, Price::Unit);
        self.function(op::ADD, &[list(A), list(A)], list(A), Price::Append);
        self.function(op::ADD, &[STRING, STRING], STRING, Price::Concatenate);
        self.function("_+_ _-_ _*_ _/_ _%_", &[UINT, UINT], UINT, Price::Unit);
        self.function(op::NEGATE, &[DOUBLE], DOUBLE, Price::Unit);
        self.function(op::NEGATE, &[INT], INT, Price::Unit);

        self.function(ORDERINGS, &[BOOL, BOOL], BOOL, Price::Unit);
        for (left, rights) in
            [(INT, [INT, DOUBLE, UINT]), (UINT, [UINT, DOUBLE, INT]), (DOUBLE, [DOUBLE, INT, UINT])]
        {
            for right in rights {
                self.function(ORDERINGS, &[left.clone(), right], BOOL, Price::Unit);
            }
        }
        self.function(ORDERINGS, &[STRING, STRING], BOOL, Price::Compare);
        self.function(ORDERINGS, &[BYTES, BYTES], BOOL, Price::Compare);
        self.function(ORDERINGS, &[TIMESTAMP, TIMESTAMP], BOOL, Price::Unit);
        self.function(ORDERINGS, &[DURATION, DURATION], BOOL, Price::Unit);

        self.function(op::INDEX, &[list(A), INT], A, Price::IndexList);
        self.function(op::INDEX, &[Ty::map(A, B), A], B, Price::IndexMap);
        self.function(op::IN, &[A, list(A)], BOOL, Price::InList);
        self.function(op::IN, &[A, Ty::map(A, B)], BOOL, Price::Unit);
        for sized in [BYTES, list(A), Ty::map(A, B), STRING] {
            self.function("size", std::slice::from_ref(&sized), INT, Price::Unit);
            self.method("size", &[sized], INT, Price::Unit);
        }
        self.since(33, |table| {
            table.function(MAP_INSERT, &[Ty::map(A, B), A, B], Ty::map(A, B), Price::Unit);
            table.function(MAP_INSERT, &[Ty::map(A, B), Ty::map(A, B)], Ty::map(A, B), Price::Unit);
        });
    }

    fn conversions(&mut self) {
        const CLOCK: &str = "getHours getMinutes getSeconds getMilliseconds";
        const CALENDAR: &str =
            "getFullYear getMonth getDayOfYear getDayOfMonth getDate getDayOfWeek";
        self.function("type", &[A], Head::Type.of(A), Price::Unit);
        self.function("dyn", &[A], DYN, Price::Dyn);
        for (name, to, from) in [
            ("bool", BOOL, &[BOOL, STRING][..]),
            ("bytes", BYTES, &[BYTES, STRING]),
            ("double", DOUBLE, &[DOUBLE, INT, STRING, UINT]),
            ("duration", DURATION, &[DURATION, INT, STRING]),
            ("int", INT, &[INT, DOUBLE, DURATION, STRING, TIMESTAMP, UINT]),
            ("string", STRING, &[STRING, BOOL, BYTES, DOUBLE, DURATION, INT, TIMESTAMP, UINT]),
            ("timestamp", TIMESTAMP, &[TIMESTAMP, INT, STRING]),
            ("uint", UINT, &[UINT, DOUBLE, INT, STRING]),
        ] {
            for from in from {
                let price = match (from.head, to.head) {
                    (Head::String, Head::Bytes) => Price::Encode,
                    (Head::Bytes, Head::String) => Price::Decode,
                    _ => Price::Unit,
                };
                self.function(name, std::slice::from_ref(from), to.clone(), price);
            }
        }
        for names in [CALENDAR, CLOCK] {
            self.method(names, &[TIMESTAMP], INT, Price::Unit);
            self.method(names, &[TIMESTAMP, STRING], INT, Price::Unit);
        }
        self.method(CLOCK, &[DURATION], INT, Price::Unit);
    }

    fn strings(&mut self) {
        self.method("contains", &[STRING, STRING], BOOL, Price::Contains);
        self.method("startsWith endsWith", &[STRING, STRING], BOOL, Price::ReadSecond);
        self.function("matches", &[STRING, STRING], BOOL, Price::Unit);
        self.method("matches", &[STRING, STRING], BOOL, Price::Match);
        self.method("find", &[STRING, STRING], STRING, Price::Find);
        self.method("findAll", &[STRING, STRING], list(STRING), Price::Find);
        self.method("findAll", &[STRING, STRING, INT], list(STRING), Price::Find);
        self.method("charAt", &[STRING, INT], STRING, Price::Unit);
        self.method("indexOf lastIndexOf", &[STRING, STRING], INT, Price::Scan);
        self.method("indexOf lastIndexOf", &[STRING, STRING, INT], INT, Price::Scan);
        self.method("lowerAscii upperAscii trim", &[STRING], STRING, Price::Copy);
        self.method("substring", &[STRING, INT], STRING, Price::Copy);
        self.method("substring", &[STRING, INT, INT], STRING, Price::Copy);
        self.method("replace", &[STRING, STRING, STRING], STRING, Price::Replace);
        self.method("replace", &[STRING, STRING, STRING, INT], STRING, Price::Replace);
        self.method("split", &[STRING, STRING], list(STRING), Price::Split);
        self.method("split", &[STRING, STRING, INT], list(STRING), Price::Split);
        self.method("join", &[list(STRING)], STRING, Price::Join);
        self.method("join", &[list(STRING), STRING], STRING, Price::Join);
        self.method("format", &[STRING, list(DYN)], STRING, Price::ReadFirst);
        self.function("strings.quote", &[STRING], STRING, Price::Quote);
    }

    fn lists(&mut self) {
        for item in ORDERED {
            self.method("isSorted", &[list(item.clone())], BOOL, Price::Scan);
            self.method("min max", &[list(item.clone())], item, Price::Scan);
        }
        for item in [INT, UINT, DOUBLE, DURATION] {
            self.method("sum", &[list(item.clone())], item, Price::Scan);
        }
        self.method("indexOf lastIndexOf", &[list(A), A], INT, Price::Scan);
        self.function("sets.contains sets.intersects", &[list(A), list(A)], BOOL, Price::Sets(1));
        self.function("sets.equivalent", &[list(A), list(A)], BOOL, Price::Sets(2));
        self.since(35, |table| {
            table.method("slice", &[list(A), INT, INT], list(A), Price::Slice);
            table.method("flatten", &[list(list(A))], list(A), Price::Flatten);
            table.method("flatten", &[list(DYN), INT], list(DYN), Price::Flatten);
            table.method("reverse", &[list(A)], list(A), Price::Flatten);
            table.method("distinct", &[list(A)], list(A), Price::Sort { of_text: false });
            table.function("lists.range", &[INT], list(INT), Price::Range);
            for item in ORDERED {
                let price = Price::Sort { of_text: item == STRING || item == BYTES };
                table.method(SORT_BY_KEYS, &[list(A), list(item.clone())], list(A), price);
                table.method("sort", &[list(item.clone())], list(item), price);
            }
        });
        self.since(38, |table| table.method("includes", &[DYN, DYN], BOOL, Price::Scan));
    }

    fn optionals(&mut self) {
        self.function("optional.of optional.ofNonZeroValue", &[A], optional(A), Price::Unit);
        self.function("optional.none", &[], optional(A), Price::Unit);
        self.method("value", &[optional(A)], A, Price::Unit);
        self.method("hasValue", &[optional(A)], BOOL, Price::Unit);
        self.method("or", &[optional(A), optional(A)], optional(A), Price::Unit);
        self.method("orValue", &[optional(A), A], A, Price::Unit);
        self.function(op::OPT_INDEX, &[list(A), INT], optional(A), Price::Unit);
        self.function("_[?_] _[_]", &[optional(list(A)), INT], optional(A), Price::Unit);
        self.function(op::OPT_INDEX, &[Ty::map(A, B), A], optional(B), Price::Unit);
        self.function("_[?_] _[_]", &[optional(Ty::map(A, B)), A], optional(B), Price::Unit);
        self.since(33, |table| {
            table.method("first last", &[list(A)], optional(A), Price::Unit);
            table.function("optional.unwrap", &[list(optional(A))], list(A), Price::Unit);
            table.method("unwrapOpt", &[list(optional(A))], list(A), Price::Unit);
        });
    }

    /// URLs, quantities, addresses, formats and versions.
    fn values(&mut self) {
        const URL_PARTS: &str = "getScheme getHost getHostname getPort getEscapedPath";
        const IP_KINDS: &str =
            "isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast";
        const FORMATS: &str = "format.dns1123Label format.dns1123Subdomain format.dns1035Label \
            format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix \
            format.qualifiedName format.labelValue format.uri format.uuid format.byte \
            format.date format.datetime";
        self.function("url", &[STRING], URL, Price::Url);
        self.function("isURL", &[STRING], BOOL, Price::Unit);
        self.method(URL_PARTS, &[URL], STRING, Price::Unit);
        self.method("getQuery", &[URL], Ty::map(STRING, list(STRING)), Price::Unit);

        self.function("quantity", &[STRING], QUANTITY, Price::ReadFirst);
        self.function("isQuantity", &[STRING], BOOL, Price::ReadFirst);
        self.function("sign", &[QUANTITY], INT, Price::Unit);
        self.method("isGreaterThan isLessThan", &[QUANTITY, QUANTITY], BOOL, Price::Unit);
        self.method("compareTo", &[QUANTITY, QUANTITY], INT, Price::Unit);
        self.method("asApproximateFloat", &[QUANTITY], DOUBLE, Price::Unit);
        self.method("asInteger", &[QUANTITY], INT, Price::Unit);
        self.method("isInteger", &[QUANTITY], BOOL, Price::Unit);
        self.method("add sub", &[QUANTITY, QUANTITY], QUANTITY, Price::Unit);
        self.method("add sub", &[QUANTITY, INT], QUANTITY, Price::Unit);

        self.since(31, |table| {
            table.function("ip", &[STRING], IP, Price::ReadFirst);
            table.function("cidr", &[STRING], CIDR, Price::ReadFirst);
            table.function("isIP isCIDR", &[STRING], BOOL, Price::ReadFirst);
            table.function("ip.isCanonical", &[STRING], BOOL, Price::ReadTwice);
            table.function("string", &[IP], STRING, Price::Unit);
            table.function("string", &[CIDR], STRING, Price::Unit);
            table.method("family", &[IP], INT, Price::Unit);
            table.method(IP_KINDS, &[IP], BOOL, Price::Unit);
            table.method("containsIP", &[CIDR, STRING], BOOL, Price::FixedAndReadSecond(4));
            table.method("containsIP", &[CIDR, IP], BOOL, Price::Fixed(4));
            table.method("containsCIDR", &[CIDR, STRING], BOOL, Price::FixedAndReadSecond(7));
            table.method("containsCIDR", &[CIDR, CIDR], BOOL, Price::Fixed(7));
            table.method("ip", &[CIDR], IP, Price::Unit);
            table.method("masked", &[CIDR], CIDR, Price::Unit);
            table.method("prefixLength", &[CIDR], INT, Price::Unit);
        });
        self.since(32, |table| {
            table.function(FORMATS, &[], FORMAT, Price::Unit);
            table.function("format.named", &[STRING], optional(FORMAT), Price::Unit);
            table.method("validate", &[FORMAT, STRING], optional(list(STRING)), Price::Validate);
        });
        self.since(34, |table| {
            for params in [&[STRING][..], &[STRING, BOOL]] {
                table.function("semver", params, SEMVER, Price::ReadFirst);
                table.function("isSemver", params, BOOL, Price::ReadFirst);
            }
            table.method("major minor patch", &[SEMVER], INT, Price::Unit);
            table.method("isGreaterThan isLessThan", &[SEMVER, SEMVER], BOOL, Price::Unit);
            table.method("compareTo", &[SEMVER, SEMVER], INT, Price::Unit);
        });
    }

    /// A rule has no authorizer, but these compile on a `dyn`.
    fn authorizer(&mut self) {
        const AUTHORIZER: Sig = Head::Library(Library::Authorizer).ty();
        const PATH: Sig = Head::Library(Library::PathCheck).ty();
        const GROUP: Sig = Head::Library(Library::GroupCheck).ty();
        const RESOURCE: Sig = Head::Library(Library::ResourceCheck).ty();
        const DECISION: Sig = Head::Library(Library::Decision).ty();
        self.method("path", &[AUTHORIZER, STRING], PATH, Price::Unit);
        self.method("group", &[AUTHORIZER, STRING], GROUP, Price::Unit);
        self.method("serviceAccount", &[AUTHORIZER, STRING, STRING], AUTHORIZER, Price::Unit);
        self.method("resource", &[GROUP, STRING], RESOURCE, Price::Unit);
        self.method("subresource namespace name", &[RESOURCE, STRING], RESOURCE, Price::Unit);
        self.method("check", &[PATH, STRING], DECISION, Price::Fixed(350_000));
        self.method("check", &[RESOURCE, STRING], DECISION, Price::Fixed(350_000));
        self.method("allowed errored", &[DECISION], BOOL, Price::Unit);
        self.method("reason error", &[DECISION], STRING, Price::Unit);
        self.since(32, |table| {
            let names = "fieldSelector labelSelector";
            table.method(names, &[RESOURCE, STRING], RESOURCE, Price::Selector);
        });
    }
}
