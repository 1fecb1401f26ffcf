//! What the server and `kubectl explain` tell the people who write YAML.

use cluster_tests::cluster;
use serde_json::json;

types! {
    #[serde(untagged)]
    enum Password { Text(String), Secret { name: String, key: String } }
    #[serde(rename_all = "camelCase")]
    struct Tls { tls_port: u16, tls_secret: String }
    struct Listener { port: u16, #[serde(flatten)] tls: Option<Tls> }
    enum Scope { All, Named(Vec<String>) }
    enum Colour { Red, Green }
    enum Store { Disk { size: u8 }, Cloud { bucket: String } }
    #[serde(tag = "type")]
    enum Probe { Http { path: String }, Exec { command: String, port: bool }, Tcp { port: u16 } }
    #[serde(untagged)]
    enum Origin { Git { url: String, branch: Option<String> }, Local { path: String, depth: u8 } }
}

#[test]
fn they_name_the_field_and_what_to_write() {
    let (things, _) = installed!(Worded {
        password: Option<Password>,
        listener: Option<Listener>,
        scope: Option<Scope>,
        colour: Option<Colour>,
        store: Option<Store>,
        probe: Option<Probe>,
        origin: Option<Origin>,
    });
    let forms = "supported values: \"a string; or an object with `key` and `name`\"";
    let cases = json!([
        [{"password": 123456}, format!("spec.password: Unsupported value: 123456: {forms}")],
        [{"password": true}, forms],
        [{"password": ["a"]}, forms],
        [{"password": {"name": "a"}}, "spec.password.key: Required"],
        [{"listener": {"port": 1, "tlsPort": 2}}, "spec.listener.tlsSecret: Required"],
        [{"scope": 1}, "`All` or an object with `Named`"],
        [{"scope": "all"}, "`All`"],
        [{"store": {"Disk": {"size": 1}, "Cloud": {"bucket": "a"}}}, "set only one of `Disk` or `Cloud`"],
        [{"probe": {"type": "Tcp", "port": 1, "path": "/"}}, "`path` can be set only where `type` is `Http`"],
        [{"probe": {"type": "Tcp", "port": true}}, "spec.probe.port: Unsupported value: true: supported values: \"an integer\""],
        [{"probe": {"type": "Http"}}, "spec.probe.path: Required"],
        [{"origin": {"url": "a", "path": "b", "depth": 1}}, "set the fields of only one form: `branch` and `url`; or `depth` and `path`"],
        [{"origin": {"path": "b"}}, "spec.origin.depth: Required"],
    ]);
    let unnamed = cases.as_array().unwrap().iter().filter_map(|case| {
        let reply = things.try_spec(case[0].clone());
        let is_clear = reply.message().contains(case[1].as_str().unwrap())
            && !reply.message().contains("equal to 0");
        (!is_clear).then(|| format!("{case}: {}", reply.message()))
    });
    assert_eq!(unnamed.collect::<Vec<_>>().join("\n"), "");

    let explain = |field: &str| {
        let arguments =
            ["explain", &format!("wordeds.spec{field}"), "--api-version=second.example.com/v1"];
        cluster()
            .run("kubectl", &arguments, "")
            .stdout
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    cluster().wait_for("the schema to be published", || explain("").contains("colour"));
    for (field, words) in [
        (".colour", "Write `Red` or `Green`."),
        (".scope", "Write `All` or an object with `Named`."),
        (".probe", "Only for `Exec` and `Tcp`, which require it."),
        (".origin", "Only for `Git`."),
    ] {
        assert!(explain(field).contains(words), "{}", explain(field));
    }
    assert!(!explain(".scope").contains("-required-"), "{}", explain(".scope"));
}
