# What `Crd::from_json` and `Crd::check` find. table.rs explains the keys.
# The cluster tests send each CRD to a server, which must refuse the errors and take the warnings.
rows:
# Decoding
- error: not-a-crd
  at: apiVersion
  help: "write `apiextensions.k8s.io/v1`"
  crd: {apiVersion: apiextensions.k8s.io/v1beta1}
- error: invalid-crd-metadata
  at: metadata.labels.a
  help: at most 63 letters
  crd: {metadata: {labels: {a: not valid}}}
- error: invalid-crd-metadata
  at: metadata.finalizers[0]
  help: "use an optional DNS name and `/`"
  crd: {metadata: {finalizers: [not valid]}}
- error: wrong-json-type
  at: spec
  help: write a whole number of at most 64 bits
  spec: {type: string, maxLength: "3"}
- error: wrong-json-type
  at: spec
  help: "`exclusiveMinimum: true`"
  spec: {type: integer, exclusiveMinimum: 1}
- error: unknown-key
  at: spec
  help: "did you mean `maximum`?"
  spec: {type: integer, maximun: 1}
- warning: unknown-key
  at: spec[*]
  help: "`maximum`"
  spec: {type: array, items: {type: integer, maximun: 1}}
- error: unknown-word
  at: spec.scope
  help: "did you mean `Namespaced`?"
  crd: {spec: {scope: Namespace}}
- error: unknown-word
  at: spec
  help: write one of boolean
  spec: {type: int}
- error: missing-key
  at: spec.scope
  help: "write `scope: Namespaced` or `scope: Cluster`"
  crd: {spec: {scope: null}}
- error: missing-key
  at: spec.versions[0].schema
  help: every version needs `schema.openAPIV3Schema`
  version: {schema: null}
- error: forbidden-key
  at: spec
  help: "write `x-kubernetes-list-type: set`"
  spec: {type: array, items: {type: string}, uniqueItems: true}
- error: forbidden-key
  at: spec
  help: write the schema out in each place that uses it
  spec: {type: object, $ref: "#/a"}
- error: forbidden-key
  at: spec.preserveUnknownFields
  help: "`x-kubernetes-preserve-unknown-fields: true` in the schema"
  crd: {spec: {preserveUnknownFields: true}}

# Names, versions and conversion
- error: invalid-crd-name
  at: metadata.name
  help: "write `name: lamps.example.com`"
  crd: {metadata: {name: lamp.example.com}}
- error: invalid-group
  at: spec.group
  help: use a domain of yours
  crd: {metadata: {name: lamps.example}, spec: {group: example}}
- error: protected-group
  at: spec.group
  help: "`api-approved.kubernetes.io` to the URL of the approval"
  crd: {metadata: {name: lamps.a.k8s.io}, spec: {group: a.k8s.io}}
- error: invalid-name
  at: spec.names.shortNames[0]
  help: use 1 to 63 lower-case letters
  crd: {spec: {names: {shortNames: [Lm]}}}
- error: invalid-name
  at: spec.names.listKind
  help: "leave it out, which gives `LampList`"
  crd: {spec: {names: {listKind: Lamp}}}
- error: invalid-version-name
  at: spec.versions[0].name
  help: such as `v1` or `v2beta1`
  version: {name: V1}
- error: invalid-version-name
  at: spec.versions[1].name
  help: rename or remove one
  second: {name: v1}
- error: storage-version
  at: spec.versions
  help: "give exactly one version `storage: true`"
  version: {storage: false}
- error: storage-version
  at: spec.versions
  help: "give exactly one version `storage: true`"
  second: {storage: true}
- error: invalid-deprecation-warning
  at: spec.versions[0].deprecationWarning
  help: "add `deprecated: true`, or remove it"
  version: {deprecationWarning: use v2}
- error: invalid-deprecation-warning
  at: spec.versions[0].deprecationWarning
  help: shorten it
  version: {deprecated: true, deprecationWarning: {repeat: a, times: 257}}
