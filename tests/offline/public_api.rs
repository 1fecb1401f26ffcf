//! Every released name, with its signature and its traits. If this file stops compiling, so does a
//! user's code: add to it, and never change it. `tests/kube` holds the names that need kube.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use crd_schema::{
    Bundle, Change, ConversionWebhook, Converter, Crd, CustomResourceSchema, Diagnostic, Diff,
    Error, HelmSchema, Impact, Import, Release, Schema, Severity, Shape, StoredObject, Validator,
};
use serde::Serialize;
use serde_json::Value;

/// `name => signature;`.
macro_rules! signatures {
    ($($name:expr => $signature:ty;)+) => { $(let _: $signature = $name;)+ };
}

macro_rules! implements {
    ($($ty:ty: [$($bounds:tt)+];)+) => {$({
        fn holds<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)+>() {}
        let _ = holds::<$ty>;
    })+};
}

#[expect(dead_code, reason = "it only has to compile")]
fn functions<T: CustomResourceSchema, Unsized: CustomResourceSchema + ?Sized>() {
    signatures! {
        T::SHAPE => &'static Shape;
        crd_schema::crd_for::<T> => fn() -> Result<Crd, Error>;
        crd_schema::schema_for::<Unsized> => fn() -> Result<Schema, Error>;
        crd_schema::helm_schema_for::<Unsized> => fn() -> Result<HelmSchema, Error>;
        crd_schema::check_serde::<u8> => fn() -> Result<(), Error>;
        crd_schema::api_reference => fn(&[Crd]) -> String;

        Bundle::new => fn() -> Bundle;
        Bundle::resource::<T> => fn(Bundle) -> Bundle;
        Bundle::max_desc_len => fn(Bundle, usize) -> Bundle;
        Bundle::kubernetes => fn(Bundle, Release) -> Bundle;
        Bundle::conversion => fn(Bundle, ConversionWebhook) -> Bundle;
        Bundle::allow => fn(Bundle, &str) -> Bundle;
        Bundle::kube_derive_compatible => fn(Bundle) -> Bundle;
        Bundle::build => fn(&Bundle) -> Result<Vec<Crd>, Error>;
        Bundle::to_yaml => fn(&Bundle) -> Result<String, Error>;
        Bundle::run => fn(Bundle) -> ExitCode;
        ConversionWebhook::port => fn(ConversionWebhook, u16) -> ConversionWebhook;

        Bundle::convert::<u8, i8> => fn(Bundle) -> Bundle;
        Bundle::converter => fn(&Bundle) -> Result<Converter, Error>;
        Converter::review => fn(&Converter, &[u8]) -> Vec<u8>;
        Converter::check => fn(&Converter, &[Value]) -> Result<(), Error>;

        Crd::from_json => fn(&str) -> Result<Crd, Error>;
        Crd::name => fn(&Crd) -> &str;
        Crd::file_name => fn(&Crd) -> String;
        Crd::warnings => fn(&Crd) -> &[Diagnostic];
        Crd::check => fn(&Crd, Release) -> Vec<Diagnostic>;
        Crd::to_json => fn(&Crd) -> String;
        Crd::to_yaml => fn(&Crd) -> String;
        Crd::to_helm_template => fn(&Crd) -> String;
        Crd::to_json_schemas => fn(&Crd) -> BTreeMap<String, String>;
        HelmSchema::warnings => fn(&HelmSchema) -> &[Diagnostic];
        StoredObject::warnings => fn(&StoredObject) -> &[Diagnostic];
        const { Release::v1(30) } => Release;

        Error::diagnostics => fn(&Error) -> &[Diagnostic];
        Diagnostic::severity => fn(&Diagnostic) -> Severity;
        Diagnostic::code => fn(&Diagnostic) -> &str;
        Diagnostic::message => fn(&Diagnostic) -> &str;
        Diagnostic::help => fn(&Diagnostic) -> Option<&str>;
        Diagnostic::path => fn(&Diagnostic) -> String;

        Import::new => fn(&[Crd]) -> Result<Import, Error>;
        Import::for_kube => fn(&[Crd]) -> Result<Import, Error>;
        Import::to_rust => fn(&Import) -> String;
        Import::warnings => fn(&Import) -> &[Diagnostic];

        Diff::between => fn(&[Crd], &[Crd]) -> Diff;
        Diff::changes => fn(&Diff) -> &[Change];
        Diff::is_breaking => fn(&Diff) -> bool;
        Change::impact => fn(&Change) -> Impact;
        Change::code => fn(&Change) -> &str;
        Change::crd => fn(&Change) -> &str;
        Change::versions => fn(&Change) -> &[String];
        Change::path => fn(&Change) -> String;
        Change::message => fn(&Change) -> &str;
        Change::affects => fn(&Change) -> &str;
    }
}

/// The functions that take `impl Trait` must go on taking every type that has the trait.
#[expect(dead_code, reason = "it only has to compile")]
fn generic_functions<'crd, Content, Text, Other, Bytes, Old, New>(_: &'crd Crd)
where
    Content: AsRef<[u8]>,
    Text: Into<String>,
    Other: Into<String>,
    Bytes: Into<Vec<u8>>,
    Old: Serialize,
    New: Serialize,
{
    type Webhook = ConversionWebhook;
    type Verdict = Result<StoredObject, Error>;
    signatures! {
        crd_schema::read_crds => fn(Content) -> Result<Vec<Crd>, Error>;
        crd_schema::read_objects => fn(Content) -> Result<Vec<Value>, Error>;
        Bundle::existing => fn(Bundle, &New) -> Bundle;
        Bundle::label => fn(Bundle, Text, Other) -> Bundle;
        Bundle::annotation => fn(Bundle, Text, Other) -> Bundle;
        Converter::convert => fn(&Converter, &New, &str) -> Verdict;
        Webhook::service => fn(Text, Other) -> Webhook;
        Webhook::url => fn(Text) -> Webhook;
        Webhook::path => fn(Webhook, Text) -> Webhook;
        Webhook::ca_bundle => fn(Webhook, Bytes) -> Webhook;
        Webhook::inject_ca_from => fn(Webhook, Text) -> Webhook;
        Validator::new => fn(&'crd Crd, Release) -> Result<Validator<'crd>, Error>;
        Validator::create => fn(&Validator<'crd>, &New) -> Verdict;
        Validator::update => fn(&Validator<'crd>, &Old, &New) -> Verdict;
    }
}

#[expect(dead_code, reason = "it only has to compile")]
fn traits() {
    implements! {
        Bundle: [Clone + Debug + Default];
        Change: [Clone + Debug + Serialize];
        ConversionWebhook: [Clone + Debug];
        Converter: [Clone + Debug + 'static];
        Crd: [Clone + Debug + Serialize];
        Diagnostic: [Clone + Debug + Display + PartialEq];
        Diff: [Clone + Debug + Display + Serialize];
        Error: [Clone + std::error::Error + From<Diagnostic> + 'static];
        HelmSchema: [Clone + Debug + Display];
        Impact: [Copy + Debug + Display + Hash + Ord];
        Import: [Clone + Debug];
        Release: [Copy + Debug + Default + Display + FromStr<Err = Error> + Hash + Ord];
        Schema: [Clone + Debug + Default + Serialize];
        Severity: [Copy + Debug + Display + Hash + Ord];
        Shape: [Sized];
        StoredObject: [Clone + Debug + Serialize];
        Validator<'static>: [Debug];
    }
}

#[test]
fn the_enums_keep_their_order() {
    assert!(Severity::Warning < Severity::Error);
    assert!(Impact::Breaking < Impact::Review && Impact::Review < Impact::Safe);
}
