//! Enums for the words that users write, so that each word is spelled in one place.

/// Declares an enum whose variants each have a name in source code.
macro_rules! names {
    ($(#[$docs:meta])* enum $ty:ident { $($variant:ident = $name:literal,)+ }) => {
        $(#[$docs])*
        #[derive(Clone, Copy, PartialEq)]
        #[allow(clippy::enum_variant_names, reason = "the variants follow the words")]
        pub enum $ty {
            $($variant,)+
        }

        impl $ty {
            /// As the user writes it.
            pub fn name(self) -> &'static str {
                [$($name,)+][self as usize]
            }

            /// The variant of `crd-schema` that stands for it, which has the same name as ours.
            #[allow(dead_code)]
            pub fn variant(self) -> proc_macro2::Ident {
                let name = [$(stringify!($variant),)+][self as usize];
                proc_macro2::Ident::new(name, proc_macro2::Span::call_site())
            }

            #[allow(dead_code)]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $ty {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }
    };
}
pub(crate) use names;
