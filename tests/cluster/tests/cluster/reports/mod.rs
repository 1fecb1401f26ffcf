//! JSON Schemas, Helm values and diffs, checked against Helm and the server.

mod evolution;
mod helm_values;
mod json_schema;

use std::fs;

use cluster_tests::{Run, cluster};
use tempfile::TempDir;

struct Chart(TempDir);

impl Chart {
    /// `files` are paths and contents. Each folder that has a `values.yaml` becomes a chart.
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            let parent = path.parent().unwrap();
            fs::create_dir_all(parent).unwrap();
            fs::write(&path, content).unwrap();
            if name.ends_with("values.yaml") {
                let name = name.rsplit('/').nth(1).unwrap_or("chart");
                let about = format!("apiVersion: v2\nname: {name}\nversion: 1.0.0\n");
                fs::write(parent.join("Chart.yaml"), about).unwrap();
            }
        }
        Self(folder)
    }

    fn render(&self, values: &str) -> Run {
        let folder = self.0.path().to_str().unwrap();
        cluster().run("helm", &["template", folder, "--values", "-"], values)
    }
}
