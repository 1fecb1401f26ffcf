# What `Diff` finds between the CRDs `old` and `new`; a row without one has no CRD on that side.
# `help` is a part of whom the change affects. table.rs explains the other keys.
rows:
- breaking: crd-removed
  at: ""
  help: every user of the resource
  old: {}
- breaking: crd-renamed
  at: ""
  help: every user of the resource
  old: {}
  new: {crd: {metadata: {name: lights.example.com}, spec: {names: {plural: lights}}}}
- breaking: update-refused
  at: ""
  help: whoever upgrades
  old: {}
  new: {crd: {spec: {scope: Cluster}}}
- breaking: not-installable
  at: spec
  help: whoever installs or upgrades
  old: {spec: {type: integer, default: 5}}
  new: {spec: {type: integer, default: 5, maximum: 1}}
- breaking: name-removed
  at: ""
  help: clients and scripts that use the old name
  old: {crd: {spec: {names: {shortNames: [lm]}}}}
  new: {}
- breaking: version-removed
  at: ""
  help: the update while the version is in `status.storedVersions`
  old: {second: {}}
  new: {}
- breaking: version-unserved
  at: ""
  help: "its clients, which get 404"
  old: {second: {}}
  new: {second: {served: false}}
- breaking: conversion-loses-data
  at: spec.a
  help: without a webhook
  old: {spec: {type: object, properties: {a: {type: string}}}}
  new: {spec: {type: object, properties: {a: {type: string}}}, second: {schema: {openAPIV3Schema: {properties: {spec: {properties: {a: {type: integer}}}}}}}}
- breaking: status-subresource
  at: ""
  help: and `generation` moves at other times
  old: {}
  new: {version: {subresources: {status: {}}}}
- breaking: scale-changed
  at: ""
  help: autoscalers and `kubectl scale`
  old: {version: {subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a}}}}
  new: {}
- breaking: selectable-field-removed
  at: ""
  help: lists and watches that select by the field
  old: {spec: {type: object, properties: {a: {type: string}}}, version: {selectableFields: [{jsonPath: .spec.a}]}}
  new: {spec: {type: object, properties: {a: {type: string}}}}
- breaking: field-removed
  at: spec.a
  help: stored objects
  old: {spec: {type: object, properties: {a: {type: string}}}}
  new: {}
- breaking: field-required
  at: spec.a
  help: manifests and clients that leave the field out
  old: {spec: {type: object, properties: {a: {type: string}}}}
  new: {spec: {type: object, required: [a], properties: {a: {type: string}}}}
- breaking: field-claimed
  at: spec.a
  help: objects that keep data of their own under this name
  old: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  new: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: string}}}}
- breaking: status-field-optional
  at: status.a
  help: clients that count on the field when they read a status
  old: {root: {properties: {status: {type: object, required: [a], properties: {a: {type: string}}}}}}
  new: {root: {properties: {status: {type: object, properties: {a: {type: string}}}}}}
- breaking: type-changed
  at: spec
  help: writers of the old type
  old: {spec: {type: string}}
  new: {spec: {type: integer}}
- breaking: tightened
  at: spec
  help: manifests and clients that write a value which is now
  old: {spec: {type: integer, maximum: 9}}
  new: {spec: {type: integer, maximum: 8}}
- breaking: rule-tightened
  at: spec
  help: a value which the rule refuses
  old: {spec: {type: integer}}
  new: {spec: {type: integer, x-kubernetes-validations: [{rule: self % 3 == 1}]}}
- breaking: transition-rule
  at: spec
  help: a rule with `oldSelf` makes no exception for stored objects
  old: {spec: {type: integer}}
  new: {spec: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}
- breaking: default-changed
  at: spec
  help: manifests that leave the field out
  old: {spec: {type: integer, default: 1}}
  new: {spec: {type: integer, default: 2}}
- breaking: merge-changed
  at: spec
  help: apply its manifest once unchanged
  old: {spec: {type: array, items: {type: string}}}
  new: {spec: {type: array, items: {type: string}, x-kubernetes-list-type: set}}