- error: invalid-webhook
  at: spec.conversion.webhook.clientConfig.url
  help: "write it like `https://webhook.example.com:8443/convert`"
  crd: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "http://127.0.0.1/"}}}}}
- error: invalid-webhook
  at: spec.conversion.webhook.conversionReviewVersions
  help: add `v1` to `conversionReviewVersions`
  crd: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v9], clientConfig: {url: "https://127.0.0.1/"}}}}}

# Columns, scale and selectable fields
- error: invalid-scale-path
  at: spec.versions[0].subresources.scale.specReplicasPath
  help: write it like `.spec.replicas`
  spec: {type: integer}
  version: {subresources: {scale: {specReplicasPath: .spec, statusReplicasPath: .spec}}}
- error: invalid-column
  at: spec.versions[0].additionalPrinterColumns[0].jsonPath
  help: write `.spec`
  spec: {type: string}
  version: {additionalPrinterColumns: [{name: A, type: string, jsonPath: spec}]}
- warning: path-to-nowhere
  at: spec.versions[0].additionalPrinterColumns[0].jsonPath
  help: "did you mean `a`?"
  spec: {type: object, properties: {a: {type: string}}}
  version: {additionalPrinterColumns: [{name: A, type: string, jsonPath: .spec.b}]}
- warning: path-to-wrong-type
  at: spec.versions[0].additionalPrinterColumns[0].jsonPath
  help: give the column the type `string`
  spec: {type: object, properties: {a: {type: string}}}
  version: {additionalPrinterColumns: [{name: A, type: integer, jsonPath: .spec.a}]}
- error: invalid-selectable-field
  at: spec.versions[0].selectableFields[0].jsonPath
  help: "did you mean `a`?"
  release: 31
  spec: {type: object, properties: {a: {type: string}}}
  version: {selectableFields: [{jsonPath: .spec.b}]}
- error: invalid-selectable-field
  at: spec.versions[0].selectableFields[0].jsonPath
  help: "choose a string, an integer or a boolean"
  release: 31
  version: {selectableFields: [{jsonPath: .spec}]}
- warning: selectable-fields-ignored
  at: spec.versions[0].selectableFields
  help: "`--kubernetes 1.31`"
  release: 30
  spec: {type: object, properties: {a: {type: string}}}
  version: {selectableFields: [{jsonPath: .spec.a}]}

# Schemas
- error: missing-type
  at: spec
  help: add `type`
  spec: {maxLength: 1}
- error: missing-items
  at: spec
  help: add `items`
  spec: {type: array}
- error: conflicting-keywords
  at: spec
  help: move the map into a field of its own
  spec: {type: object, properties: {a: {type: string}}, additionalProperties: {type: string}}
- error: conflicting-keywords
  at: spec
  help: remove one of them
  spec: {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true}
- error: invalid-root
  at: ""
  help: "put the value in a field, such as `spec`"
  root: {type: string, properties: null}
- error: invalid-root
  at: ""
  help: move it under `spec`
  root: {anyOf: [{required: [spec]}]}
  version: {subresources: {status: {}}}
- error: invalid-resource-field
  at: kind
  help: "write `type: string`, or leave `kind` out"
  root: {properties: {kind: {type: integer}}}
- error: invalid-resource-field
  at: metadata
  help: only `name` and `generateName` can be restricted
  root: {properties: {metadata: {type: object, properties: {labels: {type: object}}}}}
- error: invalid-embedded-resource
  at: spec
  help: "add `x-kubernetes-preserve-unknown-fields: true`"
  spec: {type: object, x-kubernetes-embedded-resource: true}
- error: not-structural
  at: spec
  help: move it to the same place outside
  spec: {type: string, anyOf: [{description: A.}]}
- error: not-structural
  at: other
  help: declare it outside `allOf`
  root: {anyOf: [{properties: {other: {minLength: 1}}}]}
- error: invalid-pattern
  at: spec
  help: say what may match instead
  spec: {type: string, pattern: "(?=a)"}
- error: invalid-pattern
  at: spec
  help: "use `+` and a length limit"
  spec: {type: string, pattern: "a{1001}"}
