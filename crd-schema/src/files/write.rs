//! Writes manifests: as JSON, as YAML, and for a Helm chart's `templates/`.

use serde::{Serialize, Serializer};
use serde_saphyr::{DoubleQuoted, LitStr};

use crate::model::{Crd, Document};

/// Helm deletes this text from whatever a template renders.
const HELM_DELETES: &str = "<no value>";

/// Who reads the YAML first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum YamlForm {
    Plain,
    HelmTemplate,
}

impl Crd {
    /// The manifest as indented JSON, ending in a line break.
    pub fn to_json(&self) -> String {
        self.document().to_json()
    }

    /// The manifest as one YAML document that starts with `---`, so that several can be joined.
    pub fn to_yaml(&self) -> String {
        yaml_stream(std::slice::from_ref(self), YamlForm::Plain)
    }

    /// The manifest for a Helm chart's `templates/`: Helm renders it to the same CRD as
    /// [`to_yaml`](Self::to_yaml) gives, even if its text holds `{{`.
    pub fn to_helm_template(&self) -> String {
        yaml_stream(std::slice::from_ref(self), YamlForm::HelmTemplate)
    }
}

pub(crate) fn yaml_stream(crds: &[Crd], form: YamlForm) -> String {
    crds.iter().map(|crd| to_yaml(&crd.document(), form)).collect()
}

fn to_yaml(document: &Document<'_>, form: YamlForm) -> String {
    // Folding would make a one-word edit rewrap a whole description.
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false, min_fold_chars: 0 };
    let yaml = serde_saphyr::to_string_with_options(&Styled(document), options)
        .expect("a document has only text keys and is written to memory");
    let yaml = format!("---\n{yaml}");
    match form {
        YamlForm::Plain => yaml,
        // Helm deletes in one pass, so the outer text survives, in a key as in a value.
        YamlForm::HelmTemplate => {
            yaml.replace(HELM_DELETES, "<no <no value>value>").replace("{{", r#"{{ "{{" }}"#)
        }
    }
}

#[derive(Clone, Copy)]
enum Style {
    /// The writer decides, and quotes whatever a YAML 1.1 or 1.2 reader takes for another type.
    Automatic,
    Block,
    Quoted,
}

fn style(text: &str) -> Style {
    let is_unusual = |c: char| c != '\n' && c != ' ' && (c.is_control() || c.is_whitespace());
    if text.contains(is_unusual) || text.contains('\u{feff}') {
        return Style::Quoted;
    }
    if !text.contains('\n') {
        return Style::Automatic;
    }
    // Tools that trim a document, or re-indent a block, change space at its edges.
    let is_tidy = text.trim() == text && !text.contains(" \n");
    if is_tidy { Style::Block } else { Style::Quoted }
}

struct Styled<'a>(&'a Document<'a>);

impl Serialize for Styled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Document::Text(text) => Text(text, style(text)).serialize(serializer),
            Document::List(items) => serializer.collect_seq(items.iter().map(Styled)),
            Document::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| {
                let style = match style(key) {
                    Style::Block => Style::Quoted,
                    other => other,
                };
                (Text(key, style), Styled(value))
            })),
            scalar => scalar.serialize(serializer),
        }
    }
}

struct Text<'a>(&'a str, Style);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            Style::Automatic => serializer.serialize_str(self.0),
            Style::Block => LitStr(self.0).serialize(serializer),
            Style::Quoted => DoubleQuoted(self.0).serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(text: &str, form: YamlForm) -> String {
        to_yaml(&Document::Map(vec![(text, Document::Text(text))]), form)
    }

    #[test]
    fn quotes_what_a_reader_would_take_for_another_type() {
        for text in ["On", "y", "11724e28", "1_000", "2001-12-14", "1:30"] {
            assert_eq!(entry(text, YamlForm::Plain), format!("---\n\"{text}\": \"{text}\"\n"));
        }
    }

    #[test]
    fn writes_paragraphs_as_a_block() {
        assert_eq!(entry("a\n\nb", YamlForm::Plain), "---\n\"a\\n\\nb\": |-\n  a\n\n  b\n");
    }

    #[test]
    fn hides_template_syntax_from_helm() {
        let escaped = r#""{{ "{{" }} x }} <no <no value>value>""#;
        let yaml = entry("{{ x }} <no value>", YamlForm::HelmTemplate);
        assert_eq!(yaml, format!("---\n{escaped}: {escaped}\n"));
    }
}
