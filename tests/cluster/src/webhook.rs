//! An HTTPS server on loopback, for the API server to call.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, OnceLock};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::Cluster;

impl Cluster {
    /// A folder with `tls.key`, and with `tls.crt` for 127.0.0.1, which is also `ca.crt`.
    pub fn certificate(&self) -> PathBuf {
        static MADE: OnceLock<()> = OnceLock::new();
        MADE.get_or_init(|| {
            let arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
                -subj /CN=webhook -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt";
            let mut openssl = Command::new("openssl");
            let made = openssl.args(arguments.split(' ')).current_dir(&self.state).output();
            assert!(made.expect("openssl on PATH").status.success());
            std::fs::copy(self.state.join("tls.crt"), self.state.join("ca.crt")).expect("a copy");
        });
        self.state.clone()
    }

    /// Answers each POST with `answer` of its body, until the process ends. Gives the URL.
    pub fn serve(&self, answer: impl Fn(&[u8]) -> Vec<u8> + Send + Sync + 'static) -> String {
        let folder = self.certificate();
        let certificate = CertificateDer::from_pem_file(folder.join("tls.crt")).expect("PEM");
        let key = PrivateKeyDer::from_pem_file(folder.join("tls.key")).expect("PEM");
        #[allow(deprecated, reason = "ring lacks post-quantum algorithms, of no use on loopback")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![certificate], key).expect("a key pair"));
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let url = format!("https://{}/", listener.local_addr().expect("a bound address"));
        let answer = Arc::new(answer);
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (session, answer) = (ServerConnection::new(config.clone()), answer.clone());
                socket.set_nodelay(true).expect("an open socket");
                let mut stream = BufReader::new(StreamOwned::new(session.expect("TLS"), socket));
                std::thread::spawn(move || while exchange(&mut stream, &*answer).is_some() {});
            }
        });
        url
    }
}

fn exchange(
    stream: &mut BufReader<impl Read + Write>,
    answer: &dyn Fn(&[u8]) -> Vec<u8>,
) -> Option<()> {
    let headers = stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let lengths = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; lengths.last()?];
    stream.read_exact(&mut body).ok()?;
    let reply = answer(&body);
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n",
        reply.len()
    );
    stream.get_mut().write_all(&[head.as_bytes(), &reply].concat()).ok()?;
    stream.get_mut().flush().ok()
}