- error: invalid-list-type
  at: spec
  help: remove it
  spec: {type: string, x-kubernetes-list-type: set}
- error: invalid-list-type
  at: spec
  help: remove `nullable` from `items`
  spec: {type: array, items: {type: string, nullable: true}, x-kubernetes-list-type: set}
- error: invalid-list-key
  at: spec
  help: add it to `required` in `items`
  spec: {type: array, items: {type: object, properties: {a: {type: string}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}
- error: invalid-list-key
  at: spec
  help: with `x-kubernetes-list-map-keys`
  spec: {type: array, items: {type: object, properties: {a: {type: string}}}, x-kubernetes-list-type: map}
- error: invalid-map-type
  at: spec
  help: remove it
  spec: {type: string, x-kubernetes-map-type: atomic}
- warning: set-of-compounds
  at: spec
  help: or make it a plain list
  spec: {type: array, items: {type: object, x-kubernetes-map-type: atomic}, x-kubernetes-list-type: set}
- error: invalid-default
  at: spec
  help: write a number that is at most 9
  spec: {type: integer, maximum: 9, default: 10}
- error: invalid-default
  at: spec
  help: "remove it; this object has no fields"
  spec: {type: object, default: {a: 1}}
- error: misplaced-default
  at: kind
  help: remove `default`
  root: {properties: {kind: {type: string, default: Lamp}}}
- warning: unsatisfiable
  at: spec
  help: swap or widen the bounds
  spec: {type: integer, minimum: 2, maximum: 1}
- warning: unsatisfiable
  at: spec
  help: move `enum` into `allOf`
  spec: {type: string, nullable: true, enum: [a]}
- warning: idle-keyword
  at: spec
  help: "did you mean `maxItems`?"
  spec: {type: array, items: {type: string}, maxLength: 1}
- warning: unknown-format
  at: spec
  help: or a format such as `date-time`
  spec: {type: string, format: datetme}
- warning: invalid-enum-value
  at: spec
  help: "remove the value, or widen the limit"
  spec: {type: string, maxLength: 1, enum: [a, bb]}
- warning: invalid-example
  at: spec
  help: write a number that is at most 9
  spec: {type: integer, maximum: 9, example: 10}

# Size
- warning: too-large-to-apply
  at: spec
  help: use `kubectl apply --server-side`
  spec: {type: object, description: {repeat: a, times: 270000}}
- error: crd-too-large
  at: spec
  help: shorten descriptions
  spec: {type: object, description: {repeat: a, times: 3200000}}

# Rules
- error: rule-blank
  at: spec
  help: "such as `self.size() > 0`"
  spec: {type: string, x-kubernetes-validations: [{rule: " "}]}
- error: rule-message
  at: spec
  help: write it on one line
  spec: {type: string, x-kubernetes-validations: [{rule: "true", message: "a\nb"}]}
- error: rule-field-path
  at: spec
  help: "did you mean `a`?"
  spec: {type: object, properties: {a: {type: string}}, x-kubernetes-validations: [{rule: "true", fieldPath: .b}]}
- error: rule-syntax
  at: spec
  help: "such as `self.min <= self.max`"
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: self >}]}
- error: rule-too-large
  at: spec
  help: split it into several rules
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: {repeat: "true && ", times: 13000}}]}
- error: rule-on-untyped-value
  at: spec
  help: "give the value a type, or remove the rule"
  cel: true
  spec: {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: "true"}]}
- error: rule-unknown-name
  at: spec
  help: "did you mean `self`?"
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: slef > 0}]}
- error: rule-unknown-field
  at: spec
  help: "did you mean `watts`?"
  cel: true
  spec: {type: object, properties: {watts: {type: integer}}, x-kubernetes-validations: [{rule: self.wats > 0}]}
