//! The Rust source of an import, laid out as rustfmt's defaults would have it.

mod attribute;
mod docs;
mod items;

use std::collections::{BTreeMap, BTreeSet};

use items::Items;

use super::keys::literal;
use super::kubernetes::MODULES;
use super::model::{DefId, Flavour, Module};
use super::sharing::RustTypes;
use crate::model::{Release, Webhook};

/// The first line of each file.
pub(crate) const HEADER: &str =
    "// Imported by `crd-schema import`, which overwrites this file as long as it has this line.\n";

const WIDTH: usize = 100;

/// A longer chain of calls has a line for each.
const CHAIN_WIDTH: usize = 60;

/// Descriptions have addresses in their text, and a default may be 3.14.
const MODULE_ATTRIBUTE: &str = "#[allow(rustdoc::bare_urls, clippy::approx_constant)]\n";

pub(super) struct Printer<'a> {
    pub(super) types: &'a RustTypes,
    pub(super) names: &'a BTreeMap<DefId, String>,
    pub(super) modules: &'a [Module],
    pub(super) flavour: Flavour,
    pub(super) release: Release,
    pub(super) webhook: Option<Webhook>,
}

impl Printer<'_> {
    pub(super) fn whole(&self) -> String {
        let modules = self.modules.iter().enumerate().map(|(position, module)| {
            format!(
                "\n{MODULE_ATTRIBUTE}pub mod {} {{\n{}}}\n",
                module.name,
                self.module(position, 4)
            )
        });
        format!("{HEADER}\n{}{}", self.bundle(), String::from_iter(modules))
    }

    /// `mod.rs`, and a file for each module.
    pub(super) fn files(&self) -> BTreeMap<String, String> {
        let (mut files, mut declarations) = (BTreeMap::new(), String::new());
        for (position, Module { name, .. }) in self.modules.iter().enumerate() {
            let stem = name.trim_start_matches("r#");
            let (file, path) = match stem {
                "mod" => ("mod_.rs".to_owned(), "#[path = \"mod_.rs\"]\n"),
                _ => (format!("{stem}.rs"), ""),
            };
            // A blank line keeps rustfmt from sorting them.
            declarations += &format!("{MODULE_ATTRIBUTE}{path}pub mod {name};\n\n");
            files.insert(file, format!("{HEADER}\n{}", self.module(position, 0)));
        }
        files.insert("mod.rs".to_owned(), format!("{HEADER}\n{declarations}{}", self.bundle()));
        files
    }

    fn module(&self, position: usize, indent: usize) -> String {
        let mut items = Items::new(self, position, indent);
        let body = items.all();
        let mut crates = vec!["crd_schema::CustomResourceSchema".to_owned()];
        let kubernetes = MODULES.iter().filter(|(short, _)| items.kubernetes.contains(short));
        crates.extend(kubernetes.map(|(_, path)| format!("k8s_openapi::{path}")));
        crates.extend((self.flavour == Flavour::Kube).then(|| "kube::CustomResource".to_owned()));
        crates.push("serde::{Deserialize, Serialize}".to_owned());
        let standard =
            Vec::from_iter(items.has_map.then(|| "std::collections::BTreeMap".to_owned()));
        let siblings = BTreeSet::into_iter(items.siblings)
            .map(|other| vec![format!("super::{}", self.modules[other].name)]);
        let groups =
            [standard, crates].into_iter().chain(siblings).filter(|group| !group.is_empty());
        let lines = |group: Vec<String>| {
            String::from_iter(group.iter().map(|path| format!("{:indent$}use {path};\n", "")))
        };
        Vec::from_iter(groups.map(lines).chain(body)).join("\n")
    }

    fn bundle(&self) -> String {
        let mut calls = vec!["Bundle::new()".to_owned()];
        for module in self.modules {
            let spec = |id| format!(".resource::<{}::{}>()", module.name, self.names[id]);
            calls.extend(module.resources.iter().map(|resource| spec(&resource.spec)));
        }
        let (mut imports, mut body) = (vec!["Bundle"], String::new());
        if let Some(hook) = &self.webhook {
            imports.push("ConversionWebhook");
            body += &chain("let webhook = ", &webhook(hook), ";");
            calls.push(".conversion(webhook)".to_owned());
        }
        if self.release != Release::default() {
            imports.push("Release");
            calls.push(format!(".kubernetes(Release::v1({}))", self.release.minor()));
        }
        body += &chain("", &calls, "");
        let imports = if let [only] = imports[..] {
            only.to_owned()
        } else {
            format!("{{{}}}", imports.join(", "))
        };
        // rustfmt has many ways to break a long call.
        let is_awkward =
            |call: &str| call.len() > WIDTH || call.contains("Webhook::") && call.len() > 94;
        let skip = if body.lines().any(is_awkward) { "#[rustfmt::skip]\n" } else { "" };
        format!(
            "use crd_schema::{imports};\n\n/// The CRDs of these types.\n{skip}pub fn bundle() -> Bundle {{\n{body}}}\n"
        )
    }
}

fn webhook(hook: &Webhook) -> Vec<String> {
    let Some(service) = &hook.service else {
        return vec![format!(
            "ConversionWebhook::url({})",
            literal(hook.url.as_deref().unwrap_or_default())
        )];
    };
    let mut calls = vec![format!(
        "ConversionWebhook::service({}, {})",
        literal(&service.namespace),
        literal(&service.name)
    )];
    calls.extend(service.path.as_deref().map(|path| format!(".path({})", literal(path))));
    calls.extend(service.port.filter(|port| *port != 443).map(|port| format!(".port({port})")));
    calls
}

/// A statement in a function's body.
fn chain(start: &str, calls: &[String], end: &str) -> String {
    let whole = calls.concat();
    let line = format!("    {start}{whole}{end}\n");
    match calls.len() {
        _ if whole.len() <= CHAIN_WIDTH => line,
        ..=2 if line.len() <= WIDTH + 1 => line,
        ..=2 if !start.is_empty() && 8 + whole.len() + end.len() <= WIDTH => {
            format!("    {}\n        {whole}{end}\n", start.trim_end())
        }
        _ => format!("    {start}{}{end}\n", calls.join("\n        ")),
    }
}
