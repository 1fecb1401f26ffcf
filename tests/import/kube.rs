// Imported by `crd-schema import`, which overwrites this file as long as it has this line.

use crd_schema::{Bundle, Release};

/// The CRDs of these types.
pub fn bundle() -> Bundle {
    Bundle::new()
        .resource::<v1::DepotSpec>()
        .resource::<v1::ImportNoteFields>()
        .resource::<v1::OtherNoteSpec>()
        .resource::<v1::OptionSpec>()
        .resource::<v1::RunnerSpec>()
        .resource::<v1::SharedRunnerSpec>()
        .resource::<v1beta1::DepotSpec>()
        .resource::<r#type::ImportNoteFields>()
        .kubernetes(Release::v1(31))
}

#[allow(rustdoc::bare_urls, clippy::approx_constant)]
pub mod v1 {
    use std::collections::BTreeMap;

    use crd_schema::CustomResourceSchema;
    use k8s_openapi::api::core::v1 as corev1;
    use k8s_openapi::apimachinery::pkg::apis::meta::v1 as metav1;
    use k8s_openapi::apimachinery::pkg::util::intstr;
    use kube::CustomResource;
    use serde::{Deserialize, Serialize};

    /// What the depot should be.
    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1", kind = "Depot")]
    #[kube(plural = "depots", singular = "onedepot", shortname = "dp")]
    #[kube(category = "all", status = "DepotStatus")]
    #[kube(scale(
        spec_replicas_path = ".spec.replicas",
        status_replicas_path = ".status.replicas"
    ))]
    #[kube(derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim, list_kind = "Depots")]
    #[crd(label("team", "storage"))]
    #[crd(annotation("example.com/owner", "ops"))]
    #[crd(print_column(
        name = "Protocol",
        json_path = ".spec.protocol",
        type = "string",
        priority = 1,
        description = "How it is reached."
    ))]
    #[crd(print_column(
        name = "Gone",
        json_path = ".status.gone",
        type = "integer",
        format = "int32"
    ))]
    #[crd(selectable_field = ".spec.protocol")]
    #[crd(resource(description = "A place to keep things."))]
    #[crd(resource(at("status", default = serde_json::json!({"replicas": 0}))))]
    #[crd(resource(name(max_length = 40)))]
    #[crd(resource(rule = "self.metadata.name != 'default'"))]
    #[crd(rule(
        expr = "!has(self.weight) || self.replicas != 7",
        message = "seven have no weight",
        message_expression = "'not ' + self.name",
        reason = "FieldValueForbidden",
        field_path = ".weight"
    ))]
    pub struct DepotSpec {
        #[crd(min_length = 1, max_length = 63, pattern = r"^[a-z]\w*$")]
        #[crd(title = "Name", example = "main")]
        pub name: String,
        #[crd(required, nullable)]
        pub nothing: Option<String>,
        #[crd(required, minimum = 0, default = 1)]
        pub replicas: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(keywords = r#"{"anyOf":[{"format":"ipv4"},{"pattern":"^host-"}]}"#)]
        pub address: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub anything: Option<serde_json::Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bytes: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub contact: Option<DepotContact>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub disk: Option<DepotDisk>,
        #[crd(default = true)]
        pub enabled: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub filter: Option<DepotFilter>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub gaps: Option<Vec<Option<i64>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(allow_dangerous_types, max_properties = 4, map_type = "atomic")]
        pub labels: Option<BTreeMap<String, Vec<f64>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(rule(expr = "self >= 2", message = "too small"))]
        #[crd(default = 5_000_000_000)]
        pub large: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub marker: Option<DepotMarker>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub r#match: Option<DepotMatch>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(minimum = -40, maximum = 40, enum_values = [-40, 0, 40])]
        pub offset: Option<i8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub partly: Option<DepotPartly>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(exclusive_maximum = 101, multiple_of = 5)]
        pub percent: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(minimum = 1)]
        pub port: Option<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(rule = "self == oldSelf", default = DepotProtocol::Tcp)]
        pub protocol: Option<DepotProtocol>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub settings: Option<BTreeMap<String, serde_json::Value>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_items = 4, list_map_key = "name", list_map_key = "side")]
        pub shelves: Option<Vec<DepotShelf>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(format = "date-time", external_docs = "https://example.com/time")]
        pub since: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub source: Option<DepotSource>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(default = serde_json::json!({"name": "spare"}))]
        #[crd(at("name", description = "Any name."))]
        pub spare: Option<DepotShelf>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(allow_dangerous_types, minimum = -10, maximum = 10, multiple_of = 2)]
        pub step: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_items = 8)]
        #[crd(items(max_length = 9, description = "A word."))]
        #[crd(list_type = "set", default = serde_json::json!(["a"]))]
        pub tags: Option<Vec<String>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_length = 15)]
        pub target: Option<intstr::IntOrString>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(embedded_resource)]
        pub template: Option<BTreeMap<String, serde_json::Value>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(allow_dangerous_types, minimum = 0, maximum = 2.5)]
        pub weight: Option<f64>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(at_least_one_of(mail, phone))]
    pub struct DepotContact {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub mail: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub phone: Option<String>,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct DepotDisk {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub size: Option<i32>,
        #[serde(flatten)]
        pub kind: DiskKind,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(tag = "kind")]
    #[crd(at("kind", description = "Where it is."))]
    pub enum DiskKind {
        Local {
            path: String,
        },
        Cloud {
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<String>,
        },
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(tag = "type")]
    #[crd(rule(
        expr = "self.type == 'Delay' ? has(self.delay) : !has(self.delay)",
        message = "only Delay has delay"
    ))]
    #[crd(rule = "!(has(self.mirrorTo) && self.type != 'Mirror')")]
    pub enum DepotFilter {
        Delay {
            delay: i32,
        },
        #[serde(rename_all = "camelCase")]
        Mirror {
            #[serde(skip_serializing_if = "Option::is_none")]
            mirror_to: Option<String>,
        },
        Drop,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct DepotMarker {}

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(rename_all = "camelCase")]
    pub struct DepotMatch {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ignore_case: Option<bool>,
        #[serde(flatten)]
        pub choice: Option<MatchChoice>,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(rename_all = "lowercase")]
    pub enum MatchChoice {
        Exact(String),
        Prefix(String),
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct DepotPartly {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub known: Option<bool>,
        #[serde(flatten)]
        pub other: BTreeMap<String, serde_json::Value>,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(rename_all = "UPPERCASE")]
    pub enum DepotProtocol {
        Tcp,
        Udp,
    }

    /// One row of boxes.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct DepotShelf {
        /// Unique on its side.
        pub name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(default = ShelfSide::Left)]
        pub side: Option<ShelfSide>,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(rename_all = "kebab-case")]
    pub enum ShelfSide {
        Left,
        FarRight,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[serde(rename_all = "lowercase")]
    #[allow(clippy::large_enum_variant)]
    pub enum DepotSource {
        Git(SourceGit),
        /// An address.
        #[crd(max_length = 99)]
        Url(String),
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct SourceGit {
        pub repo: String,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct DepotStatus {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub replicas: Option<i32>,
    }

    /// Has no spec, and no status for its subresource.
    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1", kind = "Note")]
    #[kube(plural = "notes", namespaced, no_spec, root = "ImportNote")]
    #[kube(derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim, status_subresource)]
    pub struct ImportNoteFields {
        pub text: String,
    }

    #[derive(CustomResource)]
    #[kube(group = "other.example.com", version = "v1", kind = "Note")]
    #[kube(plural = "notes", namespaced, status = "OtherNoteStatus")]
    #[kube(root = "OtherNote", derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim)]
    pub struct OtherNoteSpec(pub BTreeMap<String, String>);

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct OtherNoteStatus(pub serde_json::Value);

    /// Ends a comment: */ and /* and "#. See \<name>, \[Foo] and \[the
    /// guide](https://example.com/a).
    /// ```text
    /// panic!("a doctest");
    /// ```
    /// For example:
    ///
    /// ```text
    /// compile_error!("indented");
    ///   deeper
    /// ```
    ///
    /// * a list item that is long enough to be wrapped, so that its second line is a lazy
    ///   continuation of it
    /// 1. nested > a quote TODO: dropped by the derive --- +optional
    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1", kind = "Option")]
    #[kube(plural = "options", namespaced, root = "OptionResource")]
    #[kube(derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim)]
    pub struct OptionSpec {
        #[serde(rename = "$ref", skip_serializing_if = "Option::is_none")]
        pub r#ref: Option<String>,
        #[serde(rename = "1st", skip_serializing_if = "Option::is_none")]
        pub field_1st: Option<Option1st>,
        #[serde(rename = "Self", skip_serializing_if = "Option::is_none")]
        pub self_2: Option<OptionSelf>,
        #[serde(rename = "aNameThatIsLongerThanAnyoneWouldTypeAndThatGoesOnAndOnForAWhile")]
        #[serde(skip_serializing_if = "Option::is_none")]
        pub a_name_that_is_longer_than_anyone_would_type_and_that_go:
            Option<Vec<ANameThatIsLongerThanAnyoneWouldTypeAndThatGoesOnAndOnFo>>,
        #[serde(rename = "anyKeys", skip_serializing_if = "Option::is_none")]
        #[crd(keywords = r#"{"type":"object","additionalProperties":true}"#)]
        pub any_keys: Option<serde_json::Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(allow_dangerous_types)]
        #[crd(keywords = r#"{"minimum":0,"maximum":9,"multipleOf":0.5}"#)]
        pub cents: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(keywords = r#"{"minLength":3,"maxLength":2}"#)]
        pub contradiction: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(
            default = "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
        )]
        pub exactly: Option<String>,
        #[serde(rename = "foo-bar", skip_serializing_if = "Option::is_none")]
        pub foo_bar_2: Option<String>,
        #[serde(rename = "fooBar", skip_serializing_if = "Option::is_none")]
        pub foo_bar_3: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub foo_bar: Option<String>,
        #[serde(rename = "größe", skip_serializing_if = "Option::is_none")]
        #[crd(default = "\\d \"#\n")]
        pub gr_e: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(nullable, keywords = r#"{"enum":["-1","1"]}"#)]
        pub level: Option<OptionLevel>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub mode: Option<OptionMode>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(default = OptionOperator::Empty)]
        pub operator: Option<OptionOperator>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub other: Option<OptionOther>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(allow_dangerous_types, default = 3.14159)]
        pub pi: Option<f64>,
        #[serde(rename = "podIPs", skip_serializing_if = "Option::is_none")]
        pub pod_ips: Option<Vec<String>>,
        /// Tab and and and .
        #[serde(rename = "self", skip_serializing_if = "Option::is_none")]
        #[crd(description = "Tab\tand \u{202e} and \0 and \u{200b}.")]
        pub self_: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub told: Option<OptionTold>,
        /// `+kubebuilder:validation:Required`
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(description = "+kubebuilder:validation:Required")]
        pub r#type: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(at("word", description = ""))]
        pub untold: Option<OptionTold>,
        #[serde(rename = "世", skip_serializing_if = "Option::is_none")]
        pub field: Option<String>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct Option1st {
        #[serde(rename = "", skip_serializing_if = "Option::is_none")]
        pub empty: Option<String>,
        /// ```text
        /// unclosed
        /// ```
        #[serde(rename = "a.b/c", skip_serializing_if = "Option::is_none")]
        pub a_b_c: Option<String>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct OptionSelf {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub r#gen: Option<bool>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct ANameThatIsLongerThanAnyoneWouldTypeAndThatGoesOnAndOnFo {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub a: Option<String>,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, CustomResourceSchema)]
    pub enum OptionLevel {
        #[serde(rename = "-1")]
        Minus1,
        #[serde(rename = "1")]
        Value1,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, CustomResourceSchema)]
    #[allow(clippy::upper_case_acronyms)]
    pub enum OptionMode {
        ModeA,
        ModeB,
        ModeC,
        #[serde(rename = "A-B-C")]
        ABC,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, CustomResourceSchema)]
    pub enum OptionOperator {
        #[serde(rename = "")]
        Empty,
        #[serde(rename = "=")]
        Equal,
        #[serde(rename = "!=")]
        NotEqual,
        #[serde(rename = "=~")]
        EqualMatch,
        #[serde(rename = "*")]
        Star,
        #[serde(rename = "1.0")]
        Value1_0,
        #[serde(rename = "1.1")]
        Value1_1,
        #[serde(rename = "self")]
        ValueSelf2,
        #[serde(rename = "Self")]
        ValueSelf,
        #[serde(rename = "none")]
        None3,
        None,
        #[serde(rename = "NONE")]
        None2,
        #[serde(rename = "é")]
        Value,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct OptionOther {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub other: Option<String>,
        #[serde(flatten)]
        pub other_2: BTreeMap<String, serde_json::Value>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct OptionTold {
        /// Only here.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub word: Option<String>,
    }

    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1", kind = "Runner")]
    #[kube(plural = "runners", namespaced, status = "RunnerStatus")]
    #[kube(derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim)]
    pub struct RunnerSpec {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_desc_len = 0)]
        pub resources: Option<corev1::ResourceRequirements>,
        /// Which pods.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(at("matchExpressions[*].key", max_length = 63))]
        #[crd(at("matchLabels", max_properties = 9))]
        pub selector: Option<metav1::LabelSelector>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_desc_len = 0)]
        #[crd(at("name", optional, default = ""))]
        pub token: Option<corev1::SecretKeySelector>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(items(max_desc_len = 0))]
        pub tolerations: Option<Vec<corev1::Toleration>>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct RunnerStatus {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(items(max_desc_len = 0))]
        #[crd(list_type = "atomic")]
        pub conditions: Option<Vec<metav1::Condition>>,
    }

    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1", kind = "SharedRunner")]
    #[kube(plural = "sharedrunners", status = "SharedRunnerStatus")]
    #[kube(derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim)]
    pub struct SharedRunnerSpec(pub RunnerSpec);

    pub type SharedRunnerStatus = RunnerStatus;
}

