//! Reads JSON values into typed ones, and knows where it is.

use std::collections::BTreeMap;

use super::empties::Empty;
use crate::model::text::nearest;
use crate::model::{Code, Diagnostic, Json, Path, Step, Type};

/// What a value has to be.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Of(Type),
    TrueOrFalse,
    WholeNumber { bits: u32 },
}

#[derive(Default)]
pub(super) struct Decoder {
    pub(super) reading: super::Reading,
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

    pub(super) fn refuse(&mut self, key: &str, code: Code, message: &str, help: &str) {
        self.report_at(key, Diagnostic::error(code, message).with_help(help));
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

    fn wrong_type<T>(&mut self, value: &Json, wanted: Wanted) -> Option<T> {
        self.report_wrong_type(value, wanted);
        None
    }

    fn report_wrong_type(&mut self, value: &Json, wanted: Wanted) {
        const MAX_QUOTED_BYTES: usize = 40;
        const LIST: Wanted = Wanted::Of(Type::Array);
        let (found, mended) = match (value, wanted) {
            (Json::Array(_), _) => (Type::Array.describe().to_owned(), None),
            (Json::Object(_), _) => {
                let mended = (wanted == LIST).then(|| "`- ` before each entry".to_owned());
                (Type::Object.describe().to_owned(), mended)
            }
            (Json::String(text), _) if text.len() > MAX_QUOTED_BYTES => {
                (Type::String.describe().to_owned(), None)
            }
            (_, LIST) => (value.to_string(), Some(format!("`[{value}]`"))),
            (Json::String(_), _) => (format!("the string {value}"), None),
            (_, Wanted::Of(Type::String)) => (value.to_string(), Some(format!("`\"{value}\"`"))),
            _ => (value.to_string(), None),
        };
        let wanted = match wanted {
            Wanted::Of(ty) => ty.describe().to_owned(),
            Wanted::TrueOrFalse => "true or false".to_owned(),
            Wanted::WholeNumber { bits } => format!("a whole number of at most {bits} bits"),
        };
        let message = format!("{} must be {wanted}, but is {found}", self.current());
        let help = format!("write {}", mended.unwrap_or(wanted));
        self.report(Diagnostic::error(Code::WrongJsonType, message).with_help(help));
    }

    /// Requires an object whose keys are among the `known` ones.
    pub(super) fn object(&mut self, value: &Json, known: &[&str]) -> Option<()> {
        for key in self.entries(value)?.keys() {
            if !known.contains(&key.as_str()) {
                let help = match nearest(key, known.iter().copied()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("the keys here are {}", known.join(", ")),
                };
                self.unknown_key(key, help);
            }
        }
        Some(())
    }

    pub(super) fn entries<'j>(&mut self, value: &'j Json) -> Option<&'j BTreeMap<String, Json>> {
        match value {
            Json::Object(entries) => Some(entries),
            Json::Null => Some(const { &BTreeMap::new() }),
            _ => self.wrong_type(value, Wanted::Of(Type::Object)),
        }
    }

    pub(super) fn unknown_key(&mut self, key: &str, help: String) {
        // The server decodes these two keywords with a decoder that is never strict.
        let is_lenient =
            self.node.steps().iter().any(|step| matches!(step, Step::Items | Step::Values));
        let finding = if is_lenient {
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
            _ => self.wrong_type(value, Wanted::Of(Type::Array)),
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
                if let Some(read) = read(this, element) {
                    list.push(read);
                }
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
            _ => self.wrong_type(value, Wanted::Of(Type::String)),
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
            _ => self.wrong_type(value, Wanted::TrueOrFalse),
        }
    }

    pub(super) fn flag(&mut self, object: &Json, key: &str) -> bool {
        self.field(object, key, Self::boolean).unwrap_or(false)
    }

    pub(super) fn number(&mut self, value: &Json) -> Option<f64> {
        match value {
            Json::Integer(integer) => Some(*integer as f64),
            Json::Float(float) => Some(*float),
            _ => self.wrong_type(value, Wanted::Of(Type::Number)),
        }
    }

    pub(super) fn int64(&mut self, value: &Json) -> Option<i64> {
        whole(value).or_else(|| self.wrong_type(value, Wanted::WholeNumber { bits: 64 }))
    }

    pub(super) fn int32(&mut self, value: &Json) -> Option<i32> {
        (whole(value).and_then(|integer| integer.try_into().ok()))
            .or_else(|| self.wrong_type(value, Wanted::WholeNumber { bits: 32 }))
    }

    /// The one of `all` that `words` spells so. After a typo, the one that was meant, so that one
    /// typo gives one error.
    pub(super) fn word<T: Copy>(
        &mut self,
        object: &Json,
        key: &str,
        all: &[T],
        words: &[&str],
    ) -> Option<T> {
        Some(all[self.position(object, key, words)?])
    }

    fn position(&mut self, object: &Json, key: &str, words: &[&str]) -> Option<usize> {
        self.field(object, key, |this, value| this.position_of(value, words))
    }

    fn position_of(&mut self, value: &Json, words: &[&str]) -> Option<usize> {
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
