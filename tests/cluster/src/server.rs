//! Starts the servers, and sees to it that they stop.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::tools::asset;

/// Runs a program until standard input closes, which it does however the test process ends.
const SUPERVISOR: &str = r#"
trap '' INT TERM HUP
state=$1; shift
"$@" &
read -r _
kill -KILL $!; wait $!
rm -rf "$state"
"#;

/// The server that this process started.
pub struct Cluster {
    pub(crate) url: String,
    pub(crate) token: String,
    pub(crate) state: PathBuf,
    pub(crate) agent: ureq::Agent,
    _supervisors: [Child; 2],
}

/// The shared server, started on first use. Panics if its programs are missing.
pub fn cluster() -> &'static Cluster {
    static CLUSTER: OnceLock<Cluster> = OnceLock::new();
    CLUSTER.get_or_init(Cluster::start)
}

impl Cluster {
    fn start() -> Self {
        let (etcd, apiserver) = (asset("etcd"), asset("kube-apiserver"));
        let state = tempfile::tempdir().expect("a temporary folder").keep();
        let [client_port, peer_port, api_port] = free_ports();
        let client = format!("http://127.0.0.1:{client_port}");
        let peer = format!("http://127.0.0.1:{peer_port}");
        let url = format!("https://127.0.0.1:{api_port}");
        let token: String = std::iter::repeat_with(fastrand::alphanumeric).take(32).collect();
        write_credentials(&state, &url, &token);

        let etcd_flags = [
            "--data-dir=etcd".to_owned(),
            "--unsafe-no-fsync".to_owned(),
            format!("--listen-client-urls={client}"),
            format!("--advertise-client-urls={client}"),
            format!("--listen-peer-urls={peer}"),
            format!("--initial-advertise-peer-urls={peer}"),
            format!("--initial-cluster=default={peer}"),
        ];
        let apiserver_flags = [
            &format!("--etcd-servers={client}"),
            &format!("--secure-port={api_port}"),
            "--cert-dir=certs",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=127.1.0.0/24",
            "--service-account-key-file=sa.key",
            "--service-account-signing-key-file=sa.key",
            "--service-account-issuer=https://localhost",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=AlwaysAllow",
            "--disable-admission-plugins=ServiceAccount",
        ]
        .map(str::to_owned);
        let supervisors = [
            supervise(&state, &etcd, &etcd_flags, "etcd.log"),
            supervise(&state, &apiserver, &apiserver_flags, "apiserver.log"),
        ];

        #[allow(deprecated, reason = "ring lacks post-quantum algorithms, of no use on loopback")]
        let tls = ureq::tls::TlsConfig::builder()
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
            .disable_verification(true)
            .build();
        let config = ureq::Agent::config_builder()
            .tls_config(tls)
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(120)))
            .build();
        let cluster = Self { url, token, state, agent: config.into(), _supervisors: supervisors };
        cluster.wait_for("the API server to be ready", || {
            ["/readyz", "/api/v1/namespaces/default"]
                .iter()
                .all(|path| cluster.try_send("GET", path, "", "").is_ok_and(|reply| reply.is_ok()))
        });
        cluster
    }

    /// A kubeconfig file that leads to this server and no other.
    pub fn kubeconfig(&self) -> PathBuf {
        self.state.join("kubeconfig")
    }

    /// The server's minor release: 34 for 1.34.3.
    pub fn minor(&self) -> u16 {
        let version = self.get("/version").body["gitVersion"].to_string();
        version.split('.').nth(1).and_then(|minor| minor.parse().ok()).expect("a release number")
    }

    /// Polls until `done`. Panics with the end of the server's log after two minutes.
    pub fn wait_for(&self, what: &str, mut done: impl FnMut() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !done() {
            if Instant::now() > deadline {
                let log = fs::read_to_string(self.state.join("apiserver.log")).unwrap_or_default();
                let lines: Vec<_> = log.lines().collect();
                let tail = lines[lines.len().saturating_sub(20)..].join("\n");
                panic!("gave up waiting for {what}; the server's log ends:\n{tail}");
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn free_ports() -> [u16; 3] {
    let held = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    held.each_ref().map(|listener| listener.local_addr().expect("a bound address").port())
}

fn write_credentials(state: &Path, url: &str, token: &str) {
    let key = Command::new("openssl").args(["genrsa", "2048"]).output().expect("openssl on PATH");
    assert!(key.status.success(), "openssl: {}", String::from_utf8_lossy(&key.stderr));
    let kubeconfig = serde_json::json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "test",
        "clusters": [{"name": "test", "cluster": {"server": url, "insecure-skip-tls-verify": true}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{
            "name": "test",
            "context": {"cluster": "test", "user": "test", "namespace": "default"},
        }],
    });
    for (name, content) in [
        ("sa.key", key.stdout),
        ("tokens.csv", format!("{token},admin,1,system:masters\n").into_bytes()),
        ("kubeconfig", kubeconfig.to_string().into_bytes()),
    ] {
        fs::write(state.join(name), content).expect("a writable temporary folder");
    }
}

fn supervise(state: &Path, program: &Path, flags: &[String], log: &str) -> Child {
    let log = File::create(state.join(log)).expect("a writable temporary folder");
    Command::new("sh")
        .args(["-c", SUPERVISOR, "supervisor"])
        .args([state, program])
        .args(flags)
        .current_dir(state)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(log)
        .spawn()
        .expect("sh on PATH")
}
