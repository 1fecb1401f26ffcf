//! The ConversionReview that the server sends, and the one that it expects back.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Converter, not_converted, subject_of};
use crate::model::text::quoted_part;
use crate::model::{Diagnostic, Json};

/// The server sends one object at a time, of at most 3 MiB.
const MAX_REVIEW_BYTES: usize = 64 << 20;

const API_VERSIONS: [&str; 2] = ["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"];
const KIND: &str = "ConversionReview";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Question<'a> {
    api_version: String,
    kind: String,
    #[serde(borrow)]
    request: Request<'a>,
}

/// Only `uid` is demanded here, since the server shows no failure that lacks it.
#[derive(Deserialize)]
struct Request<'a> {
    uid: String,
    #[serde(rename = "desiredAPIVersion", default)]
    desired_api_version: String,
    #[serde(borrow)]
    objects: Option<Vec<&'a RawValue>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    api_version: &'a str,
    kind: &'a str,
    response: Response<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Response<'a> {
    uid: &'a str,
    result: Outcome,
    converted_objects: Vec<Json>,
}

#[derive(Serialize)]
#[serde(tag = "status")]
enum Outcome {
    Success,
    Failure { message: String },
}

impl Converter {
    /// Answers the body of a ConversionReview, for any kind of the bundle.
    ///
    /// Send the answer as `application/json` with status 200, whatever it says: with any other
    /// status the server hides the message. A failure names the object and the cause. A panic in
    /// your `From` is such a failure too, unless the program is built with `panic = "abort"`.
    pub fn review(&self, body: &[u8]) -> Vec<u8> {
        match read(body) {
            Ok(Question { api_version, request, .. }) => {
                answer(&api_version, &request.uid, self.all_converted(&request))
            }
            Err(cause) => answer(
                API_VERSIONS[0],
                "",
                Err(format!("the body is not a {KIND}: {}", quoted_part(&cause))),
            ),
        }
    }

    fn all_converted(&self, request: &Request) -> Result<Vec<Json>, String> {
        let wanted = &request.desired_api_version;
        let objects = request.objects.as_ref().filter(|_| wanted.contains('/'));
        let objects = objects.ok_or("the request lacks `objects` or a `desiredAPIVersion`")?;
        let convert = |text: &&RawValue| {
            let object =
                Json::parse(text.get().as_bytes()).map_err(|cause| unread(text, &cause))?;
            self.converted(object, wanted)
        };
        objects.iter().map(convert).collect::<Result<_, _>>().map_err(|fault| {
            let (subject, help) = (fault.subject(), fault.help());
            let [subject, help] = [subject, help].map(Option::unwrap_or_default);
            format!(
                "cannot convert {subject} to {}: {} ({help})",
                quoted_part(wanted),
                fault.message()
            )
        })
    }
}

fn read(body: &[u8]) -> Result<Question<'_>, String> {
    if body.len() > MAX_REVIEW_BYTES {
        return Err(format!("it has more than {} MiB", MAX_REVIEW_BYTES >> 20));
    }
    let question: Question = serde_json::from_slice(body).map_err(|error| error.to_string())?;
    if question.kind != KIND || !API_VERSIONS.contains(&&*question.api_version) {
        return Err(format!("it is a `{}` of `{}`", question.kind, question.api_version));
    }
    Ok(question)
}

fn answer(api_version: &str, uid: &str, converted: Result<Vec<Json>, String>) -> Vec<u8> {
    let (result, converted_objects) = match converted {
        Ok(objects) => (Outcome::Success, objects),
        Err(message) => (Outcome::Failure { message }, vec![]),
    };
    let response = Response { uid, result, converted_objects };
    serde_json::to_vec(&Answer { api_version, kind: KIND, response }).unwrap_or_default()
}

/// Names an object that cannot be read whole, as when it nests too deep.
fn unread(object: &RawValue, cause: &serde_json::Error) -> Diagnostic {
    #[derive(Default, Deserialize, Serialize)]
    #[serde(default)]
    struct Identity {
        kind: Option<String>,
        metadata: Name,
    }
    #[derive(Default, Deserialize, Serialize)]
    struct Name {
        namespace: Option<String>,
        name: Option<String>,
    }
    let identity: Identity = serde_json::from_str(object.get()).unwrap_or_default();
    let identity = serde_json::to_value(identity).unwrap_or_default().into();
    not_converted(cause.to_string(), "nest less deeply, and keep numbers within a double")
        .about(&subject_of(&identity))
}