- breaking: merge-changed
  at: spec
  help: now conflict
  old: {spec: {type: object}}
  new: {spec: {type: object, x-kubernetes-map-type: atomic}}
- review: held-to-format
  at: spec
  help: could never read
  old: {spec: {type: integer, format: uint32, minimum: 0}}
  new: {spec: {type: integer, format: int64, minimum: 0, maximum: 4294967295}}
- breaking: tightened
  at: spec
  help: now refused
  old: {spec: {type: integer, format: int32}}
  new: {spec: {type: integer, format: int32, maximum: 2147483646}}
- breaking: unknown-fields-pruned
  at: spec
  help: stored objects
  old: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  new: {}
- breaking: embedding-changed
  at: spec
  help: its `apiVersion`
  old: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  new: {spec: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}}

- review: needs-newer-kubernetes
  at: spec
  help: users of older clusters
  cel: true
  old: {spec: {type: array, maxItems: 9, items: {type: integer}}}
  new: {spec: {type: array, maxItems: 9, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(i, v, v > i)"}]}}
- review: storage-moved
  at: ""
  help: stored objects
  old: {second: {}}
  new: {version: {storage: false}, second: {storage: true}}
- review: conversion-changed
  at: ""
  help: every read and write in a version that is not the stored one
  old: {second: {}}
  new: {second: {}, crd: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "https://127.0.0.1/"}}}}}}
- review: versions-differ
  at: spec
  help: clients of this version
  old: {spec: {type: integer}}
  new: {spec: {type: integer}, second: {schema: {openAPIV3Schema: {properties: {spec: {maximum: 9}}}}}}
- review: version-deprecated
  at: ""
  help: "its clients, which now get a warning"
  old: {}
  new: {version: {deprecated: true}}
- review: short-name-added
  at: ""
  help: users of another resource with the same short name
  old: {}
  new: {crd: {spec: {names: {shortNames: [lm]}}}}
- review: columns-changed
  at: ""
  help: scripts that parse the table of `kubectl get`
  old: {version: {additionalPrinterColumns: [{name: Name, type: string, jsonPath: .metadata.name}]}}
  new: {}
- review: default-added
  at: spec.a
  help: next read
  old: {}
  new: {spec: {type: object, properties: {a: {type: integer, default: 1}}}}
- review: field-optional
  at: spec.a
  help: typed clients that cannot decode an object without the field
  old: {spec: {type: object, required: [a], properties: {a: {type: string}}}}
  new: {spec: {type: object, properties: {a: {type: string}}}}
- review: values-added
  at: spec
  help: typed clients that cannot decode the new values
  old: {spec: {type: string, enum: [a]}}
  new: {spec: {type: string, enum: [a, b]}}
- review: merge-granular
  at: spec
  help: server-side apply
  old: {spec: {type: object, x-kubernetes-map-type: atomic}}
  new: {}
- breaking: condition-changed
  at: spec
  help: new condition
  old: {spec: {type: string, not: {pattern: ^a}}}
  new: {spec: {type: string, not: {pattern: b$}}}

- safe: added
  at: ""
  help: nobody
  new: {}
- safe: added
  at: spec.a
  help: nobody
  old: {}
  new: {spec: {type: object, properties: {a: {type: string}}}}
- safe: loosened
  at: spec
  help: nobody
  old: {spec: {type: integer, maximum: 8}}
  new: {spec: {type: integer, maximum: 9}}
- safe: harmless
  at: spec
  help: nobody
  old: {spec: {type: string}}
  new: {spec: {type: string, minLength: 0}}
- safe: documentation
  at: spec
  help: nobody
  old: {}
  new: {spec: {type: object, description: A lamp.}}
- review: status-field-claimed
  at: status.hours
  help: controllers that already write something else
  old:
    version: {subresources: {status: {}}}
    root: {properties: {status: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  new:
    version: {subresources: {status: {}}}
    root: {properties: {status: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {hours: {type: string}}}}}
- review: unused-version-removed
  at: ""
  help: metadata.managedFields
  old: {second: {served: false}, crd: {status: {storedVersions: [v1]}}}
  new: {}
