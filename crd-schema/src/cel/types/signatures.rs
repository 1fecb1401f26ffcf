//! The operators and functions that rules can use, with their types and prices.
//!
//! The order of one function's overloads is the server's. It decides what a type variable becomes.

use super::library::Sig::{List, Map, Optional, Plain, Type};
use super::library::{Group, Sig, Signature};
use super::ty::{Head, Library};
use crate::cel::cost::Price;
use crate::cel::cost::Price::Unit;
use crate::cel::expand::Operator;
use crate::cel::expand::Operator::{Binary, Index, Logical, OptionalIndex, SortByKeys, Unary};
use crate::cel::syntax::{BinaryOp, LogicalOp, UnaryOp};
use crate::model::Since;

const A: Sig = Plain(Head::Variable(0));
const B: Sig = Plain(Head::Variable(1));
const DYN: Sig = Plain(Head::Dyn);
const BOOL: Sig = Plain(Head::Bool);
const INT: Sig = Plain(Head::Int);
const UINT: Sig = Plain(Head::Uint);
const DOUBLE: Sig = Plain(Head::Double);
const STRING: Sig = Plain(Head::String);
const BYTES: Sig = Plain(Head::Bytes);
const DURATION: Sig = Plain(Head::Duration);
const TIMESTAMP: Sig = Plain(Head::Timestamp);
const LIST: Sig = List(&A);
const MAP: Sig = Map(&A, &B);
const URL: Sig = Plain(Head::Library(Library::Url));
const QUANTITY: Sig = Plain(Head::Library(Library::Quantity));
const IP: Sig = Plain(Head::Library(Library::Ip));
const CIDR: Sig = Plain(Head::Library(Library::Cidr));
const FORMAT: Sig = Plain(Head::Library(Library::Format));
const SEMVER: Sig = Plain(Head::Library(Library::Semver));
const AUTHORIZER: Sig = Plain(Head::Library(Library::Authorizer));
const PATH: Sig = Plain(Head::Library(Library::PathCheck));
const GROUP: Sig = Plain(Head::Library(Library::GroupCheck));
const RESOURCE: Sig = Plain(Head::Library(Library::ResourceCheck));
const DECISION: Sig = Plain(Head::Library(Library::Decision));

const ADD: Operator = Binary(BinaryOp::Add);
const SUBTRACT: Operator = Binary(BinaryOp::Subtract);
const MULTIPLY: Operator = Binary(BinaryOp::Multiply);
const DIVIDE: Operator = Binary(BinaryOp::Divide);
const ARITHMETIC: &[Operator] = &[ADD, SUBTRACT, MULTIPLY, DIVIDE, Binary(BinaryOp::Remainder)];
const ORDERINGS: &[Operator] = &[
    Binary(BinaryOp::Less),
    Binary(BinaryOp::LessOrEqual),
    Binary(BinaryOp::Greater),
    Binary(BinaryOp::GreaterOrEqual),
];

type Names = &'static [&'static str];

const CLOCK: Names = &["getHours", "getMinutes", "getSeconds", "getMilliseconds"];
const CALENDAR: Names =
    &["getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek"];
const URL_PARTS: Names = &["getScheme", "getHost", "getHostname", "getPort", "getEscapedPath"];
const IP_KINDS: Names = &[
    "isUnspecified",
    "isLoopback",
    "isLinkLocalMulticast",
    "isLinkLocalUnicast",
    "isGlobalUnicast",
];
const FORMATS: Names = &[
    "format.dns1123Label",
    "format.dns1123Subdomain",
    "format.dns1035Label",
    "format.dns1123LabelPrefix",
    "format.dns1123SubdomainPrefix",
    "format.dns1035LabelPrefix",
    "format.qualifiedName",
    "format.labelValue",
    "format.uri",
    "format.uuid",
    "format.byte",
    "format.date",
    "format.datetime",
];

const fn function(names: Names, params: &'static [Sig], result: Sig, price: Price) -> Signature {
    Signature { operators: &[], names, is_method: false, params, result, price, removal: None }
}

