//! What a node demands of a value, in plain words.

use crate::model::text::{counted, series};
use crate::model::{Json, Schema, Type, Types};

/// Writes English around names and values, which `code` marks up for the output at hand.
#[derive(Clone, Copy)]
pub(crate) struct Prose {
    pub(crate) code: fn(&str) -> String,
}

pub(crate) fn type_name(ty: Type) -> &'static str {
    if ty == Type::Array { "list" } else { ty.as_str() }
}

pub(crate) fn kind_names(kinds: Types) -> String {
    match kinds.types() {
        _ if kinds == Types::NOT_NULL => "any value".to_owned(),
        types if types.is_empty() => "no value".to_owned(),
        types => series(types.into_iter().map(|ty| type_name(ty).to_owned()).collect(), "or"),
    }
}

fn with_article(kinds: Types) -> String {
    let names = kind_names(kinds);
    format!("{} {names}", if names.starts_with(['i', 'o']) { "an" } else { "a" })
}

impl Prose {
    /// A word stands bare, unless it could be taken for something else.
    pub(crate) fn value(self, value: &Json) -> String {
        let is_word = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_alphabetic())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
                && !["true", "false", "null", "yes", "no", "on", "off", "y", "n"]
                    .contains(&text.to_ascii_lowercase().as_str())
        };
        match value.as_str() {
            Some(text) if is_word(text) => (self.code)(text),
            _ => (self.code)(&value.to_string()),
        }
    }

    pub(crate) fn values<'a>(
        self,
        values: impl IntoIterator<Item = &'a Json>,
        word: &str,
    ) -> String {
        series(values.into_iter().map(|value| self.value(value)).collect(), word)
    }

    pub(crate) fn names(self, names: &[impl AsRef<str>], word: &str) -> String {
        series(names.iter().map(|name| (self.code)(name.as_ref())).collect(), word)
    }

    /// The limits on the value itself, each to follow a subject: "has at most 3 items".
    pub(crate) fn limits(self, node: &Schema) -> Vec<String> {
        let kinds = node.own_kinds();
        let mut limits = Vec::new();
        let listed = !node.choices().is_empty();
        if listed {
            let lead = match node.choices() {
                [_] => "is exactly",
                [_, _] => "is either",
                _ => "is one of",
            };
            limits.push(format!("{lead} {}", self.values(node.choices(), "or")));
        }
        if kinds.has(Type::Integer) {
            limits.extend(range(node));
            let says_more = |factor: &f64| *factor != 1.0 || kinds.has(Type::Number);
            let factor = node.multiple_of.filter(says_more).map(Json::number);
            limits.extend(factor.map(|factor| format!("is a multiple of {factor}")));
        }
        for (ty, least, most, unit) in [
            (Type::String, node.min_length, node.max_length, "character"),
            (Type::Array, node.min_items, node.max_items, "item"),
            (Type::Object, node.min_properties, node.max_properties, "key"),
        ] {
            // Beside a list of values, a length is only there for the cost of rules.
            limits.extend(size(least, most, unit).filter(|_| kinds.has(ty) && !listed));
        }
        if kinds.has(Type::String) {
            let format = node.format.as_deref().filter(|_| node.ty.is_none());
            limits.extend(format.map(|format| format!("has the format {}", (self.code)(format))));
            limits.extend(node.pattern.iter().map(|text| format!("matches {}", (self.code)(text))));
        }
        limits
    }

    /// One sentence for each of the node's `allOf` entries and other junctors.
    pub(crate) fn junctors(self, node: &Schema, subject: &str) -> Vec<String> {
        let mut sentences: Vec<_> = node
            .conditions()
            .filter(|arm| !only_names_types(arm))
            .map(|arm| self.condition(arm, subject))
            .collect();
        let alternatives = node.alternatives();
        if Types::tell_apart(alternatives) && node.ty.is_none() {
            let limited = alternatives.iter().filter(|arm| !only_names_types(arm));
            sentences.extend(limited.map(|arm| {
                format!("as {}, {}", with_article(arm.kinds()), self.clauses(arm, subject, None))
            }));
        } else {
            sentences.extend(self.choice(alternatives, "at least one", subject));
        }
        sentences.extend(self.choice(&node.one_of, "exactly one", subject));
        sentences.extend(node.negated().map(|arm| self.negation(arm, subject)));
        sentences.retain(|sentence| !sentence.is_empty());
        sentences
    }

    /// An entry of `allOf`.
    pub(crate) fn condition(self, arm: &Schema, subject: &str) -> String {
        let Some(variant) = arm.as_variant() else { return self.arm(arm, subject) };
        let test = format!(
            "{} is {}",
            self.child(subject, variant.tag),
            self.values(variant.values, "or")
        );
        match variant.own_fields() {
            Some(fields) => {
                let fields = fields.into_iter().map(|name| self.child(subject, name)).collect();
                format!("{} may be set only where {test}", series(fields, "and"))
            }
            None => {
                let lead = if variant.among { "where" } else { "unless" };
                format!("{lead} {test}: {}", self.arm(variant.fields, subject))
            }
        }
    }

    pub(crate) fn choice(self, arms: &[Schema], how_many: &str, subject: &str) -> Option<String> {
        if let [only] = arms {
            return Some(self.arm(only, subject));
        }
        let none_of = arms.last().and_then(|last| last.not.as_deref()).map(|not| &not.any_of[..]);
        if let Some(some) = none_of.filter(|some| some.len() > 1 && how_many == "exactly one")
            && some
                .iter()
                .map(Schema::document)
                .eq(arms[..arms.len() - 1].iter().map(Schema::document))
        {
            return self.choice(some, "at most one", subject);
        }
        let fields: Option<Vec<_>> = arms.iter().map(sole_field).collect();
        match fields {
            _ if arms.is_empty() => None,
            Some(fields) => {
                let fields = fields.into_iter().map(|name| self.child(subject, name)).collect();
                Some(format!("{how_many} of {} is set", series(fields, "and")))
            }
            None => {
                let arms = arms.iter().map(|arm| format!("({})", self.arm(arm, subject)));
                let arms = arms.collect::<Vec<_>>().join(" or ");
                Some(format!("{how_many} of these holds: {arms}"))
            }
        }
    }

    pub(crate) fn negation(self, arm: &Schema, subject: &str) -> String {
        if arm.has_only(&[]) {
            return format!("{} is null", self.subject(subject));
        }
        if let Some(values) = arm.bare_enum() {
            return format!("{} is not {}", self.subject(subject), self.values(values, "or"));
        }
        let fields: Vec<_> = arm.required.iter().map(|name| self.child(subject, name)).collect();
        match (unset_field(arm), fields.len()) {
            (Some(name), _) => format!("{} is set", self.child(subject, name)),
            (_, 1) if arm.has_only(&["required"]) => format!("{} is not set", fields.concat()),
            _ if arm.has_only(&["required"]) => {
                format!("{} are not set together", series(fields, "and"))
            }
            _ => format!("it is not so that ({})", self.arm(arm, subject)),
        }
    }

    /// All that an arm demands of the value at the path `subject`, which is empty for "it".
    pub(crate) fn arm(self, arm: &Schema, subject: &str) -> String {
        let names_type = arm.kinds() != Types::NOT_NULL && arm.choices().is_empty();
        self.clauses(arm, subject, names_type.then(|| format!("is {}", with_article(arm.kinds()))))
    }

    fn clauses(self, arm: &Schema, subject: &str, first: Option<String>) -> String {
        let own: Vec<_> = first.into_iter().chain(self.limits(arm)).collect();
        let mut clauses = Vec::new();
        if !own.is_empty() {
            clauses.push(format!("{} {}", self.subject(subject), series(own, "and")));
        }
        let (unset, limited): (Vec<_>, Vec<_>) =
            arm.properties.iter().partition(|(_, child)| child.means_unset());
        let unset = unset.into_iter().map(|(name, _)| name).collect();
        for (names, state) in [(arm.required.iter().collect::<Vec<_>>(), "set"), (unset, "not set")]
        {
            let verb = if names.len() == 1 { "is" } else { "are" };
            let names: Vec<_> = names.into_iter().map(|name| self.child(subject, name)).collect();
            if !names.is_empty() {
                clauses.push(format!("{} {verb} {state}", series(names, "and")));
            }
        }
        let limited = limited.into_iter().filter(|(_, child)| !child.has_only(&[]));
        clauses.extend(limited.map(|(name, child)| self.arm(child, &below(subject, name))));
        clauses.extend(arm.items.iter().map(|items| self.arm(items, &format!("{subject}[*]"))));
        clauses.extend(self.junctors(arm, subject));
        if clauses.is_empty() { "anything goes".to_owned() } else { clauses.join("; ") }
    }

    fn subject(self, path: &str) -> String {
        match path {
            "" => "it".to_owned(),
            "[*]" => "each item".to_owned(),
            _ => (self.code)(path),
        }
    }

    fn child(self, subject: &str, name: &str) -> String {
        (self.code)(&below(subject, name))
    }
}

