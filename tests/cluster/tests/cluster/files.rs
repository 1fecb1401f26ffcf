//! Files are read as kubectl reads them.

use cluster_tests::cluster;
use serde_json::Value;

const HEAD: &str = "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: a}\n";

/// The `data` of each object, or `None` if kubectl refuses the file.
fn by_kubectl(file: &str) -> Option<Vec<Value>> {
    let run = cluster().run("kubectl", &["label", "--local", "-f-", "-ojson", "a=b"], file);
    let objects = serde_json::Deserializer::from_str(&run.stdout).into_iter::<Value>();
    run.success.then(|| objects.map(|object| as_sent(&object.unwrap()["data"])).collect())
}

/// The server holds an integer outside `i64` as a float.
fn as_sent(value: &Value) -> Value {
    match value {
        Value::Number(number) if !number.is_i64() => number.as_f64().into(),
        Value::Array(items) => items.iter().map(as_sent).collect(),
        other => other.clone(),
    }
}

fn by_us(file: &str) -> Option<Vec<Value>> {
    let objects = crd_schema::read_objects(file).ok()?;
    Some(objects.iter().map(|object| object["data"].clone()).collect())
}

#[test]
fn every_short_scalar_that_could_be_a_number_means_the_same() {
    let mut scalars = vec![String::new()];
    let mut all = Vec::new();
    for _ in 0..4 {
        let longer =
            scalars.iter().flat_map(|s| "018_.e+-xob".chars().map(move |c| format!("{s}{c}")));
        scalars = longer.collect();
        all.extend(scalars.iter().filter(|scalar| *scalar != "-").cloned());
    }
    let words = "y N yes yEs On OFF True tRUE ~ Null 1:30 2001-12-14 = 1e999 1e21 4.611686018427388e18 \
        9223372036854775807 9223372036854775808 -9223372036854775809 0xFFFFFFFFFFFFFFFF 123456.5 \
        1234567.5 0.00001 +inf -NaN .1_0 .1e1_0";
    all.extend(words.split(' ').map(str::to_owned));
    let is_key = |scalar: &str| {
        !["~", "Null", "9223372036854775808", "0xFFFFFFFFFFFFFFFF"].contains(&scalar)
    };
    let items = all
        .iter()
        .map(|s| if is_key(s) { format!("- - {s}\n  - {s}: 0\n") } else { format!("- {s}\n") });
    let file = format!("{HEAD}data:\n{}", items.collect::<String>());

    let (ours, theirs) = (by_us(&file).unwrap(), by_kubectl(&file).unwrap());
    for (index, scalar) in all.iter().enumerate() {
        assert_eq!(ours[0][index], theirs[0][index], "{scalar}");
    }
}

#[test]
fn structures_mean_the_same_or_are_refused_by_both() {
    let bodies = [
        "a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\ndata: {p: 0, <<: [*a, *b], r: 3}",
        "a: &a {p: 1}\nb: &b {p: 2}\ndata:\n  <<: *a\n  <<: *b\n  '<<': <<",
        "a: &a on\ndata: {*a : *a}",
        "data: [!!str 1, !!int '2', !!float 3, !!binary aGk=, !local 4, ! 5, !!null '']",
        "data: |+\n  kept\n\n---\n",
        "data: >\n  folded\n  text",
        "data: |\r\n  a\r\n  b\r\n",
        "data: [\n1,\n2,\n]\n...\n",
        "data: \"a\nb\"",
        "data:\t[a,\tb]\t# tabs",
        "data: {a:1, \"b\":2, c: d:e}",
        "data: [a,\n\tb\n\t]",
        "data: |\n  a\n  \tb\n  \t\nb: 1",
        "data: |2\n  \ta\n",
        "data:\n  a: 1\n  \t\nb: 1\n",
        "data:\n  a: 1\n\t\n  b: 2",
        "data: 1\n\t# comment\n",
        "data:\n  \ta: 1",
        "data: [http://a/b?c=d]",
        "data: !!int x",
        "data: {<<: 1}",
        "data: {~: 1}",
        "data: {[a]: 1}",
        "data: .nan",
        "data: *absent",
        "data: a: b",
        "data: \"\u{7f}\"",
        "data: 1\n--- text",
    ];
    let json =
        r#"{"apiVersion": "a/v1", "kind": "A", "metadata": {"name": "a"}, "data": [1.0, "on"]}"#;
    let files = [
        format!("\u{feff}---\n# only a comment\n---\n{HEAD}data: 1\n--- # next\n{HEAD}data: 2"),
        format!("{json}{json}\n{json}"),
        format!("{json}\n---\n{HEAD}data: 1"),
        json.replace("]}", ",],}"),
        format!("apiVersion: v1\nkind: List\nitems: [{json}, {json}]"),
        format!("[{json}]"),
        format!("{json}\n{json}\n---\n{HEAD}data: 1"),
        format!("{json}\t\n"),
        format!("---#\n{HEAD}data: 1"),
        format!("{HEAD}data: 1\n---#\n\u{feff}{HEAD}data: 2"),
        format!("{HEAD}data:\n  {}: 1", "é".repeat(1024)),
        format!("{HEAD}data:\n  {}: 1", "é".repeat(1025)),
        format!("{HEAD}a: &a [{}]\ndata: [{}]", "1,".repeat(200), "*a,".repeat(150)),
        format!(
            "{HEAD}# {}\na: &a [{}]\ndata: [{}]",
            "-".repeat(4000),
            "1,".repeat(200),
            "*a,".repeat(250)
        ),
    ];
    for file in bodies.iter().map(|body| format!("{HEAD}{body}")).chain(files) {
        assert_eq!(by_us(&file), by_kubectl(&file), "{file}");
    }
}
