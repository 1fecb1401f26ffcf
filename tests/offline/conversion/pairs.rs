//! Three versions, and the mistakes in joining them.

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Has no status, and no variant for a `Wait`.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1alpha1", kind = "Job", root)]
struct Alpha {
    commands: Vec<String>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1beta1", kind = "Job", status = Done)]
struct Beta {
    steps: Vec<Step>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1", kind = "Job", status = Progress, storage)]
struct Stable {
    steps: Vec<Step>,
    owner: Option<String>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
enum Step {
    Run(String),
    Wait(u8),
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Done {
    done: bool,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Progress {
    percent: u8,
}

macro_rules! conversions {
    ($($from:ty => $to:ty = $convert:expr;)+) => {$(
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                let convert: fn($from) -> Self = $convert;
                convert(value)
            }
        }
    )+};
}

conversions! {
    Alpha => Beta = |it| Beta { steps: it.commands.into_iter().map(Step::Run).collect() };
    Beta => Alpha = |it| {
        let command = |step| if let Step::Run(command) = step { Some(command) } else { None };
        Alpha { commands: it.steps.into_iter().filter_map(command).collect() }
    };
    Beta => Stable = |it| Stable { steps: it.steps, owner: None };
    Stable => Beta = |it| Beta { steps: it.steps };
    Alpha => Stable = |it| Beta::from(it).into();
    Stable => Alpha = |it| Beta::from(it).into();
    Done => Progress = |it| Progress { percent: if it.done { 100 } else { 0 } };
    Progress => Done = |it| Done { done: it.percent == 100 };
}

fn versions() -> Bundle {
    Bundle::new().resource::<Alpha>().resource::<Beta>().resource::<Stable>()
}

fn with_webhook(bundle: Bundle) -> Bundle {
    bundle.conversion(ConversionWebhook::service("a", "b"))
}

fn chain() -> Bundle {
    with_webhook(versions().convert::<Alpha, Beta>().convert::<Beta, Stable>())
}

#[test]
fn a_chain_keeps_what_each_hop_loses() {
    let converter = chain().convert::<Done, Progress>().converter().unwrap();
    converter.check(&[]).unwrap();
    let job = |steps| {
        json!({"apiVersion": "example.com/v1", "kind": "Job", "metadata": {"name": "a"},
            "spec": {"owner": "ops", "steps": steps}, "status": {"percent": 40}})
    };
    let stored = job(json!([{"Run": "a"}, {"Wait": 5}, {"Run": "b"}]));
    let mut old = json!(converter.convert(&stored, "v1alpha1").unwrap());
    assert_eq!(
        (&old["commands"], old.get("spec"), old.get("status")),
        (&json!(["a", "b"]), None, None)
    );

    old["commands"] = json!(["first", "a", "b", "last"]);
    let steps = json!([{"Run": "first"}, {"Run": "a"}, {"Wait": 5}, {"Run": "b"}, {"Run": "last"}]);
    assert_eq!(json!(converter.convert(&old, "v1").unwrap()), job(steps));
}

#[test]
fn a_mistake_gives_the_line_to_write() {
    let whole = || chain().convert::<Done, Progress>();
    for (bundle, says) in [
        (
            with_webhook(versions().convert::<Beta, Stable>()),
            ".convert::<pairs::Alpha, pairs::Beta>()",
        ),
        (chain(), "add `.convert::<Done, Progress>()`"),
        (
            whole().convert::<Alpha, Stable>(),
            "`.convert::<pairs::Alpha, pairs::Stable>()` closes a cycle",
        ),
        (whole().convert::<u8, i8>(), "joins neither two specs nor two statuses"),
        (versions().convert::<Alpha, Beta>(), "add `.conversion(ConversionWebhook::service("),
    ] {
        let error = bundle.converter().unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn a_status_cannot_pass_through_a_version_that_has_none() {
    let through_alpha = versions().convert::<Beta, Alpha>().convert::<Alpha, Stable>();
    let error = with_webhook(through_alpha.convert::<Done, Progress>()).converter().unwrap_err();
    assert!(error.to_string().contains(".convert::<pairs::Beta, pairs::Stable>()"), "{error}");
}