/// Whether an arm says no more than the type of its node shows.
fn only_names_types(arm: &Schema) -> bool {
    let silent = Prose { code: str::to_owned };
    arm.own_kinds() != Types::NOT_NULL
        && arm.required.is_empty()
        && arm.negated().is_none()
        && arm.conditions().next().is_none()
        && (arm.properties.is_empty() && arm.items.is_none())
        && (arm.any_of.is_empty() && arm.one_of.is_empty())
        && silent.limits(arm).is_empty()
}

fn below(subject: &str, name: &str) -> String {
    if subject.is_empty() { name.to_owned() } else { format!("{subject}.{name}") }
}

/// The field of an arm that says only "this field is set".
fn sole_field(arm: &Schema) -> Option<&str> {
    match (arm.required.as_slice(), arm.not.as_deref()) {
        ([name], _) if arm.has_only(&["required"]) => Some(name),
        ([name], Some(not)) if arm.has_only(&["required", "not"]) => {
            unset_field(not).filter(|it| it == name)
        }
        (_, Some(not)) if arm.has_only(&["not"]) => unset_field(not),
        _ => None,
    }
}

/// The field of an arm that says only "this field is absent or null".
fn unset_field(arm: &Schema) -> Option<&str> {
    let (name, child) = arm.properties.first_key_value()?;
    (arm.properties.len() == 1 && child.means_unset() && arm.has_only(&["properties"]))
        .then_some(name)
}

fn range(node: &Schema) -> Option<String> {
    let (least, most) = (node.minimum.map(Json::number), node.maximum.map(Json::number));
    let lower = if node.exclusive_minimum { "more than" } else { "at least" };
    let upper = if node.exclusive_maximum { "less than" } else { "at most" };
    Some(match (least, most) {
        (Some(least), Some(most)) if node.exclusive_minimum || node.exclusive_maximum => {
            format!("is {lower} {least} and {upper} {most}")
        }
        (Some(least), Some(most)) => format!("is from {least} to {most}"),
        (Some(least), None) => format!("is {lower} {least}"),
        (None, most) => format!("is {upper} {}", most?),
    })
}

fn size(least: Option<i64>, most: Option<i64>, unit: &str) -> Option<String> {
    Some(match (least.filter(|least| *least > 0), most) {
        (Some(least), Some(most)) if least == most => {
            format!("has exactly {}", counted(most, unit))
        }
        (Some(least), Some(most)) => format!("has {least} to {}", counted(most, unit)),
        (Some(least), None) => format!("has at least {}", counted(least, unit)),
        (None, most) => format!("has at most {}", counted(most?, unit)),
    })
}
