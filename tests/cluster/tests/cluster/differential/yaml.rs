//! Random YAML files, read by us and by kubectl.

use std::collections::HashMap;
use std::fs;

use cluster_tests::cluster;
use fastrand::Rng;
use serde_json::Value;

use super::{Case, Places, Refusal, Verdict, pick, run};

/// kubectl reads a folder of this many files in one run.
const BATCH: usize = 500;

#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "a", "b c", "1", "0x1f", "1.5", "on", "~", "", "é", "a:b", "C:", "-x", "a#b", "a # c", "http://a/b?c", "<<",
    "'it''s'", "''", "' a\n  b\n\n c '", "\"a\\tb\"", "\"\\x41\\u00e9\\U0001F600\\'\\_\"", "\"a \\\n   b\"",
    "\"a\n\n\tb\"", "!!str 1", "!!int '2'", "! x", "!a", "!!binary /2E=", "!<tag:yaml.org,2002:float> 1",
    "!!timestamp 2001-2-3", "!!timestamp 2001-02-03T04:05:06.7+01:00", "!!timestamp 2001-02-03 4:05:06",
    "&p 1", "&q on", "*p", "*q", "*m", "*l", "&l [{z: 1}]", "&m {z: 2}",
];
const KEYS: &[&str] =
    &["'q'", "\"r\"", "s t", "<<", "*p ", "*q", "&p k", "y", "1.0", "!!str ", "é"];
const HEADERS: &[&str] = &["|", ">", "|-", ">-", "|+", ">+", "|1", ">2-", "|+2", "| # c"];
const LINES: &[&str] = &["a", "b c", "", "", " d", "\te", "# f", "- g", "  "];
#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", "  ", "\t", "\n", "\n", "\n ", "\n\t", " \t\n", "\r\n", "\r", "\r\r\n", ":", ": ", "-", "- ", "?", "? ", ",", "[",
    "]", "{", "}", "#", " #", "'", "\"", "\\", "\\/", "\\ud83d", "&", "&p ", "*", "!", "!!", "!e!x ", "|", ">", "%", "@",
    "`", "...", "\n...\n", "\n---\n", "\u{feff}", "\u{a0}", "<<: ", "x", "0", "%YAML 1.1\n",
];

/// What we refuse because kubectl would change or drop it unseen. The manual lists them.
const STRICTER: [&str; 3] = ["is repeated", "ignores the rest", "byte order mark"];

fn key(rng: &mut Rng, position: u8) -> String {
    if rng.u8(..5) == 0 { pick(rng, KEYS).to_string() } else { format!("k{position}") }
}

fn in_brackets(rng: &mut Rng, depth: u8) -> String {
    if depth == 0 || rng.bool() {
        return pick(rng, SCALARS).to_string();
    }
    let is_map = rng.bool();
    let entries = (0..rng.u8(..4)).map(|position| match (is_map, rng.u8(..8)) {
        (true, 0) => key(rng, position),
        (_, 1) => format!("? {} : {}", key(rng, position), in_brackets(rng, depth - 1)),
        (true, _) | (false, 0) => {
            format!("{}: {}", key(rng, position), in_brackets(rng, depth - 1))
        }
        (false, _) => in_brackets(rng, depth - 1),
    });
    let entries = entries.collect::<Vec<_>>().join(*pick(rng, &[", ", ",", ",\n", " ,\n\t"]));
    if is_map { format!("{{{entries}}}") } else { format!("[{entries}]") }
}

