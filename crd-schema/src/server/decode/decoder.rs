//! Reads JSON values into typed ones, and knows where it is.

use std::collections::BTreeMap;

use super::empties::Empty;
use crate::model::text::nearest;
use crate::model::{Code, Diagnostic, Json, Path, Step};

#[derive(Default)]
pub(super) struct Decoder {
    pub(super) found: Vec<Diagnostic>,
    /// The version whose schema is being read.
    pub(super) version: Option<(usize, String)>,
    /// Leads to the schema node that is being read.
    pub(super) node: Path,
    /// Leads on from that node, or else from the top of the document.
    pub(super) keys: Path,
    pub(super) too_deep: bool,
    pub(super) empties: Vec<Empty>,
}

impl Decoder {
    pub(super) fn placed(&self, finding: Diagnostic, keys: Path) -> Diagnostic {
        match &self.version {
            Some((index, name)) => {
                finding.in_version(*index, name).at(self.node.clone()).at_keyword(keys)
            }
            None => finding.at(keys),
        }
    }

    pub(super) fn report(&mut self, finding: Diagnostic) {
        self.found.push(self.placed(finding, self.keys.clone()));
    }

    pub(super) fn refuse(&mut self, key: &str, fault: Code, message: &str, help: &str) {
        self.report_at(key, Diagnostic::error(fault, message).with_help(help));
    }

    pub(super) fn report_at(&mut self, key: &str, finding: Diagnostic) {
        self.found.push(self.placed(finding, self.keys.clone().key(key)));
    }

    /// Reads the value of `key`. To the server, null is the same as no value.
    pub(super) fn field<'j, T>(
        &mut self,
        object: &'j Json,
        key: &str,
        read: impl FnOnce(&mut Self, &'j Json) -> Option<T>,
    ) -> Option<T> {
        let value = present(object, key)?;
        self.keys.push(Step::Key(key.to_owned()));
        let value = read(self, value);
        self.keys.pop();
        value
    }

    /// How a message calls the value that is being read.
    fn current(&self) -> String {
        let keys = self.keys.steps();
        match keys.iter().rposition(|step| matches!(step, Step::Key(_))) {
            Some(last) => format!("`{}`", keys[last..].iter().cloned().collect::<Path>()),
            None => "a schema".to_owned(),
        }
    }

    pub(super) fn wrong_type<T>(&mut self, value: &Json, wanted: &str) -> Option<T> {
        let (found, help) = match value {
            Json::Array(_) => ("a list".to_owned(), None),
            Json::Object(_) if wanted == "a list" => {
                ("an object".to_owned(), Some("`- ` before each entry".to_owned()))
            }
            Json::Object(_) => ("an object".to_owned(), None),
            Json::String(text) if text.len() > 40 => ("a string".to_owned(), None),
            Json::String(_) if !wanted.starts_with("a list") => {
                (format!("the string {value}"), None)
            }
            _ if wanted.starts_with("a list") => (value.to_string(), Some(format!("`[{value}]`"))),
            _ if wanted == "a string" => (value.to_string(), Some(format!("`\"{value}\"`"))),
            _ => (value.to_string(), None),
        };
        let message = format!("{} must be {wanted}, but is {found}", self.current());
        let help = format!("write {}", help.as_deref().unwrap_or(wanted));
        self.report(Diagnostic::error(Code::WrongJsonType, message).with_help(help));
        None
    }

    /// Requires an object whose keys are among the space-separated `known`.
    pub(super) fn object(&mut self, value: &Json, known: &str) -> Option<()> {
        for key in self.entries(value)?.keys() {
            if !known.split(' ').any(|known| known == key) {
                self.unknown_key(key, known);
            }
        }
        Some(())
    }

