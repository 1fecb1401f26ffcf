//! Every kind of change, with its verdict and whom it affects. A released code never changes.

use super::Impact;
use super::Impact::{Breaking, Review, Safe};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ChangeKind {
    pub(super) impact: Impact,
    pub(super) code: &'static str,
    pub(super) affects: &'static str,
}

macro_rules! kinds {
    ($($name:ident = $impact:ident $code:literal $affects:expr;)+) => {
        $(pub(super) const $name: &ChangeKind = &ChangeKind { impact: $impact, code: $code, affects: $affects };)+
        #[cfg(feature = "cli")]
        pub(super) const ALL: &[&ChangeKind] = &[$($name),+];
    };
}

const REFUSED: &str = "manifests and clients that write a value which is now refused, and restores of stored objects that hold one";
const NOBODY: &str = "nobody";

kinds! {
    CRD_REMOVED = Breaking "crd-removed" "every user of the resource: deleting a CRD deletes its objects";
    CRD_RENAMED = Breaking "crd-renamed" "every user of the resource: this is another CRD, and the objects stay with the old one";
    UPDATE_REFUSED = Breaking "update-refused" "whoever upgrades: the server refuses this change to an installed CRD";
    NOT_INSTALLABLE = Breaking "not-installable" "whoever installs or upgrades: the server refuses the new CRD";
    NAME_REMOVED = Breaking "name-removed" "clients and scripts that use the old name";
    VERSION_REMOVED = Breaking "version-removed" "its clients, and upgrades: the server refuses the update while the version is in `status.storedVersions`";
    VERSION_UNSERVED = Breaking "version-unserved" "its clients, which get 404";
    CONVERSION_LOSES_DATA = Breaking "conversion-loses-data" "users of these versions: without a webhook only `apiVersion` is rewritten, and what does not fit is pruned or misread";
    STATUS_SUBRESOURCE = Breaking "status-subresource" "controllers: status is written through another endpoint with other RBAC, and `generation` moves at other times";
    SCALE_CHANGED = Breaking "scale-changed" "autoscalers and `kubectl scale`";
    SELECTOR_REMOVED = Breaking "selectable-field-removed" "lists and watches that select by the field";
    FIELD_REMOVED = Breaking "field-removed" "stored objects, which lose the field at the next read, and manifests that set it";
    FIELD_REQUIRED = Breaking "field-required" "manifests and clients that leave the field out, and every edit beside it in a stored object without it";
    FIELD_CLAIMED = Breaking "field-claimed" "objects that keep data of their own under this name, which is now validated and pruned";
    STATUS_OPTIONAL = Breaking "status-field-optional" "clients that count on the field when they read a status";
    TYPE_CHANGED = Breaking "type-changed" "writers of the old type, and typed clients, for which one stored object of the wrong type fails a whole list";
    TIGHTENED = Breaking "tightened" REFUSED;
    RULE_TIGHTENED = Breaking "rule-tightened" "manifests and clients that write a value which the rule refuses, and restores of stored objects that hold one; it could not be shown that there is none";
    CONDITION_CHANGED = Breaking "condition-changed" "writers, if the new condition refuses a value that the old one allowed, which could not be ruled out";
    TRANSITION_RULE = Breaking "transition-rule" "updates that were allowed: a rule with `oldSelf` makes no exception for stored objects";
    DEFAULT_CHANGED = Breaking "default-changed" "manifests that leave the field out, and stored objects without it, which now read differently";
    LIST_MERGED = Breaking "merge-changed" "server-side apply. A manager owns the stored list whole, so its next apply cannot remove an item: `[a]` over `[a, b]` keeps `b`, however often it is repeated. An apply that holds a duplicate now fails. Before the upgrade, find duplicates with `validate --stored`; after it, have each manager apply its manifest once unchanged";
    MADE_ATOMIC = Breaking "merge-changed" "server-side apply, where managers that each own a part now conflict, and one that forces deletes the other's part";
    MERGE_CHANGED = Breaking "merge-changed" "server-side apply, where ownership of the parts changes; a set or keyed list also refuses duplicates";
    PRUNED = Breaking "unknown-fields-pruned" "stored objects, which lose their undeclared fields at the next read";
    EMBEDDING_CHANGED = Breaking "embedding-changed" "objects with a value here: its `apiVersion`, `kind` and `metadata` are checked and pruned differently";

    HELD_TO_RANGE = Review "held-to-format" "only values that a type of the declared format could never read, such as 70000 for a `uint16`; `validate --stored` finds them";
    HELD_TO_PATTERN = Review "held-to-format" "only strings that a type of the declared format could never read, such as a time in the zone `+99:99`; `validate --stored` finds them";
    NEWER_RELEASE = Review "needs-newer-kubernetes" "users of older clusters, where the CRD no longer installs";
    STORAGE_MOVED = Review "storage-moved" "stored objects, which keep the old version until they are written again, and rollbacks";
    CONVERSION_CHANGED = Review "conversion-changed" "every read and write in a version that is not the stored one";
    VERSIONS_DIFFER = Review "versions-differ" "clients of this version: without a webhook it reads and writes the stored version's data as it is";
    DEPRECATED = Review "version-deprecated" "its clients, which now get a warning";
    SHORT_NAME_ADDED = Review "short-name-added" "users of another resource with the same short name, if there is one";
    COLUMNS_CHANGED = Review "columns-changed" "scripts that parse the table of `kubectl get`";
    DEFAULT_ADDED = Review "default-added" "stored objects, which show the default at the next read; safe if it is how they behaved before";
    FIELD_OPTIONAL = Review "field-optional" "typed clients that cannot decode an object without the field";
    VALUES_ADDED = Review "values-added" "typed clients that cannot decode the new values, such as a Rust enum without a catch-all variant";
    GRANULAR = Review "merge-granular" "server-side apply, where fields that one manager replaced together may now have several owners";
    STATUS_CLAIMED = Review "status-field-claimed" "controllers that already write something else under this name in the status";
    UNUSED_VERSION_REMOVED = Review "unused-version-removed" "objects whose `metadata.managedFields` still names the version: every server-side apply to one fails until those entries are patched out";

    ADDED = Safe "added" NOBODY;
    LOOSENED = Safe "loosened" NOBODY;
    HARMLESS = Safe "harmless" NOBODY;
    DOCUMENTATION = Safe "documentation" NOBODY;
}
