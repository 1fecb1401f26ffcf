//! The layering test, on small sources.

fn violations(files: &[(&str, &str)]) -> Vec<String> {
    let owned = files.iter().map(|(path, text)| (path.to_string(), text.to_string()));
    super::violations(&owned.collect::<Vec<_>>())
}

#[test]
fn every_spelling_of_a_path_to_a_later_folder_is_found() {
    for text in [
        "use crate::server::check;",
        "use crate::{model::Crd, server::{self, check}};",
        "use {std::fmt, crate::server};",
        "use crate\n  :: /* apart */ server;",
        "use super::super::server::check;",
        "use self::super::super::server;",
        "use super::{super::{model, server}};",
        "mod inner { use super::super::super::server; }",
        "fn f() { crate::server::check() }",
        "fn f(a:crate::server::Report) -> Vec<u8> { todo!() }",
        "fn f() { println!(\"{}\", [crate::server::LIMIT]) }",
        "macro_rules! m { () => { $crate::server::check() } }",
        "fn f() { ::crd_schema::server::check() }",
        "#[path = \"../server/check.rs\"] mod check;",
        "include!(\"../server/check.rs\");",
        "#[cfg(any(test, feature = \"cli\"))] mod inner { use crate::server; }",
        "#[cfg(not(test))] mod inner { use crate::server; }",
        "#[cfg(test)] mod tests; mod inner { use crate::server; }",
        "#[cfg(test)] fn helper() { crate::server::check() }",
    ] {
        let expected = ["go/regex.rs: uses `server`, which comes later"];
        assert_eq!(violations(&[("go/regex.rs", text)]), expected, "{text}");
    }
    assert_eq!(violations(&[("go/mod.rs", "use super::cel;")]).len(), 1);
    assert_eq!(violations(&[("generate/mod.rs", "use crate::convert;")]).len(), 1);
}

#[test]
fn nothing_comes_by_way_of_the_root() {
    for (text, name) in [
        ("use crate::Bundle;", "Bundle"),
        ("use crate::{model::Path, Crd};", "Crd"),
        ("fn f() { crd_schema::crd_for() }", "crd_for"),
        ("use super::Crd;", "Crd"),
        ("use crate::__private::Kind;", "__private"),
        ("use super::*;", "*"),
        ("use crate as root;", "self"),
        ("use super as root;", "self"),
        ("use crate::{self as root};", "self"),
        ("extern crate self as root;", "self"),
    ] {
        let expected = [format!("cli/mod.rs: takes `{name}` from the crate's root")];
        assert_eq!(violations(&[("cli/mod.rs", text)]), expected, "{text}");
    }
    assert_eq!(violations(&[("lib.rs", "#[macro_use] mod tools;")]).len(), 1);
}

#[test]
fn a_module_must_be_in_the_order() {
    assert_eq!(violations(&[("util/mod.rs", "")]), ["util/mod.rs: `util` is not in the order"]);
    assert_eq!(violations(&[("util.rs", "")]), ["util.rs: `util` is not in the order"]);
}

#[test]
fn earlier_folders_text_and_test_modules_pass() {
    let text = r#"
        //! See [`crate::Bundle`].
        use super::super::model::Crd; // crate::cli
        use crate::{go::formats, model::{self, Path}};
        pub(crate) fn f() -> &'static str { "crate::tools" }
        pub(super) mod inner { use super::*; }
        #[cfg(test)] mod inline { use crate::Bundle; }
        #[cfg(all(test, feature = "cel"))] pub(crate) mod tests;
    "#;
    let files = [
        ("lib.rs", "pub use cli::run; pub use crate::tools::Diff;"),
        ("go/regex.rs", text),
        ("go/regex/tests/deep.rs", "use crate::cli;"),
    ];
    assert_eq!(violations(&files), [""; 0]);
    assert_eq!(violations(&[("go/tests.rs", "use crate::cli;")]).len(), 1);
}

fn with_caller(file: &str, text: &str) -> Vec<String> {
    let later = "
        impl<'a> Crd<'a> { pub fn check(&self) {} const LIMIT: u8 = 1; }
        impl fmt::Display for Crd<'_> { fn fmt(&self) {} }
        struct Report; impl Report { fn finish(self) {} }
    ";
    violations(&[("model/crd.rs", "pub struct Crd<'a>;"), ("server/mod.rs", later), (file, text)])
}

#[test]
fn a_method_from_a_later_folder_is_found() {
    let namesake = "struct Rule; impl Rule { fn check(&self) {} }";
    for text in [
        "fn f() { load().check() }",
        "fn f() { crds.iter().map(|crd| crd.check::<u8>()) }",
        "fn f() { crds.iter().map(Crd::check) }",
        &format!("{namesake} fn f(crd: &'a model::Crd) {{ crd.check() }}"),
        &format!("{namesake} impl Crd<'_> {{ fn f(&self) -> impl Sized {{ self.check() }} }}"),
        &format!("{namesake} impl Debug for Crd<'_> {{ fn f(&self) {{ Self::check(self) }} }}"),
    ] {
        let expected = ["go/mod.rs: calls `Crd::check`, which `server` defines"];
        assert_eq!(with_caller("go/mod.rs", text), expected, "{text}");
    }
    assert_eq!(with_caller("model/mod.rs", "const A: u8 = Crd::LIMIT;").len(), 1);

    for text in [
        &format!("{namesake} fn f(rule: Rule) {{ rule.check(); Rule::check(rule) }}"),
        "fn f(crd: Crd) { crd.fmt(); crd.check; other.finish() }",
    ] {
        assert_eq!(with_caller("go/mod.rs", text), [""; 0], "{text}");
    }
    assert_eq!(with_caller("tools/mod.rs", "fn f(crd: Crd) { crd.check() }"), [""; 0]);
}
