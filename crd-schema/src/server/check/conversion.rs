//! The conversion webhook.

use std::collections::HashSet;

use super::report::{CrdPath, Report};
use crate::go::formats::base64;
use crate::go::formats::url::{Url, unescape};
use crate::model::names::{is_dns1035_label, is_subdomain};
use crate::model::{Code, Release, Service, Webhook};

pub(super) fn check(report: &mut Report, webhook: &Webhook) {
    let at = CrdPath::of_keys("spec.conversion.webhook");
    let client = at.key("clientConfig");
    match (&webhook.url, &webhook.service) {
        (Some(url), None) => {
            if let Some(problem) = url_problem(url, report.target) {
                let message = format!("the webhook's URL {problem}");
                let help = "write it like `https://webhook.example.com:8443/convert`";
                report.refusal(Code::InvalidWebhook, client.key("url"), &message, help);
            }
        }
        (None, Some(service)) => check_service(report, service, &client.key("service")),
        (url, _) => {
            let has =
                if url.is_some() { "both a URL and a service" } else { "no URL and no service" };
            let help = "give one: a service inside the cluster, or a URL outside it";
            report.refusal(
                Code::InvalidWebhook,
                client.clone(),
                &format!("the webhook has {has}"),
                help,
            );
        }
    }
    if base64::decode_standard(webhook.ca_bundle.as_deref().unwrap_or_default()).is_none() {
        let help = "encode the PEM file in padded standard base64";
        report.refusal(
            Code::InvalidWebhook,
            client.key("caBundle"),
            "the CA bundle is not base64",
            help,
        );
    }
    check_review_versions(report, &webhook.review_versions, &at.key("conversionReviewVersions"));
}

fn url_problem(text: &str, target: Release) -> Option<&'static str> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    let Some(url) = Url::parse_on(text, false, target).filter(|_| unescape(fragment).is_some())
    else {
        return Some("cannot be parsed");
    };
    let problems = [
        (!url.scheme.eq_ignore_ascii_case("https"), "must start with `https://`"),
        (url.host.is_empty(), "has no host"),
        (url.user.is_some(), "cannot name a user"),
        (url.query.is_some_and(|query| !query.is_empty()), "cannot have a query"),
        (!fragment.is_empty(), "cannot have a fragment"),
    ];
    problems.into_iter().find_map(|(found, problem)| found.then_some(problem))
}

fn check_service(report: &mut Report, service: &Service, at: &CrdPath) {
    for (key, value) in [("namespace", &service.namespace), ("name", &service.name)] {
        if value.is_empty() {
            let message = format!("the webhook's service has no {key}");
            report.refusal(
                Code::InvalidWebhook,
                at.key(key),
                &message,
                "give the service's namespace and name",
            );
        }
    }
    if let Some(port) = service.port.filter(|port| !(1..=65535).contains(port)) {
        let help = "use 1 to 65535, or leave it out for 443";
        report.refusal(
            Code::InvalidWebhook,
            at.key("port"),
            &format!("{port} is not a port"),
            help,
        );
    }
    let path = service.path.as_deref().unwrap_or_default();
    let is_valid = |rest: &str| rest.strip_suffix('/').unwrap_or(rest).split('/').all(is_subdomain);
    if !matches!(path, "" | "/") && !path.strip_prefix('/').is_some_and(is_valid) {
        let message = format!("the webhook's path cannot be `{path}`");
        let help =
            "start each segment with `/`, and use lower-case letters, digits and inner `-` or `.`";
        report.refusal(Code::InvalidWebhook, at.key("path"), &message, help);
    }
}

fn check_review_versions(report: &mut Report, versions: &[String], at: &CrdPath) {
    let mut seen = HashSet::new();
    for (index, version) in versions.iter().enumerate() {
        let problem = match seen.insert(version.as_str()) {
            false => "is listed twice",
            true if !is_dns1035_label(version) => "is not the name of a version",
            true => continue,
        };
        report.refusal(
            Code::InvalidWebhook,
            at.index(index),
            &format!("`{version}` {problem}"),
            "remove it",
        );
    }
    if !seen.contains("v1") && !seen.contains("v1beta1") {
        let message = "the webhook takes no version of `ConversionReview` that the server sends";
        report.refusal(
            Code::InvalidWebhook,
            at.clone(),
            message,
            "add `v1` to `conversionReviewVersions`",
        );
    }
}
