//! kubectl, Helm and kustomize, and the folders that the tests are given.

use std::io::Write;
use std::path::{Path, PathBuf};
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
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // Nothing of the user's own configuration may lead the program to another server.
        command.env_clear().env("HOME", &self.state).env("KUBECONFIG", self.kubeconfig());
        command
    }

    /// What a line of shell prints on both streams. It runs in `folder`, and finds the programs in
    /// `bin` and this server's kubectl.
    pub fn shell(&self, line: &str, folder: &Path, bin: &Path) -> String {
        let tools = asset("kubectl").with_file_name("");
        let others = std::env::var("PATH").expect("a PATH");
        let output = self
            .command(Path::new("sh"))
            .args(["-c", &format!("exec 2>&1; {line}")])
            .env("PATH", format!("{}:{}:{others}", bin.display(), tools.display()))
            .current_dir(folder)
            .output()
            .expect("a shell");
        String::from_utf8_lossy(&output.stdout).into()
    }

    /// Runs `kubectl`, `helm` or `kustomize` against this server, with `input` on standard input.
    pub fn run(&self, program: &str, arguments: &[&str], input: &str) -> Run {
        let mut child = self
            .command(&asset(program))
            .args(arguments)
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
