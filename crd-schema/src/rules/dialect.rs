//! Where releases differ, other than in their functions.

use crate::model::Release;

/// The releases that refuse some rule which the release before them takes.
pub(super) const STRICTER: [Release; 3] = [Release::v1(31), Release::v1(33), Release::v1(34)];

/// Something that servers do from one release on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Since {
    /// `optional_type` names a type.
    OptionalTypeName,
    /// `net.IP` and `net.CIDR` name types.
    AddressTypeNames,
    /// A constant template of `format` is checked against its arguments.
    FormatCheck,
    /// That check no longer crashes on a template that is not a constant.
    ComputedTemplates,
    /// A literal anywhere in a call of `format` may mix types, not only its list of arguments.
    MixingBelowFormat,
    /// `optMap` takes a receiver in which a type is inferred.
    InferenceBeforeOptMap,
    /// `self.namespace` is read as `self.__namespace__`.
    BareReservedWords,
    /// `==` on quantities, URLs and the like has a price of its own, and a URL has a size.
    LibraryEquality,
    TwoVariableLoops,
    /// The estimate follows sizes through literals, loop results and `dyn`.
    MemberSizes,
    /// The estimate gives an optional scalar the size of a scalar.
    OptionalScalars,
    /// `maxLength` counts on an int-or-string.
    IntOrStringLength,
    SortBy,
}

impl Since {
    pub(super) fn release(self) -> Release {
        Release::v1(match self {
            Self::OptionalTypeName | Self::AddressTypeNames => 31,
            Self::FormatCheck | Self::MixingBelowFormat => 31,
            Self::BareReservedWords | Self::LibraryEquality => 32,
            Self::ComputedTemplates | Self::InferenceBeforeOptMap => 32,
            Self::TwoVariableLoops | Self::MemberSizes | Self::OptionalScalars => 33,
            Self::IntOrStringLength => 34,
            Self::SortBy => 35,
        })
    }

    pub(super) fn holds_on(self, target: Release) -> bool {
        target >= self.release()
    }
}