    pub(super) fn entries<'j>(&mut self, value: &'j Json) -> Option<&'j BTreeMap<String, Json>> {
        match value {
            Json::Object(entries) => Some(entries),
            Json::Null => Some(const { &BTreeMap::new() }),
            _ => self.wrong_type(value, "an object"),
        }
    }

    fn unknown_key(&mut self, key: &str, known: &str) {
        let in_schema = self.version.is_some() && self.keys.steps().is_empty();
        let help = match (super::schema::foreign_keyword(key), nearest(key, known.split(' '))) {
            (Some(help), _) if in_schema => help.to_owned(),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            _ if in_schema => "remove it; if it is a field, put it under `properties`".to_owned(),
            _ => format!("the keys here are {}", known.replace(' ', ", ")),
        };
        // The server decodes these two keywords with a decoder that is never strict.
        let finding = if self.node.steps().iter().any(|it| matches!(it, Step::Items | Step::Values))
        {
            Diagnostic::warning(
                Code::UnknownKey,
                format!("the server drops the unknown key `{key}`"),
            )
        } else {
            Diagnostic::error(Code::UnknownKey, format!("unknown key `{key}`"))
        };
        self.report_at(key, finding.with_help(help));
    }

    pub(super) fn elements<'j>(&mut self, value: &'j Json) -> Option<&'j [Json]> {
        match value {
            Json::Array(elements) => Some(elements),
            _ => self.wrong_type(value, "a list"),
        }
    }

    pub(super) fn list<T>(
        &mut self,
        object: &Json,
        key: &str,
        read: fn(&mut Self, &Json) -> Option<T>,
    ) -> Vec<T> {
        let mut list = Vec::new();
        self.field(object, key, |this, value| {
            for (index, element) in this.elements(value)?.iter().enumerate() {
                this.keys.push(Step::Index(index));
                list.extend(read(this, element));
                this.keys.pop();
            }
            Some(())
        });
        list
    }

    pub(super) fn string(&mut self, value: &Json) -> Option<String> {
        match value {
            Json::String(text) => Some(text.clone()),
            Json::Null => Some(String::new()),
            _ => self.wrong_type(value, "a string"),
        }
    }

    /// A string for which the server does not tell empty from absent.
    pub(super) fn text(&mut self, object: &Json, key: &str) -> Option<String> {
        self.field(object, key, Self::string).filter(|text| !text.is_empty())
    }

    pub(super) fn text_or_empty(&mut self, object: &Json, key: &str) -> String {
        self.text(object, key).unwrap_or_default()
    }

    pub(super) fn texts(&mut self, object: &Json, key: &str) -> Vec<String> {
        self.list(object, key, Self::string)
    }

    pub(super) fn boolean(&mut self, value: &Json) -> Option<bool> {
        match value {
            Json::Bool(flag) => Some(*flag),
            _ => self.wrong_type(value, "true or false"),
        }
    }

    pub(super) fn flag(&mut self, object: &Json, key: &str) -> bool {
        self.field(object, key, Self::boolean).unwrap_or(false)
    }

    pub(super) fn number(&mut self, value: &Json) -> Option<f64> {
        match value {
            Json::Integer(integer) => Some(*integer as f64),
            Json::Float(float) => Some(*float),
            _ => self.wrong_type(value, "a number"),
        }
    }

    pub(super) fn int64(&mut self, value: &Json) -> Option<i64> {
        whole(value).or_else(|| self.wrong_type(value, "a whole number of at most 64 bits"))
    }

    pub(super) fn int32(&mut self, value: &Json) -> Option<i32> {
        (whole(value).and_then(|integer| integer.try_into().ok()))
            .or_else(|| self.wrong_type(value, "a whole number of at most 32 bits"))
    }

    /// One of `all`. After a slip, the word that was meant, so that one slip gives one error.
    pub(super) fn word<T: Copy>(
        &mut self,
        object: &Json,
        key: &str,
        all: &[T],
        spell: fn(T) -> &'static str,
    ) -> Option<T> {
        let words: Vec<_> = all.iter().copied().map(spell).collect();
        self.field(object, key, |this, value| this.position(value, &words)).map(|index| all[index])
    }

    fn position(&mut self, value: &Json, words: &[&str]) -> Option<usize> {
        let word = self.string(value)?;
        if let Some(index) = words.iter().position(|known| *known == word) {
            return Some(index);
        }
        let meant = nearest(&word, words.iter().copied());
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write one of {}", words.join(", ")),
        };
        let message = format!("{} cannot be {value}", self.current());
        self.report(Diagnostic::error(Code::UnknownWord, message).with_help(help));
        words.iter().position(|known| Some(*known) == meant)
    }

    pub(super) fn require(&mut self, object: &Json, key: &str, help: &str) {
        if present(object, key).is_none() {
            self.refuse(key, Code::MissingKey, &format!("`{key}` is missing"), help);
        }
    }
}

pub(super) fn present<'j>(object: &'j Json, key: &str) -> Option<&'j Json> {
    object.get(key).filter(|value| !matches!(value, Json::Null))
}

/// kubectl sends `1.0` as `1`.
fn whole(value: &Json) -> Option<i64> {
    match value {
        Json::Integer(integer) => Some(*integer),
        Json::Float(float) => match Json::number(*float) {
            Json::Integer(integer) => Some(integer),
            _ => None,
        },
        _ => None,
    }
}
