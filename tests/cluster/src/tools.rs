//! kubectl, Helm and kustomize, and the folders that the tests are given.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::Cluster;

pub(crate) fn asset(program: &str) -> PathBuf {
    let fix = "export KUBEBUILDER_ASSETS=$(scripts/install-kube-tools 1.34.3)";
    let folder = std::env::var_os("KUBEBUILDER_ASSETS")
        .unwrap_or_else(|| panic!("KUBEBUILDER_ASSETS is not set; run: {fix}"));
    let path = PathBuf::from(folder).join(program);
    path.canonicalize().unwrap_or_else(|_| panic!("{} is missing; run: {fix}", path.display()))
}

/// The folder of public CRDs and objects with the server's verdicts, from `CRD_CORPUS`.
pub fn corpus() -> PathBuf {
    let folder = PathBuf::from(std::env::var_os("CRD_CORPUS").expect("CRD_CORPUS is not set"));
    assert!(folder.join("verdicts.tsv").is_file(), "{} has no verdicts.tsv", folder.display());
    folder
}

/// What a program did.
#[derive(Debug)]
pub struct Run {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output. Panics if the program failed or warned.
    #[track_caller]
    pub fn clean(self) -> String {
        assert!(self.success && self.stderr.is_empty(), "{self:#?}");
        self.stdout
    }
}

impl Cluster {
    /// Runs `kubectl`, `helm` or `kustomize` against this server, with `input` on standard input.
    pub fn run(&self, program: &str, arguments: &[&str], input: &str) -> Run {
        let mut child = Command::new(asset(program))
            .args(arguments)
            // Nothing of the user's own configuration may lead the program to another server.
            .env_clear()
            .env("HOME", &self.state)
            .env("KUBECONFIG", self.kubeconfig())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let mut stdin = child.stdin.take().expect("a piped standard input");
        let output = std::thread::scope(|scope| {
            // A program that fails early closes the pipe, and says why on standard error.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().expect("the program's output")
        });
        Run {
            success: output.status.success(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}
