//! The data and the checks of the keys that declare a resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::Expansion;
use super::checks::Check;
use super::marker::{Subject, shape_of, slice, variant};
use crate::parse::syntax::Becomes;
use crate::parse::{Key, Value};

impl Expansion<'_> {
    /// The `RESOURCE` const, if the type declares one.
    pub(super) fn resource(&mut self) -> Option<TokenStream> {
        let (name, attrs) = (&self.item.input.ident, &self.item.attrs);
        let (mut written, mut settings, mut layout) = (vec![], vec![], vec![]);
        for attr in &attrs.list {
            if attr.becomes(Becomes::Setting) {
                let setting = variant(attr, Subject::default());
                if matches!(attr.key(), Key::Root | Key::Status | Key::Verbatim) {
                    layout.push(setting.clone());
                }
                written.push(attr);
                settings.push(setting);
            }
        }
        if settings.is_empty() && self.item.kube_crd.is_none() {
            return None;
        }
        if attrs.rejected.contains(&Key::Status) {
            layout.push(quote!(__crd::Setting::Status(__crd::UNKNOWN)));
        }

        let (spec, layout) = (shape_of(name), slice(&layout));
        for index in 0..written.len() {
            let (attr, setting) = (written[index], &settings[index]);
            let arguments = match (attr.key(), &attr.value) {
                (Key::Root | Key::Scale | Key::PrintColumn | Key::SelectableField, _) => {
                    quote!(#spec, #layout, &#setting)
                }
                (Key::Resource, Value::Nested(whole)) => {
                    if let Some(limits) = whole.within(Key::Name) {
                        let text = shape_of(&quote!(__crd::str));
                        self.check_markers(limits, &text, &quote!(&[]), &[]);
                    }
                    continue;
                }
                // Without the spec's shape, so that a mistake in its fields does not hide this one.
                _ => quote!(__crd::UNKNOWN, &[], &#setting),
            };
            self.check(&attr.tokens, Check::Setting, arguments);
        }

        if let Some(kube_crd) = &self.item.kube_crd {
            settings.push(quote!(__crd::Setting::Kube(|| __crd::write(&#kube_crd()))));
        } else if !attrs.mentions(Key::Kind) {
            let type_name = name.to_string();
            let kind = type_name.strip_suffix("Spec").unwrap_or(&type_name);
            let setting = quote!(__crd::Setting::Kind(#kind));
            self.check(name, Check::Setting, quote!(__crd::UNKNOWN, &[], &#setting));
            settings.push(setting);
        }
        let settings = slice(&settings);
        Some(quote!(const RESOURCE: &'static [__crd::Setting] = #settings;))
    }
}
