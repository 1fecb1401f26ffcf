//! The one table of what each release of Kubernetes changes.
//!
//! A change that comes with a release of Go is listed at the first server that was seen to have it,
//! or that must be built with that Go. Later patches of an older server may have it too.

use super::Release;

/// Something that servers do from one release on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cel"), allow(dead_code))]
pub(crate) enum Since {
    /// `selectableFields` is read, and no longer dropped.
    SelectableFields,
    /// A lone `additionalProperties: false` in a junctor is overlooked.
    LoneFalseInJunctor,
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
    /// `indexOf` from the end of the text or beyond gives -1, and no error.
    SearchPastTheEnd,
    /// Go allows an address in brackets as the domain of an email address.
    BracketedDomains,
    /// Go refuses a group of more than four digits in an IPv6 address.
    ShortAddressGroups,
    /// Go refuses a time whose zone offset has more than 24 hours or 60 minutes.
    ZoneOffsetRange,

    /// `all`, `exists` and the like take two variables.
    TwoVariableLoops,
    /// Lists have `first`, `last` and `unwrapOpt`.
    OptionalsOfLists,
    /// The estimate follows sizes through literals, loop results and `dyn`.
    MemberSizes,
    /// The estimate gives an optional scalar the size of a scalar.
    OptionalScalars,
    /// `%e` writes no spaces around its `×`.
    UnspacedExponent,
    /// `containsCIDR` finds a network that starts at another address. 1.32 has this from 1.32.4.
    InnerNetworks,
    /// A write to `/status` is forgiven the faults in what it leaves unchanged.
    StatusRatcheting,

    /// `lastIndexOf` in an empty text gives -1, and no error.
    SearchInEmptyText,
    /// Go insists on an address between the brackets of a URL, and drops what is before them.
    BracketedHosts,
    /// An object with a null field equals itself.
    NullEquality,
    /// Rules have `semver`.
    SemverLibrary,
    /// `maxLength` counts on an int-or-string.
    IntOrStringLength,
    /// There are builds with Go 1.25, which has other names for `\p{..}`.
    NewerUnicodeNames,
    /// An unknown format on a string gives a warning.
    StringFormatWarning,
    /// A default is checked against the formats `k8s-short-name` and `k8s-long-name`.
    NameFormatsInDefaults,

    /// An object is checked against the formats `k8s-short-name` and `k8s-long-name`.
    NameFormats,
    /// Lists have `sort`, `sortBy`, `slice`, `flatten`, `distinct` and `reverse`.
    ListLibrary,

    /// A number must fit its type and format, and so must its bounds and its `multipleOf`.
    NumberFormats,
    /// An unknown format on any type gives a warning.
    AnyFormatWarning,
    /// Go refuses text before the bracket of a URL's host, and for HTTP a second colon in a host.
    StrictHosts,
    /// Go takes a MAC address that has no separators.
    PlainMacAddresses,

    /// `matches(text, regex)` costs what the method does.
    MatchesFunctionPrice,
    /// `startsWith` and `endsWith` are charged at run time for their argument, not their receiver.
    AffixPrice,
    /// The estimate knows how long `metadata.name` and `generateName` can be.
    NameSizes,
    /// `duration` no longer compiles on an int, on which it always failed.
    NoDurationOfInt,
    /// A field's name may appear in backticks.
    QuotedFields,
    /// A name with a leading dot passes over the variables of loops.
    RootedNames,
    /// Sets, and keyed lists in `+`, pair their items by value and not by how they are written.
    /// `==` notices an item that the right side repeats, and what `+` adds can always be read.
    PairingByValue,
    /// `lists.range` of a negative number is an error.
    RangeCheck,
    /// A search for the empty text starts within the text, and at no negative offset.
    EmptySearchOffset,
    /// The minutes of a time zone in a rule run from 0 to 59.
    ZoneMinutes,
    /// `or` and `orValue` on a value that is not optional are an error.
    FallbackCheck,
    /// A float just below a whole number counts as whole, and so does one near a negative number.
    RoundedWholeness,
    /// A set of objects or lists gives a warning.
    CompoundSetWarning,

    /// Rules have `includes`. 1.37 declares it, and holds it back from new rules for one release.
    Includes,
}

impl Since {
    pub(crate) const fn release(self) -> Release {
        use Since::*;
        Release::v1(match self {
            SelectableFields | LoneFalseInJunctor | AddressLibrary => 31,
            OptionalTypeName | AddressTypeNames | FormatCheck | MixingBelowFormat => 31,
            ComputedTemplates | InferenceBeforeOptMap | BareReservedWords | LibraryEquality => 32,
            SearchPastTheEnd | FormatLibrary | AuthorizerSelectors => 32,
            BracketedDomains | ShortAddressGroups | ZoneOffsetRange => 32,
            TwoVariableLoops | MemberSizes | OptionalScalars | OptionalsOfLists => 33,
            UnspacedExponent | InnerNetworks | StatusRatcheting => 33,
            IntOrStringLength | NewerUnicodeNames | StringFormatWarning => 34,
            NameFormatsInDefaults | SemverLibrary | NullEquality => 34,
            SearchInEmptyText | BracketedHosts => 34,
            NameFormats | ListLibrary => 35,
            NumberFormats | AnyFormatWarning | StrictHosts | PlainMacAddresses => 36,
            MatchesFunctionPrice | AffixPrice | NameSizes | NoDurationOfInt | QuotedFields => 37,
            RootedNames | PairingByValue | RangeCheck | EmptySearchOffset | ZoneMinutes => 37,
            FallbackCheck | RoundedWholeness | CompoundSetWarning => 37,
            Includes => 38,
        })
    }

    pub(crate) fn holds_on(self, target: Release) -> bool {
        target.as_known() >= self.release()
    }
}

impl Release {
    /// The newest release whose changes the table has in full.
    pub(crate) const NEWEST: Self = Self::v1(37);

    /// The releases that refuse or fail on some rule which the release before them takes.
    #[cfg(feature = "cel")]
    pub(crate) const STRICTER_ON_RULES: [Self; 4] =
        [Self::v1(31), Self::v1(33), Self::v1(34), Self::v1(37)];
}
