//! The program on large inputs, each beside a tenth of it.

use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Map, Value, json};

use crate::measure::{Runs, row, run_to};
use crate::project::{program, scratch};
use crate::skeleton::{manifest, root_with_spec};

/// The address space that each run gets, in KiB.
const MEMORY_LIMIT: usize = 1_500_000;

/// The variable that has this program write the files of one case, and no more.
const WRITE_FILES: &str = "BENCHMARK_WRITE_FILES";

const VALIDATE: &str = "validate --crds crds objects";

struct Case {
    name: &'static str,
    /// Of the larger input.
    size: usize,
    arguments: &'static str,
    /// For the smaller input and the larger.
    statuses: [i32; 2],
    /// The text of `crds` and of `objects`.
    files: fn(usize) -> [String; 2],
}

const fn validating(
    name: &'static str,
    size: usize,
    statuses: [i32; 2],
    files: fn(usize) -> [String; 2],
) -> Case {
    Case { name, size, arguments: VALIDATE, statuses, files }
}

const CASES: &[Case] = &[
    validating("bytes of text in one object", 4_000_000, [0, 1], |size| {
        files(text(), "a".repeat(size).into())
    }),
    validating("small maps in one object (25 MB)", 3_125_000, [1, 1], |size| {
        let [crd, object] = files(small_maps(), json!([0]));
        [crd, object.replace("[0]", &format!("[{}]", vec![r#"{"a":1}"#; size].join(",")))]
    }),
    validating("objects of 1 MB of small maps", 30, [0, 0], |size| {
        let [crd, object] = files(small_maps(), vec![json!({"a": 1}); 125_000].into());
        [crd, object.repeat(size)]
    }),
    validating("items of a `List` (56 MB)", 200_000, [0, 0], list),
    Case {
        arguments: "validate --crds crds --old objects objects",
        ..validating("such items in each of two lists, as updates", 100_000, [0, 0], list)
    },
    validating("defaults of 100 kB", 50_000, [1, 1], |size| {
        let field = json!({"type": "string", "default": "x".repeat(100_000)});
        files(list_of(map_of(json!({"a": field}))), vec![json!({}); size].into())
    }),
    validating("levels of defaults that double", 40, [0, 1], |size| {
        let doubled = |inner, _| json!({"type": "array", "items": map_of(json!({"a": inner})), "default": [{}, {}]});
        files((0..size).fold(text(), doubled), json!([{}]))
    }),
    validating("unknown fields, among as many known", 40_000, [1, 1], |size| {
        let fields = |prefix, value: Value| {
            Map::from_iter(words(prefix, size).map(|name| (name, value.clone())))
        };
        files(map_of(fields("field", text()).into()), fields("other", "x".into()).into())
    }),
    validating("values of as long an enum, half of them wrong", 50_000, [1, 1], |size| {
        let allowed = json!({"type": "string", "enum": Value::from_iter(words("zone", size))});
        files(list_of(allowed), words("zone", size / 2).chain(words("zane", size / 2)).collect())
    }),
    validating("values of a pattern of as many alternatives", 100_000, [0, 0], |size| {
        let pattern = format!("^({})$", Vec::from_iter(words("zone", size)).join("|"));
        files(list_of(json!({"type": "string", "pattern": pattern})), words("zone", size).collect())
    }),
    validating("letters against `[a-z]{1,1000}!`", 1_000_000, [1, 1], |size| {
        files(json!({"type": "string", "pattern": "[a-z]{1,1000}!"}), "a".repeat(size).into())
    }),
    Case {
        arguments: "diff crds objects",
        ..validating("macros in a rule, each doubling it, for `diff`", 40, [1, 2], |size| {
            let doubling = format!("optional.of(self){}.hasValue()", ".optMap(a, a)".repeat(size));
            ["true", &doubling].map(|rule| {
                let schema =
                    json!({"type": "string", "x-kubernetes-validations": [{"rule": rule}]});
                manifest("example.com", "Box", root_with_spec(schema)).to_string()
            })
        })
    },
    validating("skipped kinds, beside as many CRDs", 10_000, [0, 0], |size| {
        let crd = |kind: String| manifest("example.com", &kind, json!({"type": "object"}));
        let object = |kind: String| json!({"apiVersion": "example.com/v1", "kind": kind});
        let (crds, objects) = (words("Known", size).map(crd), words("Other", size).map(object));
        [Vec::from_iter(crds), Vec::from_iter(objects)]
            .map(|documents| documents.iter().map(Value::to_string).collect())
    }),
];

pub fn growth(runs: Runs) {
    if let Ok(job) = env::var(WRITE_FILES) {
        return write_files(serde_json::from_str(&job).expect("a case and a size"));
    }
    let program = program();
    for (number, case) in CASES.iter().enumerate() {
        let [smaller, larger] = [0, 1].map(|index| {
            // A child starts with its parent's peak memory, so another process makes the files.
            let job = format!("{:?}", [number, [case.size / 10, case.size][index]]);
            let this = env::current_exe().expect("this program");
            run_to(Command::new(this).arg("limits").env(WRITE_FILES, job), 0);
            let mut command = Command::new("sh");
            let script = format!("ulimit -v {MEMORY_LIMIT} && exec \"$0\" {}", case.arguments);
            command
                .args(["-c", &script])
                .arg(&program)
                .current_dir(scratch())
                .stderr(Stdio::null());
            runs.least(|| {
                let cost = run_to(&mut command, case.statuses[index]);
                [cost.wall * 1e3, cost.megabytes]
            })
        });
        let measure = format!("{} {} (peak {:.0} MB)", case.size, case.name, larger[1]);
        row(&measure, "ms", larger[0], "a tenth", smaller[0]);
    }
}

fn write_files((case, size): (usize, usize)) {
    for (name, text) in ["crds", "objects"].iter().zip((CASES[case].files)(size)) {
        fs::write(scratch().join(name), text).expect("a writable target folder");
    }
}

fn files(schema: Value, spec: Value) -> [String; 2] {
    let object = json!({"apiVersion": "example.com/v1", "kind": "Box", "metadata": {"name": "a"}, "spec": spec});
    [manifest("example.com", "Box", root_with_spec(schema)), object].map(|value| value.to_string())
}

/// As `kubectl get -o yaml` writes it, with the kind last.
fn list(size: usize) -> [String; 2] {
    let spec = "  - a: 1\n".repeat(23);
    let items = words("box", size).map(|name| {
        format!("- apiVersion: example.com/v1\n  kind: Box\n  metadata:\n    name: {name}\n  spec:\n{spec}")
    });
    let [crd, _] = files(small_maps(), Value::Null);
    [crd, format!("apiVersion: v1\nitems:\n{}kind: List\n", String::from_iter(items))]
}

fn words(prefix: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |number| format!("{prefix}{number}"))
}

fn text() -> Value {
    json!({"type": "string"})
}

fn map_of(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn list_of(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn small_maps() -> Value {
    list_of(map_of(json!({"a": {"type": "integer"}})))
}