#[allow(rustdoc::bare_urls, clippy::approx_constant)]
pub mod v1beta1 {
    use crd_schema::CustomResourceSchema;
    use kube::CustomResource;
    use serde::{Deserialize, Serialize};

    use super::v1;

    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "v1beta1", kind = "Depot")]
    #[kube(plural = "depots", singular = "onedepot", shortname = "dp")]
    #[kube(category = "all", storage = false, deprecated = "use v1")]
    #[kube(status = "DepotStatus", derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim, optional_spec, list_kind = "Depots")]
    pub struct DepotSpec {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(max_items = 4, list_map_key = "name", list_map_key = "side")]
        pub shelves: Option<Vec<v1::DepotShelf>>,
    }

    pub type DepotStatus = v1::DepotStatus;
}

#[allow(rustdoc::bare_urls, clippy::approx_constant)]
pub mod r#type {
    use crd_schema::CustomResourceSchema;
    use kube::CustomResource;
    use serde::{Deserialize, Serialize};

    #[derive(CustomResource)]
    #[kube(group = "import.example.com", version = "type", kind = "Note")]
    #[kube(plural = "notes", namespaced, storage = false, served = false, no_spec)]
    #[kube(root = "ImportNote", derive = "PartialEq", schema = "disabled")]
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    #[crd(verbatim)]
    pub struct ImportNoteFields {
        #[serde(rename = "status", skip_serializing_if = "Option::is_none")]
        pub own_status: Option<ImportNoteStatus>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub text: Option<String>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, CustomResourceSchema)]
    pub struct ImportNoteStatus {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub read: Option<bool>,
    }
}
