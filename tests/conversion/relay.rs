//! One API in two versions that differ in every form. The tests, the fuzzer and a benchmark share it.

#![allow(dead_code, reason = "each user takes a part")]

use std::collections::{BTreeMap, BTreeSet};

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema};
use serde::{Deserialize, Serialize};

pub mod old {
    use super::*;

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Spec {
        #[crd(min_length = 1)]
        pub host: String,
        #[crd(default = 1)]
        pub size: u16,
        /// Only this version has it.
        pub debug: Option<bool>,
        #[crd(allow_dangerous_types, minimum = 0, maximum = 1)]
        pub ratio: Option<f32>,
        #[crd(pattern = "^[a-z]+:[0-9]{1,4}$")]
        pub bind: Option<String>,
        #[serde(default)]
        #[crd(list_map_key = "name")]
        pub backends: Vec<Backend>,
        #[serde(default)]
        pub routes: Vec<String>,
        #[serde(default)]
        pub limits: BTreeMap<String, u32>,
        #[serde(default)]
        pub zones: BTreeSet<String>,
        pub source: Option<Source>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Backend {
        pub name: String,
        pub port: u16,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Source {
        Git { url: String },
        Image(String),
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Status {
        pub running: u16,
        pub note: Option<String>,
    }
}

pub mod new {
    use super::*;

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(rule = "!has(self.banner) || self.retries > 0")]
    pub struct Spec {
        #[crd(min_length = 1)]
        pub address: String,
        #[crd(default = 1)]
        pub replicas: u16,
        #[crd(default = 3)]
        pub retries: u8,
        #[crd(max_length = 300_000)]
        pub banner: Option<String>,
        #[crd(allow_dangerous_types, minimum = 0, maximum = 1)]
        pub load: Option<f64>,
        pub bind: Option<Bind>,
        #[serde(default)]
        #[crd(list_map_key = "name")]
        pub backends: Vec<Backend>,
        #[serde(default)]
        pub routes: Vec<Route>,
        #[serde(default)]
        pub limits: BTreeMap<String, Limit>,
        #[serde(default)]
        pub regions: BTreeSet<String>,
        #[serde(default)]
        pub tags: BTreeSet<String>,
        pub source: Option<Source>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Bind {
        #[crd(pattern = "^[a-z]+$")]
        pub ip: String,
        #[crd(maximum = 9999)]
        pub port: u16,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Backend {
        pub name: String,
        pub port: u16,
        pub weight: Option<u8>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Route {
        pub path: String,
        pub rewrite: Option<String>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Limit {
        pub value: u32,
        pub unit: Option<String>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(tag = "type")]
    pub enum Source {
        Git { url: String, branch: Option<String> },
        Image { name: String },
        Bucket { name: String },
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Status {
        pub replicas: u16,
        pub note: Option<String>,
        pub observed: Option<i64>,
        #[serde(default)]
        #[crd(list_map_key = "type")]
        pub checks: Vec<Check>,
    }

    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    pub struct Check {
        pub r#type: String,
        pub passed: bool,
    }
}

impl TryFrom<old::Spec> for new::Spec {
    type Error = String;

    fn try_from(old: old::Spec) -> Result<Self, String> {
        let bind = |text: String| {
            let parts = text.split_once(':').and_then(|(ip, port)| Some((ip, port.parse().ok()?)));
            let (ip, port) = parts.ok_or(format!("`{text}` is not `ip:port`"))?;
            Ok::<_, String>(new::Bind { ip: ip.to_owned(), port })
        };
        let backend = |old::Backend { name, port }| new::Backend { name, port, weight: None };
        let limit = |(key, value)| (key, new::Limit { value, unit: None });
        Ok(Self {
            address: old.host,
            replicas: old.size,
            retries: 3,
            banner: None,
            load: old.ratio.and_then(|ratio| ratio.to_string().parse().ok()),
            bind: old.bind.map(bind).transpose()?,
            backends: old.backends.into_iter().map(backend).collect(),
            routes: old.routes.into_iter().map(|path| new::Route { path, rewrite: None }).collect(),
            limits: old.limits.into_iter().map(limit).collect(),
            regions: old.zones,
            tags: BTreeSet::new(),
            source: old.source.map(|source| match source {
                old::Source::Git { url } => new::Source::Git { url, branch: None },
                old::Source::Image(name) => new::Source::Image { name },
            }),
        })
    }
}

impl From<new::Spec> for old::Spec {
    fn from(new: new::Spec) -> Self {
        let backend = |new::Backend { name, port, .. }| old::Backend { name, port };
        Self {
            host: new.address,
            size: new.replicas,
            debug: None,
            ratio: new.load.map(|load| load as f32),
            bind: new.bind.map(|bind| format!("{}:{}", bind.ip, bind.port)),
            backends: new.backends.into_iter().map(backend).collect(),
            routes: new.routes.into_iter().map(|route| route.path).collect(),
            limits: new.limits.into_iter().map(|(key, limit)| (key, limit.value)).collect(),
            zones: new.regions,
            source: new.source.and_then(|source| match source {
                new::Source::Git { url, .. } => Some(old::Source::Git { url }),
                new::Source::Image { name } => Some(old::Source::Image(name)),
                new::Source::Bucket { .. } => None,
            }),
        }
    }
}

impl From<old::Status> for new::Status {
    fn from(old: old::Status) -> Self {
        Self { replicas: old.running, note: old.note, observed: None, checks: vec![] }
    }
}

impl From<new::Status> for old::Status {
    fn from(new: new::Status) -> Self {
        Self { running: new.replicas, note: new.note }
    }
}

/// A function that gives the bundle of `Relay` in a group, with these keys on `v1alpha1` and on `v1`.
macro_rules! relay {
    ($name:ident, $group:literal, [$($old:tt)*], [$($new:tt)*]) => {
        pub fn $name() -> Bundle {
            #[derive(CustomResourceSchema, Serialize, Deserialize)]
            #[crd(group = $group, version = "v1alpha1", kind = "Relay", status = old::Status, $($old)*)]
            struct Old(old::Spec);

            #[derive(CustomResourceSchema, Serialize, Deserialize)]
            #[crd(group = $group, version = "v1", kind = "Relay", status = new::Status, $($new)*)]
            struct New(new::Spec);

            impl TryFrom<Old> for New {
                type Error = String;

                fn try_from(old: Old) -> Result<Self, String> {
                    old.0.try_into().map(Self)
                }
            }

            impl From<New> for Old {
                fn from(new: New) -> Self {
                    Self(new.0.into())
                }
            }

            Bundle::new()
                .resource::<Old>()
                .resource::<New>()
                .convert::<Old, New>()
                .convert::<old::Status, new::Status>()
                .conversion(ConversionWebhook::service("operators", "relay"))
        }
    };
}

relay!(
    storing_new,
    "new.example.com",
    [scale(spec_path = ".spec.size", status_path = ".status.running")],
    [scale(spec_path = ".spec.replicas", status_path = ".status.replicas"), storage]
);
relay!(
    storing_old,
    "old.example.com",
    [scale(spec_path = ".spec.size", status_path = ".status.running"), storage],
    [scale(spec_path = ".spec.replicas", status_path = ".status.replicas")]
);
relay!(with_no_spec, "root.example.com", [root], [root, storage]);

/// The webhook that one would write first: serde and `From`. `None` is a failure.
pub fn plain_review(body: &[u8]) -> Option<Vec<u8>> {
    use serde_json::{Value, from_value, json, to_value};

    fn convert<A: serde::de::DeserializeOwned, B: Serialize + TryFrom<A>>(
        part: &mut Value,
    ) -> Option<()> {
        if !part.is_null() {
            *part = to_value(B::try_from(from_value(part.take()).ok()?).ok()?).ok()?;
        }
        Some(())
    }
    let mut review: Value = serde_json::from_slice(body).ok()?;
    let mut request = review["request"].take();
    let wanted = request["desiredAPIVersion"].take();
    for object in request["objects"].as_array_mut()? {
        if wanted.as_str()?.ends_with("/v1") {
            convert::<old::Spec, new::Spec>(&mut object["spec"])?;
            convert::<old::Status, new::Status>(&mut object["status"])?;
        } else {
            convert::<new::Spec, old::Spec>(&mut object["spec"])?;
            convert::<new::Status, old::Status>(&mut object["status"])?;
        }
        object["apiVersion"] = wanted.clone();
        object.as_object_mut()?.retain(|_, value| !value.is_null());
    }
    review["response"] = json!({"uid": request["uid"], "result": {"status": "Success"}});
    review["response"]["convertedObjects"] = request["objects"].take();
    serde_json::to_vec(&review).ok()
}
