//! The webhook that converts between versions.

use base64::Engine;

use crate::model::{Code, CollectVec, Diagnostic, Service, Webhook};

/// Where the API server sends objects to have them converted between versions.
///
/// ```
/// use crd_schema::{Bundle, ConversionWebhook};
///
/// let webhook = ConversionWebhook::service("operators", "scaler-webhook")
///     .path("/convert")
///     .inject_ca_from("operators/scaler-webhook-cert");
/// let bundle = Bundle::new().conversion(webhook);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ConversionWebhook {
    endpoint: Endpoint,
    path: Option<String>,
    port: Option<u16>,
    ca_bundle: Option<Vec<u8>>,
    certificate: Option<String>,
}

#[derive(Clone, Debug)]
enum Endpoint {
    Service { namespace: String, name: String },
    Url(String),
}

impl ConversionWebhook {
    /// A webhook behind a Service in the cluster.
    pub fn service(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self::at(Endpoint::Service { namespace: namespace.into(), name: name.into() })
    }

    /// A webhook at an `https` URL.
    pub fn url(url: impl Into<String>) -> Self {
        Self::at(Endpoint::Url(url.into()))
    }

    fn at(endpoint: Endpoint) -> Self {
        Self { endpoint, path: None, port: None, ca_bundle: None, certificate: None }
    }

    /// The path on the Service. The default is `/`.
    pub fn path(self, path: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// The port of the Service. The default is 443.
    pub fn port(self, port: u16) -> Self {
        Self { port: Some(port), ..self }
    }

    /// The certificates, in PEM, that the webhook's own certificate is checked against.
    pub fn ca_bundle(self, pem: impl Into<Vec<u8>>) -> Self {
        Self { ca_bundle: Some(pem.into()), ..self }
    }

    /// Has cert-manager fill in the CA bundle from a Certificate, given as `namespace/name`.
    pub fn inject_ca_from(self, certificate: impl Into<String>) -> Self {
        Self { certificate: Some(certificate.into()), ..self }
    }

    pub(super) fn annotation(&self) -> Option<(String, String)> {
        Some(("cert-manager.io/inject-ca-from".to_owned(), self.certificate.clone()?))
    }

    pub(super) fn settings(&self) -> Webhook {
        let (url, service) = match self.endpoint.clone() {
            Endpoint::Url(url) => (Some(url), None),
            Endpoint::Service { namespace, name } => {
                // The server fills in the port, and GitOps tools would see a difference.
                let port = Some(self.port.unwrap_or(443).into());
                (None, Some(Service { namespace, name, path: self.path.clone(), port }))
            }
        };
        let ca_bundle = self
            .ca_bundle
            .as_ref()
            .map(|pem| base64::engine::general_purpose::STANDARD.encode(pem));
        Webhook { url, service, ca_bundle, review_versions: vec!["v1".to_owned()] }
    }

    /// The mistakes that the server would not notice, or only at the first conversion.
    pub(super) fn faults(&self) -> Vec<Diagnostic> {
        let is_pem =
            |pem: &Vec<u8>| String::from_utf8_lossy(pem).contains("-----BEGIN CERTIFICATE-----");
        let is_reference = |text: &String| text.split('/').map(str::is_empty).eq([false, false]);
        let mistakes = [
            (
                matches!(self.endpoint, Endpoint::Url(_))
                    && (self.path.is_some() || self.port.is_some()),
                "`path` and `port` have no effect on a webhook that has a URL",
                "write them in the URL",
            ),
            (
                !self.ca_bundle.as_ref().is_none_or(is_pem),
                "the CA bundle holds no PEM certificate",
                "pass the text that starts with `-----BEGIN CERTIFICATE-----`, not its base64",
            ),
            (
                !self.certificate.as_ref().is_none_or(is_reference),
                "`inject_ca_from` does not name a Certificate",
                "write \"namespace/name\"",
            ),
            (
                self.ca_bundle.is_some() && self.certificate.is_some(),
                "cert-manager would overwrite the CA bundle",
                "use either `ca_bundle` or `inject_ca_from`",
            ),
        ];
        let made = mistakes.into_iter().filter(|(is_made, ..)| *is_made);
        made.map(|(_, what, help)| Diagnostic::error(Code::BadConversion, what).with_help(help))
            .collect_vec()
    }
}
