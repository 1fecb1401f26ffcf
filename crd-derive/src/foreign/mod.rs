//! The attributes of other derives that bear on a CRD: what we take from them, and what must not
//! be lost without a word.

mod extension;
pub mod kube;
pub mod leftovers;
mod spelling;
#[cfg(test)]
mod tests;
mod values;

use proc_macro2::{TokenStream, TokenTree};

use crate::names::names;
use crate::parse::{Key, literal};
use crate::tokens::{is_punct, joined, split_at_commas};

/// Our key that says "those attributes are not meant for the CRD".
const IGNORE: Key = Key::IgnoreForeignAttributes;

names! {
    /// The attribute of another derive.
    enum Source {
        Kube = "kube",
        Schemars = "schemars",
        XKube = "x_kube",
        Garde = "garde",
        Validate = "validate",
    }
}

names! {
    /// The keys of those attributes that bear on a CRD.
    enum ForeignKey {
        Kind = "kind",
        Root = "root",
        Status = "status",
        Scale = "scale",
        NoSpec = "no_spec",
        Doc = "doc",
        Schema = "schema",
        Crates = "crates",
        KubeCore = "kube_core",
        Cel = "cel",
        Validation = "validation",
        Rule = "rule",
        Message = "message",
        MergeStrategy = "merge_strategy",
        Range = "range",
        Length = "length",
        Pattern = "pattern",
        Regex = "regex",
        Path = "path",
        Contains = "contains",
        Email = "email",
        Ipv4 = "ipv4",
        Ipv6 = "ipv6",
        Url = "url",
        Ip = "ip",
        Required = "required",
        Inner = "inner",
        Title = "title",
        Description = "description",
        Example = "example",
        Default = "default",
        With = "with",
        SchemaWith = "schema_with",
        Extend = "extend",
        Transform = "transform",
        Min = "min",
        Max = "max",
        Equal = "equal",
    }
}

/// One `key`, `key = value` or `key(value)`. Whether it is well formed is for its owner to say.
struct Entry {
    key: ForeignKey,
    value: TokenStream,
    /// As written, for errors to underline.
    tokens: TokenStream,
}

/// The entries of every `#[source(..)]`.
fn entries_of(source: Source, attributes: &[syn::Attribute]) -> Vec<Entry> {
    let mut all = vec![];
    for attribute in attributes {
        if let syn::Meta::List(list) = &attribute.meta
            && list.path.is_ident(source.name())
        {
            all.append(&mut entries(&list.tokens));
        }
    }
    all
}

fn entries(list: &TokenStream) -> Vec<Entry> {
    let mut entries = vec![];
    for part in &split_at_commas(list.clone(), &[ForeignKey::Status.name()]) {
        let [TokenTree::Ident(name), rest @ ..] = part.as_slice() else { continue };
        let Some(key) = ForeignKey::from_name(&name.to_string()) else { continue };
        let value = match rest {
            [TokenTree::Group(group)] => group.stream(),
            [equals, value @ ..] if is_punct(Some(equals), '=') => joined(value),
            _ => TokenStream::new(),
        };
        entries.push(Entry { key, value, tokens: joined(part) });
    }
    entries
}

fn find(entries: &[Entry], key: ForeignKey) -> Option<&Entry> {
    entries.iter().find(|entry| entry.key == key)
}

impl Entry {
    /// Whether the flag is there, and not `= false`.
    fn is_on(&self) -> bool {
        self.value.to_string() != "false"
    }

    /// The value, if it is a string literal.
    fn text(&self) -> Option<String> {
        match literal(&self.value)? {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        }
    }
}
