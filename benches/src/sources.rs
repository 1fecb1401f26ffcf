//! The Rust source that is measured: the same types, for each derive in its own words.

use std::fmt::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Derive {
    /// Only `Serialize`, which every variant has: the baseline.
    Neither,
    Ours,
    Schemars,
}

/// A type, with a marker in our words and in schemars'. Each struct takes the next five.
const VALUE_FIELDS: [(&str, &str, &str); 10] = [
    ("String", "min_length = 1, max_length = 63", "length(min = 1, max = 63)"),
    ("Option<String>", "pattern = \"^[a-z]+$\"", "regex(pattern = \"^[a-z]+$\")"),
    ("bool", "", ""),
    ("Option<u32>", "", ""),
    ("std::collections::BTreeMap<String, String>", "", ""),
    ("i32", "minimum = 1, maximum = 100", "range(min = 1, max = 100)"),
    ("Vec<String>", "max_items = 16", "length(max = 16)"),
    ("i64", "", ""),
    ("Option<bool>", "", ""),
    ("String", "", ""),
];

/// Of each kind, values and structs.
const FIELDS: usize = 5;

/// How many structs an API has at each depth. Large public CRDs are 5 to 14 structs deep.
pub const NESTED: &[usize] = &[1, 3, 6, 10, 12, 12, 10, 6];

/// As many structs, side by side.
pub const FLAT: &[usize] = &[60];

/// How many small structs an API uses all over, as real ones do a reference to a Secret.
const REFERENCES: usize = 10;

/// The documented structs of so many APIs, named `Type0` and so on. The structs of one depth share
/// out those of the next, and hold references in the fields that are left.
pub fn structs(derive: Derive, apis: usize, levels: &[usize]) -> String {
    let mut source = "#![allow(dead_code)]\n".to_owned();
    let mut first = 0;
    for api in 0..apis {
        let references =
            (0..REFERENCES).map(|index| format!("Reference{}", api * REFERENCES + index));
        for name in references.clone() {
            let fields = "name: String, key: Option<String>";
            writeln!(source, "{}\npub struct {name} {{ {fields} }}", head(derive)).unwrap();
        }
        let mut references = references.cycle();
        for (depth, &width) in levels.iter().enumerate() {
            let next = first + width;
            let below = next..next + levels.get(depth + 1).unwrap_or(&0);
            for index in first..next {
                let own = below.clone().skip(index - first).step_by(width);
                let held = own.map(|index| format!("Type{index}")).chain(&mut references);
                source += &one_struct(derive, index, held);
            }
            first = next;
        }
    }
    source
}

fn head(derive: Derive) -> String {
    let derive = match derive {
        Derive::Neither => "",
        Derive::Ours => ", crd_schema::CustomResourceSchema",
        Derive::Schemars => ", schemars::JsonSchema",
    };
    format!("#[derive(serde::Serialize{derive})]\n#[serde(rename_all = \"camelCase\")]")
}

fn one_struct(derive: Derive, index: usize, held: impl Iterator<Item = String>) -> String {
    let values = VALUE_FIELDS.iter().cycle().skip(index * FIELDS).take(FIELDS);
    let values = values.map(|(ty, ours, schemars)| match derive {
        Derive::Ours if !ours.is_empty() => (format!("#[crd({ours})]"), ty.to_string()),
        Derive::Schemars if !ours.is_empty() => {
            (format!("#[schemars({schemars})]"), ty.to_string())
        }
        _ => (String::new(), ty.to_string()),
    });
    let optional = "#[serde(default, skip_serializing_if = \"Option::is_none\")]";
    let structs = held.take(FIELDS).map(|name| (optional.to_owned(), format!("Option<{name}>")));

    let mut source =
        format!("/// The type number {index}.\n{}\npub struct Type{index} {{\n", head(derive));
    for (position, (attribute, ty)) in values.chain(structs).enumerate() {
        let docs = format!("/// Field {position} of type {index}.\n/// It has a second line.");
        writeln!(source, "{docs}\n{attribute} field_{position}: {ty},").unwrap();
    }
    source + "}\n"
}

pub const IDLE_MAIN: &str = "pub fn main() {}";

/// A resource that has a field of each of the first `count` types, with a rule on it.
pub fn resource(count: usize) -> String {
    let field = |index| {
        let rule = format!("!has(self.field5) || self.field5.name != '{index}'");
        format!("#[crd(rule = {rule:?})] field{index}: Option<Type{index}>,\n")
    };
    let fields: String = (0..count).map(field).collect();
    format!(
        "#[derive(crd_schema::CustomResourceSchema)]\n\
         #[crd(group = \"example.com\", version = \"v1\")]\npub struct WholeSpec {{\n{fields}}}\n"
    )
}

pub const GENERATING_MAIN: &str = "pub fn main() { for _ in 0..5 { \
    print!(\"{}\", crd_schema::crd_for::<WholeSpec>().unwrap().to_yaml()) } }";

pub const SMALLEST_OF_OURS: &str = r#"
#[derive(crd_schema::CustomResourceSchema, serde::Serialize, serde::Deserialize)]
#[crd(group = "example.com", version = "v1")]
struct ScalerSpec { replicas: i32 }

pub fn main() {
    print!("{}", crd_schema::Bundle::new().resource::<ScalerSpec>().to_yaml().unwrap());
}
"#;

pub const SMALLEST_OF_KUBE: &str = r#"
#[derive(kube::CustomResource, schemars::JsonSchema, serde::Serialize, serde::Deserialize, Clone, Debug)]
#[kube(group = "example.com", version = "v1", kind = "Scaler")]
struct ScalerSpec { replicas: i32 }

pub fn main() {
    print!("{}", serde_saphyr::to_string(&<Scaler as kube::CustomResourceExt>::crd()).unwrap());
}
"#;

pub const KUBE_DEPENDENCIES: &str = r#"
kube = { version = "5", default-features = false, features = ["derive"] }
k8s-openapi = { version = "0.29", features = ["latest"] }
schemars = "1"
serde_json = "1"
serde-saphyr = { version = "3", default-features = false, features = ["serialize"] }
"#;