/// What follows a `key:` or a `-` that is in `column`, up to the end of its last line.
fn indented(rng: &mut Rng, column: usize, depth: u8) -> String {
    let inner = column + rng.usize(1..4);
    let margin = " ".repeat(inner);
    match rng.u8(..if depth == 0 { 4 } else { 8 }) {
        0 | 1 => format!(" {}\n", in_brackets(rng, 2)),
        2 => format!(" a\n{}{margin}b\n", "\n".repeat(rng.usize(..3))),
        3 => {
            let header = format!(" {}\n", pick(rng, HEADERS));
            (0..rng.u8(..5)).fold(header, |text, _| text + &margin + *pick(rng, LINES) + "\n")
        }
        4 | 5 => {
            let column = if rng.bool() { column } else { inner };
            (0..rng.u8(1..4)).fold("\n".to_owned(), |text, _| {
                let item = indented(rng, column, depth - 1);
                let item = item
                    .strip_prefix("\n ")
                    .filter(|_| rng.bool())
                    .map_or(&*item, |compact| compact.get(column..).unwrap_or(compact));
                format!("{text}{}-{item}", " ".repeat(column))
            })
        }
        _ => (0..rng.u8(1..4)).fold(
            pick(rng, &["\n", "\n", " &m\n"]).to_string(),
            |text, position| {
                let key = key(rng, position);
                let key = if rng.u8(..8) == 0 { format!("? {key}\n{margin}") } else { key };
                format!("{text}{margin}{key}:{}", indented(rng, inner, depth - 1))
            },
        ),
    }
}

fn file(rng: &mut Rng, name: &str) -> String {
    let mut body: Vec<_> = format!("data:{}", indented(rng, 0, 3)).chars().collect();
    for _ in 0..rng.u8(..3) {
        let at = rng.usize(..=body.len());
        let removed = at..body.len().min(at + rng.usize(..2));
        let added = if rng.u8(..4) == 0 { "" } else { pick(rng, PIECES) };
        body.splice(removed, added.chars());
    }
    let start = if rng.u8(..10) == 0 { pick(rng, PIECES) } else { "" };
    let head = format!("apiVersion: a/v1\nkind: A\nmetadata: {{name: {name}}}\n");
    let anchors = "some: [&p p, &q 2, &m {w: 1}, &l [{v: 1}]]\n";
    format!("{}{start}{head}{anchors}{}", pick(rng, &["", "---\n"]), String::from_iter(body))
}

/// Each file with its object, or with what kubectl says against it.
fn read_by_kubectl(rng: &mut Rng) -> Vec<(String, Result<Value, String>)> {
    let folder = tempfile::tempdir().unwrap();
    let files = (0..BATCH).map(|number| {
        let name = format!("file{number:04}");
        let content = file(rng, &name);
        fs::write(folder.path().join(format!("{name}.yaml")), &content).unwrap();
        (name, content)
    });
    let files: Vec<_> = files.collect();
    let path = folder.path().to_str().unwrap();
    let run = cluster().run("kubectl", &["label", "--local", "-f", path, "-ojson", "a=b"], "");
    let objects = serde_json::Deserializer::from_str(&run.stdout).into_iter::<Value>();
    let mut objects: HashMap<_, _> = (objects.map(Result::unwrap))
        .map(|mut object| {
            object["metadata"].as_object_mut().unwrap().remove("labels");
            (object["metadata"]["name"].as_str().unwrap().to_owned(), object)
        })
        .collect();
    let outcome = |(name, content): (String, String)| {
        let complaint = run.stderr.lines().find(|line| line.contains(&format!("{name}.yaml")));
        // `label` alone does without an `apiVersion`.
        let object = objects
            .remove(&name)
            .filter(|object| complaint.is_none() && object["apiVersion"].is_string());
        (content, object.ok_or_else(|| complaint.unwrap_or("no object").to_owned()))
    };
    files.into_iter().map(outcome).collect()
}

#[test]
fn yaml_is_read_as_kubectl_reads_it() {
    let mut batch = Vec::new();
    run("YAML files", 3000, |rng| {
        loop {
            let Some((content, theirs)) = batch.pop() else {
                batch = read_by_kubectl(rng);
                continue;
            };
            let ours = crd_schema::read_objects(&content).map_err(|error| error.to_string());
            let refusal = |reasons: String| Verdict::Err(Refusal::without_place(reasons));
            let (ours, server) = match (ours, theirs) {
                (Err(why), Ok(_)) if STRICTER.iter().any(|known| why.contains(known)) => continue,
                (Ok(ours), Ok(theirs)) if ours != [theirs.clone()] => {
                    (refusal(format!("{} is not {theirs}", Value::from(ours))), Ok(()))
                }
                (ours, theirs) => {
                    (ours.map(drop).or_else(refusal), theirs.map(drop).or_else(refusal))
                }
            };
            return Case { input: format!("{content:?}"), ours, server, places: Places::None };
        }
    });
}
