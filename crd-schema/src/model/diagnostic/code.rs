//! Every kind of finding, with the name that users match on. A released name never changes.

use super::Diagnostic;
use crate::model::text::nearest;
use crate::model::words;

words! {
    /// A build without some feature leaves that feature's codes unused.
    #[cfg_attr(not(all(feature = "cel", feature = "cli", feature = "schemars")), allow(dead_code))]
    pub(crate) enum Code {
        // Releases
        UnknownRelease = "unknown-release",

        // Options
        NoSuchFinding = "unknown-code",

        // Rules
        RuleBlank = "rule-blank",
        RuleMessage = "rule-message",
        RuleFieldPath = "rule-field-path",
        RuleSyntax = "rule-syntax",
        RuleTooLarge = "rule-too-large",
        RuleOnUntypedValue = "rule-on-untyped-value",
        RuleUnknownName = "rule-unknown-name",
        RuleUnknownField = "rule-unknown-field",
        RuleType = "rule-type",
        RuleNeedsNewerRelease = "rule-needs-newer-release",
        RuleConstant = "rule-constant",
        RuleOldSelf = "rule-old-self",
        RuleCost = "rule-cost",
        SchemaCost = "schema-cost",
        RulesUnchecked = "rules-unchecked",
        RuleUnguarded = "rule-unguarded",
        RuleUnreliable = "rule-unreliable",
        InexactImmutable = "inexact-immutable",

        // Decoding a manifest
        InvalidJson = "invalid-json",
        NotACrd = "not-a-crd",
        InvalidCrdMetadata = "invalid-crd-metadata",
        WrongJsonType = "wrong-json-type",
        UnknownKey = "unknown-key",
        UnknownWord = "unknown-word",
        MissingKey = "missing-key",
        ForbiddenKey = "forbidden-key",
        SchemaTooDeep = "schema-too-deep",

        // Checking a CRD
        InvalidCrdName = "invalid-crd-name",
        InvalidGroup = "invalid-group",
        ProtectedGroup = "protected-group",
        InvalidName = "invalid-name",
        NameTaken = "name-taken",
        InvalidVersionName = "invalid-version-name",
        StorageVersion = "storage-version",
        InvalidDeprecationWarning = "invalid-deprecation-warning",
        InvalidWebhook = "invalid-webhook",
        InvalidScalePath = "invalid-scale-path",
        InvalidColumn = "invalid-column",
        InvalidSelectableField = "invalid-selectable-field",
        SelectableFieldsIgnored = "selectable-fields-ignored",
        PathToNowhere = "path-to-nowhere",
        PathToWrongType = "path-to-wrong-type",
        PathToNull = "path-to-null",
        RootItems = "root-items",
        VersionsDiffer = "versions-differ",
        MissingType = "missing-type",
        MissingItems = "missing-items",
        ConflictingKeywords = "conflicting-keywords",
        InvalidRoot = "invalid-root",
        InvalidResourceField = "invalid-resource-field",
        InvalidEmbeddedResource = "invalid-embedded-resource",
        NotStructural = "not-structural",
        InvalidPattern = "invalid-pattern",
        InvalidListType = "invalid-list-type",
        InvalidListKey = "invalid-list-key",
        InvalidMapType = "invalid-map-type",
        SetOfCompounds = "set-of-compounds",
        InvalidDefault = "invalid-default",
        MisplacedDefault = "misplaced-default",
        Unsatisfiable = "unsatisfiable",
        BoundOutsideFormat = "bound-outside-format",
        IdleKeyword = "idle-keyword",
        UnknownFormat = "unknown-format",
        InvalidEnumValue = "invalid-enum-value",
        InvalidExample = "invalid-example",
        UnportableText = "unportable-text",
        TooLargeToApply = "too-large-to-apply",
        CrdTooLarge = "crd-too-large",

        // Validating an object
        NotAnObject = "not-an-object",
        ObjectTooLarge = "object-too-large",
        WrongKind = "wrong-kind",
        UnknownVersion = "unknown-version",
        UnservedVersion = "unserved-version",
        DeprecatedVersion = "deprecated-version",
        UnknownField = "unknown-field",
        MissingField = "missing-field",
        WrongType = "wrong-type",
        NotInEnum = "not-in-enum",
        OutOfRange = "out-of-range",
        NotAMultiple = "not-a-multiple",
        TooShort = "too-short",
        TooLong = "too-long",
        TooFew = "too-few",
        TooMany = "too-many",
        PatternMismatch = "pattern-mismatch",
        WrongFormat = "wrong-format",
        NoAlternativeFits = "no-alternative-fits",
        SeveralAlternativesFit = "several-alternatives-fit",
        ForbiddenValue = "forbidden-value",
        DuplicateItem = "duplicate-item",
        InvalidObjectMetadata = "invalid-object-metadata",
        InvalidScaleValue = "invalid-scale-value",
        BrokenRule = "broken-rule",
        RuleEvaluationFailed = "rule-evaluation-failed",
        RuleEvaluationTooCostly = "rule-evaluation-too-costly",
        RulesSkipped = "rules-skipped",
        UnusableSchema = "unusable-schema",
        NoStatusSubresource = "no-status-subresource",
        NotApplicable = "not-applicable",

        // Reading a file
        FileTooLarge = "file-too-large",
        FileEncoding = "file-encoding",
        YamlSyntax = "yaml-syntax",
        HelmTemplate = "helm-template",
        RepeatedKey = "repeated-key",
        YamlNotJson = "yaml-not-json",
        DocumentTooDeep = "document-too-deep",
        AliasExpansion = "alias-expansion",
        TooManyFindings = "too-many-findings",
        NotAManifest = "not-a-manifest",
        NoCrd = "no-crd",

        // Turning types into schemas
        FloatWithoutConsent = "float-without-consent",
        NoSchema = "no-schema",
        TypeTooLarge = "type-too-large",
        MarkerWithoutEffect = "marker-without-effect",
        BadKeywords = "bad-keywords",
        NoValueFits = "no-value-fits",
        UnwritableValue = "unwritable-value",
        UnstableDefault = "unstable-default",
        DefaultOverwritesValue = "default-overwrites-value",
        AliasIsPruned = "alias-is-pruned",
        Inexpressible = "inexpressible",
        RuleCannotRun = "rule-cannot-run",
        WrittenButNotRead = "written-but-not-read",
        ResourceFieldClash = "resource-field-clash",
        EmptiedByApply = "emptied-by-apply",

        // Holding a type against its schema
        NotRead = "not-read",
        NotKept = "not-kept",
        NoSample = "no-sample",

        // Bundles
        NotAResource = "not-a-resource",
        BadLabelOrAnnotation = "bad-label-or-annotation",
        BadFieldColumn = "bad-field-column",
        VersionsDisagree = "versions-disagree",
        StorageVersionChoice = "storage-version-choice",
        LossyConversion = "lossy-conversion",
        BadConversion = "bad-conversion",

        // Converting
        NotConverted = "not-converted",
        ConvertedInvalid = "converted-invalid",
        UnreachedField = "unreached-field",

        // Helm values
        ValuesNotAnObject = "values-not-an-object",
        UncheckedByHelm = "unchecked-by-helm",

        // Importing
        ImportedAsKeywords = "imported-as-keywords",
        NotImported = "not-imported",

        // The command line
        CannotRead = "cannot-read",
        CannotWrite = "cannot-write",
        BadConfig = "bad-config",
        BadAcceptedFile = "bad-accepted-file",
        UnusedAcceptance = "unused-acceptance",
        MissingCrd = "missing-crd",
        NoObject = "no-object",
        RepeatedCrd = "repeated-crd",
        RefusedCrd = "refused-crd",
        NeedsOutDir = "needs-out-dir",
        NoServedVersion = "no-served-version",
        NearKind = "near-kind",
        NothingValidated = "nothing-validated",
        NothingUpdated = "nothing-updated",
        MissingFile = "missing-file",
        OutdatedFile = "outdated-file",
        StaleFile = "stale-file",
    }
}

impl Code {
    /// The code that a user has named.
    pub(crate) fn named(name: &str) -> Result<Self, Diagnostic> {
        Self::parse(name).ok_or_else(|| {
            let help = match nearest(name, Self::WORDS.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "write the name from the brackets of `warning[..]`".to_owned(),
            };
            Diagnostic::error(Self::NoSuchFinding, format!("no finding has the code `{name}`"))
                .with_help(help)
        })
    }
}
