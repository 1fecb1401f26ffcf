//! Requests to the server, over connections that stay open.

use serde::Serialize;
use serde_json::{Value, json};

use crate::Cluster;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const JSON: &str = "application/json";

/// The server's answer.
#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// `Null` if the answer is not JSON.
    pub body: Value,
    pub warnings: Vec<String>,
}

impl Reply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Why the server refused.
    pub fn message(&self) -> &str {
        self.body["message"].as_str().unwrap_or_default()
    }

    /// The stored object. Panics if the server refused or warned.
    #[track_caller]
    pub fn accepted(self) -> Value {
        assert!(self.is_ok(), "refused with {}: {}", self.status, self.message());
        assert!(self.warnings.is_empty(), "accepted with warnings: {:?}", self.warnings);
        self.body
    }

    /// Panics unless the server refused with a message that holds `part`.
    #[track_caller]
    pub fn refused_with(self, part: &str) {
        assert!(!self.is_ok(), "accepted: {}", self.body);
        assert!(self.message().contains(part), "no {part:?} in: {}", self.message());
    }
}

impl Cluster {
    pub(crate) fn try_send(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Content-Type", content_type)
            .body(body)?;
        let mut response = self.agent.run(request)?;
        let warnings = response.headers().get_all("Warning").iter();
        let warnings =
            warnings.map(|text| String::from_utf8_lossy(text.as_bytes()).into()).collect();
        let bytes = response.body_mut().with_config().limit(1 << 28).read_to_vec()?;
        let body = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Reply { status: response.status().as_u16(), body, warnings })
    }

    /// Sends any request. `path` includes the query.
    pub fn send(&self, method: &str, path: &str, content_type: &str, body: &str) -> Reply {
        self.try_send(method, path, content_type, body).expect("an answer from the API server")
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, JSON, "")
    }

    /// The verdict on a CRD, with strict field validation, storing nothing.
    pub fn dry_run_crd(&self, crd: &impl Serialize) -> Reply {
        self.try_dry_run_crd(crd).expect("an answer from the API server")
    }

    /// `None` if the server hangs up, as it does when its own checks panic.
    pub fn try_dry_run_crd(&self, crd: &impl Serialize) -> Option<Reply> {
        let path = format!("{CRDS}?dryRun=All&fieldValidation=Strict");
        self.try_send("POST", &path, JSON, &text(crd)).ok()
    }

    /// A CRD as the server holds it.
    pub fn crd(&self, name: &str) -> Reply {
        self.get(&format!("{CRDS}/{name}"))
    }

    pub fn delete_crd(&self, name: &str) -> Reply {
        self.send("DELETE", &format!("{CRDS}/{name}"), JSON, "")
    }

    /// Creates a CRD, which must give no warning, and gives its first served version.
    #[track_caller]
    pub fn install(&self, crd: &impl Serialize) -> Resource<'_> {
        let path = format!("{CRDS}?fieldValidation=Strict");
        let stored = self.send("POST", &path, JSON, &text(crd)).accepted();
        self.established(stored["metadata"]["name"].as_str().expect("a name"))
    }

    /// Waits until the CRD of this name is Established, and gives its first served version.
    #[track_caller]
    pub fn established(&self, name: &str) -> Resource<'_> {
        self.wait_for(&format!("{name} to be Established"), || {
            let crd = self.crd(name).accepted();
            let mut conditions = crd["status"]["conditions"].as_array().into_iter().flatten();
            conditions.any(|condition| {
                condition["type"] == "Established" && condition["status"] == "True"
            })
        });
        let spec = self.crd(name).accepted()["spec"].take();
        let mut versions = spec["versions"].as_array().into_iter().flatten();
        let version = versions.find(|version| version["served"] == true).expect("a served version");
        let word = |value: &Value| value.as_str().expect("a string").to_owned();
        let resource = Resource {
            cluster: self,
            group: word(&spec["group"]),
            version: word(&version["name"]),
            kind: word(&spec["names"]["kind"]),
            plural: word(&spec["names"]["plural"]),
            namespaced: spec["scope"] == "Namespaced",
        };
        self.wait_for(&format!("{name} to be served"), || self.get(&resource.path()).is_ok());
        resource
    }
}

/// One served version of an installed CRD. Namespaced objects go to `default`.
#[derive(Clone)]
pub struct Resource<'a> {
    cluster: &'a Cluster,
    group: String,
    version: String,
    kind: String,
    plural: String,
    namespaced: bool,
}

impl Resource<'_> {
    pub fn in_version(&self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self.clone() }
    }

    /// The path of the collection.
    pub fn path(&self) -> String {
        let namespace = if self.namespaced { "/namespaces/default" } else { "" };
        format!("/apis/{}/{}{namespace}/{}", self.group, self.version, self.plural)
    }

    /// A whole object: `fields` with `apiVersion`, `kind` and a name.
    pub fn object(&self, name: &str, mut fields: Value) -> Value {
        fields["apiVersion"] = json!(format!("{}/{}", self.group, self.version));
        fields["kind"] = json!(self.kind);
        fields["metadata"]["name"] = json!(name);
        fields
    }

    /// Unknown fields are pruned, with a warning.
    pub fn create(&self, name: &str, fields: Value) -> Reply {
        self.cluster.send("POST", &self.path(), JSON, &text(&self.object(name, fields)))
    }

    /// What `create` would do with this `spec`, storing nothing.
    pub fn try_spec(&self, spec: Value) -> Reply {
        let object = self.object("dry-run", json!({ "spec": spec }));
        self.cluster.send("POST", &format!("{}?dryRun=All", self.path()), JSON, &text(&object))
    }

    /// Server-side apply, without force. `name` may end in a subresource.
    pub fn apply(&self, name: &str, manager: &str, fields: Value) -> Reply {
        let path = format!("{}/{name}?fieldManager={manager}", self.path());
        let object = text(&self.object(name.split('/').next().unwrap_or(name), fields));
        self.cluster.send("PATCH", &path, "application/apply-patch+yaml", &object)
    }

    /// Replaces a stored object. `name` may end in a subresource.
    pub fn replace(&self, name: &str, object: &Value) -> Reply {
        self.cluster.send("PUT", &format!("{}/{name}", self.path()), JSON, &text(object))
    }

    /// A JSON merge patch. `name` may end in a subresource, such as `a/status`.
    pub fn merge(&self, name: &str, patch: Value) -> Reply {
        let path = format!("{}/{name}", self.path());
        self.cluster.send("PATCH", &path, "application/merge-patch+json", &text(&patch))
    }

    pub fn get(&self, name: &str) -> Reply {
        self.cluster.get(&format!("{}/{name}", self.path()))
    }
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a value that JSON can hold")
}
