//! The data and the checks of the keys that declare a resource.

use proc_macro2::TokenStream;
use quote::quote;

use super::Expansion;
use super::marker::{Subject, shape_of, variant};
use crate::parse::Value;
use crate::parse::keys::Becomes;

impl Expansion<'_> {
    /// The `RESOURCE` const, if the type declares one.
    pub(super) fn resource(&mut self) -> Option<TokenStream> {
        let (name, attrs) = (&self.item.input.ident, &self.item.attrs);
        let settings = attrs.list.iter().filter(|attr| attr.key.becomes == Becomes::Setting);
        let settings: Vec<_> =
            settings.map(|attr| (attr, variant(attr, Subject::default()))).collect();
        if settings.is_empty() && self.item.kube_type.is_none() {
            return None;
        }

        let spec = shape_of(name);
        let layout = settings.iter().filter(|(attr, _)| matches!(attr.key.name, "root" | "status"));
        let mut layout: Vec<_> = layout.map(|(_, setting)| setting.clone()).collect();
        if attrs.spoilt.contains(&"status") {
            layout.push(quote!(__crd::Setting::Status(__crd::UNKNOWN)));
        }
        for (attr, setting) in &settings {
            let arguments = match attr.key.name {
                "root" | "scale" | "print_column" | "selectable_field" => {
                    quote!(#spec, &[#(#layout),*], &#setting)
                }
                "resource" => {
                    let Value::Nested(nested) = &attr.value else { continue };
                    if let Some(Value::Nested(limits)) = nested.get("name").map(|attr| &attr.value)
                    {
                        self.check_markers(
                            limits,
                            &shape_of(&quote!(__crd::str)),
                            &quote!(&[]),
                            &|_| true,
                        );
                    }
                    continue;
                }
                // Without the spec's shape, so that a mistake in its fields does not hide this one.
                _ => quote!(__crd::UNKNOWN, &[], &#setting),
            };
            self.check(&attr.tokens, "check_setting", arguments);
        }

        let mut settings: Vec<_> = settings.into_iter().map(|(_, setting)| setting).collect();
        if let Some(kube_type) = &self.item.kube_type {
            settings.push(quote!(__crd::Setting::Kube(#kube_type)));
        } else if !attrs.mentions("kind") {
            let type_name = name.to_string();
            let kind = type_name.strip_suffix("Spec").unwrap_or(&type_name);
            let setting = quote!(__crd::Setting::Kind(#kind));
            self.check(name, "check_setting", quote!(__crd::UNKNOWN, &[], &#setting));
            settings.push(setting);
        }
        Some(quote!(const RESOURCE: &'static [__crd::Setting] = &[#(#settings),*];))
    }
}