- error: rule-type
  at: spec
  help: write a condition that holds for a valid value
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: self + 1}]}
- error: rule-needs-newer-release
  at: spec
  help: "`--kubernetes 1.33`"
  cel: true
  release: 30
  spec: {type: array, maxItems: 9, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(i, v, v > i)"}]}
- error: rule-constant
  at: spec
  help: "write it like `duration('1h30m')`"
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: "duration('1 day') > duration('1s')"}]}
- error: rule-old-self
  at: spec[*]
  help: or move the rule up to the list
  cel: true
  spec: {type: array, maxItems: 9, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}
- error: rule-cost
  at: spec
  help: the list `spec` has no limit
  cel: true
  spec: {type: array, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a == b))"}]}
- error: schema-cost
  at: spec
  help: the list `spec` has no limit
  cel: true
  spec:
    type: array
    items: {type: integer}
    x-kubernetes-validations: [&r {rule: "self.all(a, a > 0)"}, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r, *r]
- warning: rules-unchecked
  at: ""
  help: feature `cel`
  cel: false
  spec: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
- warning: rule-unguarded
  at: spec
  help: "write `!has(self.min) || self.min > 0`"
  cel: true
  spec: {type: object, properties: {min: {type: integer}}, x-kubernetes-validations: [{rule: self.min > 0}]}
- warning: inexact-immutable
  at: spec
  help: remove `nullable`
  spec: {type: object, properties: {note: {type: string, nullable: true}}, x-kubernetes-validations: [{rule: self == oldSelf}]}
- warning: inexact-immutable
  at: spec
  help: oldSelf.exists(b, a == b)
  spec: {type: array, x-kubernetes-list-type: set, items: {type: string, format: date}, x-kubernetes-validations: [{rule: self == oldSelf}]}
- warning: rule-unreliable
  at: spec
  help: a.containsIP(b.ip())
  cel: true
  release: 31
  spec: {type: string, maxLength: 50, x-kubernetes-validations: [{rule: "cidr('10.0.0.0/8').containsCIDR(self)"}]}
- warning: rule-unreliable
  at: spec
  help: select the field with `.?`
  cel: true
  spec: {type: object, required: [port], properties: {port: {x-kubernetes-int-or-string: true}}, x-kubernetes-validations: [{rule: self.port.orValue(80) != 0}]}
# Later releases
- warning: bound-outside-format
  at: spec
  help: change the format to `int64`
  spec: {type: integer, format: int32, maximum: 4294967295}
- warning: bound-outside-format
  at: spec
  help: change the format to `double`
  spec: {type: number, format: float, minimum: -1.0e+39}
- warning: bound-outside-format
  at: spec
  help: use a whole factor
  spec: {type: integer, multipleOf: 2.5}
- warning: invalid-default
  at: spec
  help: fix the bound
  spec: {type: integer, format: int32, maximum: 4294967295, default: 1}
- warning: invalid-default
  at: spec
  help: write a whole number from -2147483648 to 2147483647
  spec: {type: integer, format: int32, default: 4294967295}
- warning: invalid-enum-value
  at: spec
  help: remove the value
  spec: {type: string, format: uri, enum: ["http://a:1,b:2"]}
# Delivery
- warning: unportable-text
  at: spec
  help: take that character out
  spec: {type: string, description: "a\u0080b"}
- warning: unportable-text
  at: spec["<<"]
  help: rename it
  spec: {type: object, properties: {"<<": {type: string}}}
# Second writes
- warning: root-items
  at: ""
  help: move it under `spec`
  root: {properties: {items: {type: string}}}
- warning: path-to-null
  at: spec.versions[0].additionalPrinterColumns[0].jsonPath
  help: remove `nullable`
  spec: {type: string, nullable: true}
  version: {additionalPrinterColumns: [{name: Owner, type: string, jsonPath: .spec}]}
- warning: versions-differ
  at: spec.versions[1]
  help: a webhook in `spec.conversion`
  spec: {type: integer}
  second: {schema: {openAPIV3Schema: {properties: {spec: {maximum: 9}}}}}
- warning: lossy-conversion
  at: spec.versions[1]
  help: give both versions the same fields
  second: {schema: {openAPIV3Schema: {properties: {extra: {type: string}}}}}
