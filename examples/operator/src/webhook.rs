//! Serves the conversion webhook over TLS.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use crd_schema::Converter;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

const MAX_BODY_BYTES: usize = 64 << 20;

/// Listens, and then serves in the background. `secret` has the files of a Kubernetes TLS Secret.
pub async fn start(
    address: &str,
    secret: &Path,
    converter: Converter,
) -> Result<(), Box<dyn Error>> {
    let chain = CertificateDer::pem_file_iter(secret.join("tls.crt"))?.collect::<Result<_, _>>()?;
    let key = PrivateKeyDer::from_pem_file(secret.join("tls.key"))?;
    #[allow(deprecated, reason = "it takes the provider that kube's client has chosen")]
    let config = ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key)?;
    let (tls, listener) = (TlsAcceptor::from(Arc::new(config)), TcpListener::bind(address).await?);
    tokio::spawn(async move {
        loop {
            let Ok((socket, _)) = listener.accept().await else { continue };
            let (tls, converter) = (tls.clone(), converter.clone());
            tokio::spawn(async move {
                let stream = TokioIo::new(tls.accept(socket).await.ok()?);
                let service = service_fn(|request| answer(request, &converter));
                http1::Builder::new().serve_connection(stream, service).await.ok()
            });
        }
    });
    Ok(())
}

/// The status is 200 for a failure too, or the API server would hide the message.
async fn answer(
    request: Request<Incoming>,
    converter: &Converter,
) -> Result<Response<Full<Bytes>>, Box<dyn Error + Send + Sync>> {
    let body = Limited::new(request.into_body(), MAX_BODY_BYTES).collect().await?.to_bytes();
    let response = Response::builder().header(CONTENT_TYPE, "application/json");
    Ok(response.body(converter.review(&body).into())?)
}
