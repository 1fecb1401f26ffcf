//! The one table of what each release of Kubernetes changes.

use super::Release;

/// Something that servers do from one release on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cel"), allow(dead_code))]
pub(crate) enum Since {
    /// `selectableFields` is read, and no longer dropped.
    SelectableFields,
    /// A lone `additionalProperties: false` in a junctor is overlooked.
    LoneFalseInJunctor,
    /// Go insists on an address between the brackets of a URL, and allows one in an email address.
    BracketedAddresses,
    /// Rules have `ip` and `cidr`.
    AddressLibrary,
    /// `optional_type` names a type.
    OptionalTypeName,
    /// `net.IP` and `net.CIDR` name types.
    AddressTypeNames,
    /// A constant template of `format` is checked against its arguments.
    FormatCheck,
    /// A literal anywhere in a call of `format` may mix types, not only its list of arguments.
    MixingBelowFormat,

    /// Rules have `format.dns1123Label()` and the other named formats.
    FormatLibrary,
    /// An authorizer's check takes field and label selectors.
    AuthorizerSelectors,
    /// The check of `format` no longer crashes on a template that is not a constant.
    ComputedTemplates,
    /// `optMap` takes a receiver in which a type is inferred.
    InferenceBeforeOptMap,
    /// `self.namespace` is read as `self.__namespace__`.
    BareReservedWords,
    /// `==` on quantities, URLs and the like has a price of its own, and a URL has a size.
    LibraryEquality,
    /// `%e` writes no spaces around its `×`.
    UnspacedExponent,
    /// `indexOf` from the end of the text or beyond gives -1, and no error.
    SearchPastTheEnd,

    /// `all`, `exists` and their kin take two variables.
    TwoVariableLoops,
    /// Lists have `first`, `last` and `unwrapOpt`.
    OptionalsOfLists,
    /// The estimate follows sizes through literals, loop results and `dyn`.
    MemberSizes,
    /// The estimate gives an optional scalar the size of a scalar.
    OptionalScalars,

    /// A write to `/status` is forgiven the faults in what it leaves unchanged.
    StatusRatcheting,
    /// An object with a null field equals itself.
    NullEquality,
    /// Rules have `semver`.
    SemverLibrary,
    /// `maxLength` counts on an int-or-string.
    IntOrStringLength,
    /// There are builds with Go 1.25, which has other names for `\p{..}`.
    NewerUnicodeNames,
    /// An unknown format on a string draws a warning.
    StringFormatWarning,
    /// A default is held to the formats `k8s-short-name` and `k8s-long-name`.
    NameFormatsInDefaults,

    /// An object is held to the formats `k8s-short-name` and `k8s-long-name`.
    NameFormats,
    /// Lists have `sort`, `sortBy`, `slice`, `flatten`, `distinct` and `reverse`.
    ListLibrary,

    /// A number outside its format `int32` or `float` is refused.
    NumberFormats,
    /// An unknown format on any type draws a warning.
    AnyFormatWarning,

    /// Rules have `includes`.
    Includes,
}

impl Since {
    pub(crate) const fn release(self) -> Release {
        use Since::*;
        Release::v1(match self {
            SelectableFields | LoneFalseInJunctor | BracketedAddresses | AddressLibrary => 31,
            OptionalTypeName | AddressTypeNames | FormatCheck | MixingBelowFormat => 31,
            ComputedTemplates | InferenceBeforeOptMap | BareReservedWords | LibraryEquality => 32,
            UnspacedExponent | SearchPastTheEnd | FormatLibrary | AuthorizerSelectors => 32,
            TwoVariableLoops | MemberSizes | OptionalScalars | OptionalsOfLists => 33,
            StatusRatcheting => 33,
            IntOrStringLength | NewerUnicodeNames | StringFormatWarning => 34,
            NameFormatsInDefaults | SemverLibrary | NullEquality => 34,
            NameFormats | ListLibrary => 35,
            NumberFormats | AnyFormatWarning => 36,
            Includes => 38,
        })
    }

    pub(crate) fn holds_on(self, target: Release) -> bool {
        target >= self.release()
    }
}

impl Release {
    /// The newest release whose changes the table has in full.
    pub(crate) const NEWEST: Self = Self::v1(37);

    /// The releases that refuse some rule which the release before them takes.
    #[cfg(feature = "cel")]
    pub(crate) const STRICTER_ON_RULES: [Self; 3] = [Self::v1(31), Self::v1(33), Self::v1(34)];
}
