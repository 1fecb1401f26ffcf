//! `Bundle::kube_resource`, which takes the type that kube 5 generates.

use std::any::type_name;

use kube_core::CustomResourceExt;
use kube_core::object::HasSpec;

use super::Bundle;
use super::declaration::origin_of;
use crate::model::{Code, Diagnostic};
use crate::shape::{CustomResourceSchema, Setting, has};

/// A type that kube's derive generated from a spec with our derive. It is a trait only so that
/// the compiler's error can say what to write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a kube resource whose spec derives `CustomResourceSchema`",
    note = "name the type that kube generates, such as `Foo`, and not `FooSpec`",
    note = "the spec type needs `#[derive(CustomResource, CustomResourceSchema)]`"
)]
pub trait KubeResource: CustomResourceExt + HasSpec<Spec: CustomResourceSchema> {}

#[diagnostic::do_not_recommend]
impl<K: CustomResourceExt + HasSpec<Spec: CustomResourceSchema>> KubeResource for K {}

impl Bundle {
    /// Adds a resource that `#[kube(...)]` declares. `K` is the type that kube generates: `Foo`,
    /// not `FooSpec`. In generic code, its bound is
    /// `CustomResourceExt + HasSpec<Spec: CustomResourceSchema>`.
    ///
    /// It needs the `kube` feature, which is for kube 5 and Rust 1.95.
    /// [`resource::<FooSpec>()`](Self::resource) does the same on kube 2 to 5, with no feature.
    ///
    // The workspace compiles this example in `tests/kube`, where kube's derive is at hand.
    #[cfg_attr(not(doctest), doc = include_str!("kube_example.md"))]
    pub fn kube_resource<K: KubeResource>(self) -> Self {
        if has!(K::Spec::RESOURCE, Setting::Kube(_)) {
            return self.resource::<K::Spec>();
        }
        let what = format!(
            "`{}` does not come from `#[derive(CustomResource, CustomResourceSchema)]`",
            type_name::<K>()
        );
        let help = "derive both on the spec type, or declare the resource there with \
                    `#[crd(group = .., version = ..)]` and add it with `Bundle::resource`";
        let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
        self.refused(fault.written_at(origin_of(K::Spec::SHAPE)))
    }
}
