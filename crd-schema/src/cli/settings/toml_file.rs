//! A TOML file of ours, read so that each mistake has its line.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::cli::input::read_file;
use crate::files::read::Text;
use crate::model::text::{listed, nearest};
use crate::model::{Code, Diagnostic};

/// The key `format` may name this one. A change that an older release would misread raises it.
const FORMAT: &str = "1";

pub(in crate::cli) struct TomlFile {
    text: Text,
    /// Of every mistake in it.
    code: Code,
}

pub(in crate::cli) struct Table<'a> {
    file: &'a TomlFile,
    entries: Spanned<DeTable<'a>>,
}

impl TomlFile {
    pub(in crate::cli) fn read(path: &Path, code: Code) -> Result<Self, Diagnostic> {
        Ok(Self { text: Text::decode(&read_file(path)?).named(path.display().to_string()), code })
    }

    /// The whole file, which may have only these keys.
    pub(in crate::cli) fn table(&self, keys: &[&str]) -> Result<Table<'_>, Diagnostic> {
        let content = self.text.intact().map_err(|damage| self.text.locate(damage))?;
        let entries = DeTable::parse(content).map_err(|error| {
            let message = format!("this is not TOML: {}", error.message());
            let help = r#"write `key = "text"` or `key = ["one", "two"]`"#;
            self.fault(error.span().unwrap_or_default(), message, help)
        })?;
        if let Some(format) = entries.get_ref().get("format")
            && format.get_ref().as_integer().is_none_or(|number| number.as_str() != FORMAT)
        {
            let message =
                format!("this release of crd-schema reads only format {FORMAT} of this file");
            return Err(self.fault(
                format.span(),
                message,
                &format!(
                    "install a newer crd-schema, or write `format = {FORMAT}` if that is meant"
                ),
            ));
        }
        Table { file: self, entries }.with_only(keys)
    }

    fn fault(&self, span: Range<usize>, message: String, help: &str) -> Diagnostic {
        self.place(Diagnostic::error(self.code, message).with_help(help), span)
    }

    fn place(&self, finding: Diagnostic, span: Range<usize>) -> Diagnostic {
        self.text.locate(finding.at_bytes(span))
    }
}

impl<'a> Table<'a> {
    fn with_only(self, keys: &[&str]) -> Result<Self, Diagnostic> {
        let unknown = self.entries.get_ref().keys().filter(|key| !keys.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let help = match nearest(key.get_ref(), keys.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the keys here are {}", listed(keys, "and")),
        };
        Err(self.file.fault(key.span(), format!("unknown key `{}`", key.get_ref()), &help))
    }

    /// The finding, at the table's first line.
    pub(in crate::cli) fn place(&self, finding: Diagnostic) -> Diagnostic {
        self.file.place(finding, self.entries.span())
    }

    pub(in crate::cli) fn text<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.entries.get_ref().get(key).map(|value| self.read_text(key, value, &read)).transpose()
    }

    pub(in crate::cli) fn list<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let items = self.items(key, &format!(r#"put brackets around it: `{key} = ["…"]`"#))?;
        items.iter().map(|item| self.read_text(key, item, &read)).collect()
    }

    /// Each `[[key]]`, which may have only these keys.
    pub(in crate::cli) fn tables(&self, key: &str, keys: &[&str]) -> Result<Vec<Self>, Diagnostic> {
        let help = format!("start each with the line `[[{key}]]`");
        let table = |item: &Spanned<DeValue<'a>>| match item.get_ref().as_table() {
            Some(entries) => {
                let entries = Spanned::new(item.span(), entries.clone());
                Self { file: self.file, entries }.with_only(keys)
            }
            None => Err(self.file.fault(item.span(), format!("`{key}` takes tables"), &help)),
        };
        self.items(key, &help)?.iter().map(table).collect()
    }

    fn items(&self, key: &str, help: &str) -> Result<&[Spanned<DeValue<'a>>], Diagnostic> {
        let Some(value) = self.entries.get_ref().get(key) else { return Ok(&[]) };
        let items = value.get_ref().as_array().map(|items| &items[..]);
        items.ok_or_else(|| self.file.fault(value.span(), format!("`{key}` takes a list"), help))
    }

    fn read_text<T>(
        &self,
        key: &str,
        value: &Spanned<DeValue<'_>>,
        read: &dyn Fn(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let Some(text) = value.get_ref().as_str() else {
            let help =
                if value.get_ref().is_array() { "give only one" } else { "put quotes around it" };
            return Err(self.file.fault(value.span(), format!("`{key}` takes text"), help));
        };
        read(text).map_err(|fault| self.file.place(fault, value.span()))
    }
}
