//! Compares where each side says that a fault lies.

use crd_schema::Diagnostic;

/// Which of the fields that the server names we have to name too.
#[derive(Clone, Copy)]
pub enum Places {
    /// For an object.
    All,
    /// For a CRD, where the server also lists what follows from a fault: a bad `group` makes
    /// `metadata.name` wrong too.
    One,
    /// For a CRD with several faults, since each side may stop at another one.
    None,
}

impl Places {
    /// `None` if there is nothing to compare.
    pub fn agree(self, ours: &[Place], server: &[Place]) -> Option<bool> {
        if server.iter().all(|place| place.steps.is_empty()) || ours.is_empty() {
            return None;
        }
        let is_named = |theirs: &Place| ours.iter().any(|place| place.stands_for(theirs));
        match self {
            Self::All => Some(server.iter().all(|place| place.steps.is_empty() || is_named(place))),
            Self::One => Some(server.iter().any(is_named)),
            Self::None => None,
        }
    }
}

/// A path, in one spelling for both sides. The server does not quote keys, so a key with a dot is
/// two steps.
#[derive(Debug, PartialEq)]
pub struct Place {
    steps: Vec<String>,
    /// Whether the finding is about a whole, of which the server may name a part.
    covers_parts: bool,
}

/// Our codes that name a list or a union, where the server names an item's field or one arm's.
const ABOUT_A_WHOLE: [&str; 3] = ["invalid-list-key", "invalid-list-type", "no-alternative-fits"];

/// The server validates its internal form of a CRD, which has other names than a manifest.
const INTERNAL_NAMES: [(&str, &str); 4] = [
    ("JSONPath", "jsonPath"),
    ("conversion.webhookClientConfig", "conversion.webhook.clientConfig"),
    ("conversion.conversionReviewVersions", "conversion.webhook.conversionReviewVersions"),
    ("metadata.annotations[api-approved.kubernetes.io]", "spec.group"),
];

/// That form holds these once, beside `versions`, if every version has the same.
const SHARED_BY_VERSIONS: [&str; 3] =
    ["additionalPrinterColumns", "selectableFields", "subresources"];

impl Place {
    /// `None` if no one place is at fault.
    pub fn ours(finding: &Diagnostic) -> Option<Self> {
        let (code, path) = (finding.code(), finding.path());
        Some(match code {
            // The server reads another `apiVersion` with other keys, and blames those.
            "not-a-crd" => Self::new("", true),
            // Many rules share a budget, and the server blames them in its own order.
            "schema-cost" | "rule-evaluation-too-costly" => return None,
            "missing-key" if path.ends_with(".schema") => Self::new("", false),
            "forbidden-key" => Self::new(&path, path == "spec.conversion.webhook"),
            _ => Self::new(&path, ABOUT_A_WHOLE.contains(&code)),
        })
    }

    /// `None` for no field, and for a key that the two sides escape differently.
    pub fn of_server(path: &str) -> Option<Self> {
        let is_plain = |letter: char| letter.is_ascii_graphic() && !matches!(letter, '"' | '\\');
        if path == "<nil>" || !path.chars().all(is_plain) {
            return None;
        }
        let path = match path.split_once(".openAPIV3Schema") {
            Some((_, keywords)) => described_field(keywords),
            None => INTERNAL_NAMES
                .iter()
                .fold(path.to_owned(), |path, (from, to)| path.replace(from, to)),
        };
        Some(Self::new(&path, false))
    }

    /// Before 1.33, the paths of a status write's keyword faults start inside the status.
    pub fn start_at_the_root(&mut self) {
        if !matches!(self.steps.first().map(String::as_str), Some("spec" | "status" | "metadata")) {
            self.steps.insert(0, "status".to_owned());
        }
    }

    fn new(path: &str, covers_parts: bool) -> Self {
        let steps = path.split(['.', '[', ']', '"']).filter(|step| !step.is_empty());
        let mut steps: Vec<_> = steps.map(str::to_owned).collect();
        if steps.len() > 3 && steps[1] == "versions" && SHARED_BY_VERSIONS.contains(&&*steps[3]) {
            steps.drain(1..3);
        }
        // The server does not say which owner.
        if let Some(at) = steps.iter().position(|step| step == "ownerReferences")
            && steps.get(at + 1).is_some_and(|step| step.parse::<usize>().is_ok())
        {
            steps.remove(at + 1);
        }
        // It blames a service's name for a missing namespace, and the other way round.
        if let [.., holder, key] = &steps[..]
            && steps[1] == "conversion"
            && holder == "service"
            && key.starts_with("name")
        {
            steps.pop();
            steps.push("name or namespace".to_owned());
        }
        Self { steps, covers_parts }
    }

    /// We may be more exact than the server, as when we name one label and it names `labels`.
    fn stands_for(&self, theirs: &Self) -> bool {
        self.steps == theirs.steps
            || (!theirs.steps.is_empty() && self.steps.starts_with(&theirs.steps))
            || (self.covers_parts && theirs.steps.starts_with(&self.steps))
    }
}

/// Within a schema the server names keywords, and we name the field that they describe:
/// `.properties[a].items.anyOf[0].type` is `a[*]`.
fn described_field(mut keywords: &str) -> String {
    let mut field = String::new();
    while let Some(rest) = keywords.strip_prefix('.') {
        let (keyword, rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        let (key, after_key) = match (rest.strip_prefix('['), rest.strip_prefix('.')) {
            (Some(rest), _) => rest.split_once(']').unwrap_or((rest, "")),
            (_, Some(rest)) => rest.split_at(rest.find('.').unwrap_or(rest.len())),
            _ => break,
        };
        (field, keywords) = match keyword {
            "properties" => (format!("{field}.{key}"), after_key),
            "items" | "additionalProperties" => (field + "[*]", rest),
            "allOf" | "anyOf" | "oneOf" => (field, after_key),
            "not" => (field, rest),
            _ => break,
        };
    }
    field
}

#[test]
fn another_place_is_a_disagreement() {
    let agree = |places: Places, ours: &str, server: &[&str]| {
        let server: Vec<_> = server.iter().filter_map(|path| Place::of_server(path)).collect();
        places.agree(&[Place::new(ours, false)], &server)
    };
    let keyword = "spec.validation.openAPIV3Schema.properties[a].items.anyOf[0].properties[b].type";
    assert_eq!(agree(Places::One, "a[*].b", &["metadata.name", keyword]), Some(true));
    for wrong in ["", "a", "a[*].c", "b"] {
        assert_eq!(agree(Places::One, wrong, &[keyword]), Some(false), "{wrong}");
    }
    assert_eq!(agree(Places::All, "spec.a[0]", &["spec.a[0]", "<nil>"]), Some(true));
    assert_eq!(agree(Places::All, "spec.a[0]", &["spec.a[0]", "spec.a[1]"]), Some(false));
    assert_eq!(agree(Places::All, "spec.a[0]", &["<nil>"]), None);
}