const fn method(names: Names, params: &'static [Sig], result: Sig, price: Price) -> Signature {
    Signature { is_method: true, ..function(names, params, result, price) }
}

const fn operator(
    operators: &'static [Operator],
    params: &'static [Sig],
    result: Sig,
    price: Price,
) -> Signature {
    Signature { operators, ..function(&[], params, result, price) }
}

const fn always(signatures: &'static [Signature]) -> Group {
    Group(None, signatures)
}

const fn since(change: Since, signatures: &'static [Signature]) -> Group {
    Group(Some(change), signatures)
}

/// The signature once for each of the types, which it calls by the given name.
macro_rules! each {
    ($name:ident in $($ty:ident),+ => $signature:expr) => {
        &[$({ const $name: Sig = $ty; $signature }),+]
    };
}

#[rustfmt::skip]
pub(super) static GROUPS: &[Group] = &[
    // Operators
    always(&[
        operator(&[Operator::Conditional], &[BOOL, A, A], A, Price::Conditional),
        operator(&[Logical(LogicalOp::And), Logical(LogicalOp::Or)], &[BOOL, BOOL], BOOL, Price::Free),
        operator(&[Unary(UnaryOp::Not), Operator::NotStrictlyFalse], &[BOOL], BOOL, Unit),
        operator(&[Binary(BinaryOp::Equal)], &[A, A], BOOL, Price::Equals),
        operator(&[Binary(BinaryOp::NotEqual)], &[A, A], BOOL, Price::Compare),
        operator(&[ADD], &[BYTES, BYTES], BYTES, Price::Concatenate),
        operator(&[ADD, SUBTRACT, MULTIPLY, DIVIDE], &[DOUBLE, DOUBLE], DOUBLE, Unit),
        operator(&[ADD, SUBTRACT], &[DURATION, DURATION], DURATION, Unit),
        operator(&[ADD], &[DURATION, TIMESTAMP], TIMESTAMP, Unit),
        operator(&[ADD], &[TIMESTAMP, DURATION], TIMESTAMP, Unit),
        operator(ARITHMETIC, &[INT, INT], INT, Unit),
        operator(&[SUBTRACT], &[TIMESTAMP, DURATION], TIMESTAMP, Unit),
        operator(&[SUBTRACT], &[TIMESTAMP, TIMESTAMP], DURATION, Unit),
        operator(&[ADD], &[LIST, LIST], LIST, Price::Append),
        operator(&[ADD], &[STRING, STRING], STRING, Price::Concatenate),
        operator(ARITHMETIC, &[UINT, UINT], UINT, Unit),
        operator(&[Unary(UnaryOp::Negate)], &[DOUBLE], DOUBLE, Unit),
        operator(&[Unary(UnaryOp::Negate)], &[INT], INT, Unit),
        operator(&[Index], &[LIST, INT], A, Price::IndexList),
        operator(&[Index], &[MAP, A], B, Price::IndexMap),
        operator(&[Binary(BinaryOp::In)], &[A, LIST], BOOL, Price::InList),
        operator(&[Binary(BinaryOp::In)], &[A, MAP], BOOL, Unit),
        operator(ORDERINGS, &[BOOL, BOOL], BOOL, Unit),
    ]),
    always(each!(T in INT, DOUBLE, UINT => operator(ORDERINGS, &[INT, T], BOOL, Unit))),
    always(each!(T in UINT, DOUBLE, INT => operator(ORDERINGS, &[UINT, T], BOOL, Unit))),
    always(each!(T in DOUBLE, INT, UINT => operator(ORDERINGS, &[DOUBLE, T], BOOL, Unit))),
    always(each!(T in STRING, BYTES => operator(ORDERINGS, &[T, T], BOOL, Price::Compare))),
    always(each!(T in TIMESTAMP, DURATION => operator(ORDERINGS, &[T, T], BOOL, Unit))),
    always(each!(T in BYTES, LIST, MAP, STRING => function(&["size"], &[T], INT, Unit))),
    always(each!(T in BYTES, LIST, MAP, STRING => method(&["size"], &[T], INT, Unit))),
    since(Since::TwoVariableLoops, &[
        operator(&[Operator::MapInsert], &[MAP, A, B], MAP, Unit),
        operator(&[Operator::MapInsert], &[MAP, MAP], MAP, Unit),
    ]),

    // Conversions and time
    always(&[
        function(&["type"], &[A], Type(&A), Unit),
        function(&["dyn"], &[A], DYN, Price::Dyn),
        function(&["bytes"], &[BYTES], BYTES, Unit),
        function(&["bytes"], &[STRING], BYTES, Price::Encode),
        function(&["string"], &[STRING], STRING, Unit),
        function(&["string"], &[BOOL], STRING, Unit),
        function(&["string"], &[BYTES], STRING, Price::Decode),
        method(CALENDAR, &[TIMESTAMP], INT, Unit),
        method(CALENDAR, &[TIMESTAMP, STRING], INT, Unit),
        method(CLOCK, &[TIMESTAMP], INT, Unit),
        method(CLOCK, &[TIMESTAMP, STRING], INT, Unit),
        method(CLOCK, &[DURATION], INT, Unit),
    ]),
    always(each!(T in DOUBLE, DURATION, INT, TIMESTAMP, UINT => function(&["string"], &[T], STRING, Unit))),
    always(each!(T in BOOL, STRING => function(&["bool"], &[T], BOOL, Unit))),
    always(each!(T in DOUBLE, INT, STRING, UINT => function(&["double"], &[T], DOUBLE, Unit))),
    always(&[
        function(&["duration"], &[DURATION], DURATION, Unit),
        Signature {
            removal: Some((Since::NoDurationOfInt, "if `self` is a number of seconds, write `duration('%ds'.format([self]))`")),
            ..function(&["duration"], &[INT], DURATION, Unit)
        },
        function(&["duration"], &[STRING], DURATION, Unit),
    ]),
    always(each!(T in INT, DOUBLE, DURATION, STRING, TIMESTAMP, UINT => function(&["int"], &[T], INT, Unit))),
    always(each!(T in TIMESTAMP, INT, STRING => function(&["timestamp"], &[T], TIMESTAMP, Unit))),
    always(each!(T in UINT, DOUBLE, INT, STRING => function(&["uint"], &[T], UINT, Unit))),

    // Strings
    always(&[
        method(&["contains"], &[STRING, STRING], BOOL, Price::Contains),
        method(&["startsWith", "endsWith"], &[STRING, STRING], BOOL, Price::ReadSecond),
        function(&["matches"], &[STRING, STRING], BOOL, Price::MatchFunction),
        method(&["matches"], &[STRING, STRING], BOOL, Price::Match),
        method(&["find"], &[STRING, STRING], STRING, Price::Find),
        method(&["findAll"], &[STRING, STRING], List(&STRING), Price::Find),
        method(&["findAll"], &[STRING, STRING, INT], List(&STRING), Price::Find),
        method(&["charAt"], &[STRING, INT], STRING, Unit),
        method(&["indexOf", "lastIndexOf"], &[STRING, STRING], INT, Price::Scan),
        method(&["indexOf", "lastIndexOf"], &[STRING, STRING, INT], INT, Price::Scan),
        method(&["lowerAscii", "upperAscii", "trim"], &[STRING], STRING, Price::Copy),
        method(&["substring"], &[STRING, INT], STRING, Price::Copy),
        method(&["substring"], &[STRING, INT, INT], STRING, Price::Copy),
        method(&["replace"], &[STRING, STRING, STRING], STRING, Price::Replace),
        method(&["replace"], &[STRING, STRING, STRING, INT], STRING, Price::Replace),
        method(&["split"], &[STRING, STRING], List(&STRING), Price::Split),
        method(&["split"], &[STRING, STRING, INT], List(&STRING), Price::Split),
        method(&["join"], &[List(&STRING)], STRING, Price::Join),
        method(&["join"], &[List(&STRING), STRING], STRING, Price::Join),
        method(&["format"], &[STRING, List(&DYN)], STRING, Price::ReadFirst),
        function(&["strings.quote"], &[STRING], STRING, Price::Quote),
    ]),

    // Lists and sets
    always(each!(T in INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES =>
        method(&["isSorted"], &[List(&T)], BOOL, Price::Scan))),
    always(each!(T in INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES =>
        method(&["min", "max"], &[List(&T)], T, Price::Scan))),
    always(each!(T in INT, UINT, DOUBLE, DURATION => method(&["sum"], &[List(&T)], T, Price::Scan))),
    always(&[
        method(&["indexOf", "lastIndexOf"], &[LIST, A], INT, Price::Scan),
        function(&["sets.contains", "sets.intersects"], &[LIST, LIST], BOOL, Price::Sets(1)),
        function(&["sets.equivalent"], &[LIST, LIST], BOOL, Price::Sets(2)),
    ]),
    since(Since::ListLibrary, &[
        method(&["slice"], &[LIST, INT, INT], LIST, Price::Slice),
        method(&["flatten"], &[List(&LIST)], LIST, Price::Flatten),
        method(&["flatten"], &[List(&DYN), INT], List(&DYN), Price::Flatten),
        method(&["reverse"], &[LIST], LIST, Price::Flatten),
        method(&["distinct"], &[LIST], LIST, Price::Sort { of_text: false }),
        function(&["lists.range"], &[INT], List(&INT), Price::Range),
    ]),
    since(Since::ListLibrary, each!(T in INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP =>
        method(&["sort"], &[List(&T)], List(&T), Price::Sort { of_text: false }))),
    since(Since::ListLibrary, each!(T in STRING, BYTES =>
        method(&["sort"], &[List(&T)], List(&T), Price::Sort { of_text: true }))),
    since(Since::ListLibrary, each!(T in INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP =>
        operator(&[SortByKeys], &[LIST, List(&T)], LIST, Price::Sort { of_text: false }))),
    since(Since::ListLibrary, each!(T in STRING, BYTES =>
        operator(&[SortByKeys], &[LIST, List(&T)], LIST, Price::Sort { of_text: true }))),
    since(Since::Includes, &[method(&["includes"], &[DYN, DYN], BOOL, Price::Includes)]),

    // Optionals
    always(&[
        function(&["optional.of", "optional.ofNonZeroValue"], &[A], Optional(&A), Unit),
        function(&["optional.none"], &[], Optional(&A), Unit),
        method(&["value"], &[Optional(&A)], A, Unit),
        method(&["hasValue"], &[Optional(&A)], BOOL, Unit),
        method(&["or"], &[Optional(&A), Optional(&A)], Optional(&A), Unit),
        method(&["orValue"], &[Optional(&A), A], A, Unit),
        operator(&[OptionalIndex], &[LIST, INT], Optional(&A), Unit),
        operator(&[OptionalIndex, Index], &[Optional(&LIST), INT], Optional(&A), Unit),
        operator(&[OptionalIndex], &[MAP, A], Optional(&B), Unit),
        operator(&[OptionalIndex, Index], &[Optional(&MAP), A], Optional(&B), Unit),
    ]),
    since(Since::OptionalsOfLists, &[
        method(&["first", "last"], &[LIST], Optional(&A), Unit),
        function(&["optional.unwrap"], &[List(&Optional(&A))], LIST, Unit),
        method(&["unwrapOpt"], &[List(&Optional(&A))], LIST, Unit),
    ]),

    // URLs, quantities, addresses, formats and versions
    always(&[
        function(&["url"], &[STRING], URL, Price::Url),
        function(&["isURL"], &[STRING], BOOL, Unit),
        method(URL_PARTS, &[URL], STRING, Unit),
        method(&["getQuery"], &[URL], Map(&STRING, &List(&STRING)), Unit),
        function(&["quantity"], &[STRING], QUANTITY, Price::ReadFirst),
        function(&["isQuantity"], &[STRING], BOOL, Price::ReadFirst),
        function(&["sign"], &[QUANTITY], INT, Unit),
        method(&["isGreaterThan", "isLessThan"], &[QUANTITY, QUANTITY], BOOL, Unit),
        method(&["compareTo"], &[QUANTITY, QUANTITY], INT, Unit),
        method(&["asApproximateFloat"], &[QUANTITY], DOUBLE, Unit),
        method(&["asInteger"], &[QUANTITY], INT, Unit),
        method(&["isInteger"], &[QUANTITY], BOOL, Unit),
        method(&["add", "sub"], &[QUANTITY, QUANTITY], QUANTITY, Unit),
        method(&["add", "sub"], &[QUANTITY, INT], QUANTITY, Unit),
    ]),
    since(Since::AddressLibrary, &[
        function(&["ip"], &[STRING], IP, Price::ReadFirst),
        function(&["cidr"], &[STRING], CIDR, Price::ReadFirst),
        function(&["isIP", "isCIDR"], &[STRING], BOOL, Price::ReadFirst),
        function(&["ip.isCanonical"], &[STRING], BOOL, Price::ReadTwice),
        function(&["string"], &[IP], STRING, Unit),
        function(&["string"], &[CIDR], STRING, Unit),
        method(&["family"], &[IP], INT, Unit),
        method(IP_KINDS, &[IP], BOOL, Unit),
        method(&["containsIP"], &[CIDR, STRING], BOOL, Price::FixedAndReadSecond(4)),
        method(&["containsIP"], &[CIDR, IP], BOOL, Price::Fixed(4)),
        method(&["containsCIDR"], &[CIDR, STRING], BOOL, Price::FixedAndReadSecond(7)),
        method(&["containsCIDR"], &[CIDR, CIDR], BOOL, Price::Fixed(7)),
        method(&["ip"], &[CIDR], IP, Unit),
        method(&["masked"], &[CIDR], CIDR, Unit),
        method(&["prefixLength"], &[CIDR], INT, Unit),
    ]),
    since(Since::FormatLibrary, &[
        function(FORMATS, &[], FORMAT, Unit),
        function(&["format.named"], &[STRING], Optional(&FORMAT), Unit),
        method(&["validate"], &[FORMAT, STRING], Optional(&List(&STRING)), Price::Validate),
    ]),
    since(Since::SemverLibrary, &[
        function(&["semver"], &[STRING], SEMVER, Price::ReadFirst),
        function(&["semver"], &[STRING, BOOL], SEMVER, Price::ReadFirst),
        function(&["isSemver"], &[STRING], BOOL, Price::ReadFirst),
        function(&["isSemver"], &[STRING, BOOL], BOOL, Price::ReadFirst),
        method(&["major", "minor", "patch"], &[SEMVER], INT, Unit),
        method(&["isGreaterThan", "isLessThan"], &[SEMVER, SEMVER], BOOL, Unit),
        method(&["compareTo"], &[SEMVER, SEMVER], INT, Unit),
    ]),

    // A rule has no authorizer, but these compile on a `dyn`.
    always(&[
        method(&["path"], &[AUTHORIZER, STRING], PATH, Unit),
        method(&["group"], &[AUTHORIZER, STRING], GROUP, Unit),
        method(&["serviceAccount"], &[AUTHORIZER, STRING, STRING], AUTHORIZER, Unit),
        method(&["resource"], &[GROUP, STRING], RESOURCE, Unit),
        method(&["subresource", "namespace", "name"], &[RESOURCE, STRING], RESOURCE, Unit),
        method(&["check"], &[PATH, STRING], DECISION, Price::Fixed(350_000)),
        method(&["check"], &[RESOURCE, STRING], DECISION, Price::Fixed(350_000)),
        method(&["allowed", "errored"], &[DECISION], BOOL, Unit),
        method(&["reason", "error"], &[DECISION], STRING, Unit),
    ]),
    since(Since::AuthorizerSelectors, &[
        method(&["fieldSelector", "labelSelector"], &[RESOURCE, STRING], RESOURCE, Price::Selector),
    ]),
];
