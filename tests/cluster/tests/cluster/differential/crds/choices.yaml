# What the edits choose from. It has a kind only so that it reads as a manifest.
apiVersion: tests/v1
kind: Choices

# By JSON pointer; `*` is any version.
settings:
  /apiVersion: [apiextensions.k8s.io/v1beta1, apiextensions.k8s.io/v1]
  /status: [{}, {storedVersions: [v0], conditions: null}, {other: 1}]
  /metadata/name: ["", other.example.com, Samples.example.com]
  /metadata/namespace: [default, ""]
  /metadata/generateName: ["", a-]
  /metadata/generation: [-1, 7]
  /metadata/creationTimestamp: [null, "2030-01-31T09:30:00Z", today]
  /metadata/finalizers: [[], [example.com/a], [a b], a]
  /metadata/ownerReferences: [[{}], [{apiVersion: v1, kind: Namespace, name: a, uid: b}]]
  /metadata/other: [1]
  /metadata/labels: [{a: b}, {a.io/B_c: ""}, {a: b c}, {a/b/c: d}, {A.io/b: c}, {/a: b}, {a: 1}, {a: null}, {a: -b}]
  /metadata/annotations:
    - {A.io/b: "any text!"}
    - {a b: c}
    - {a: true}
    - {api-approved.kubernetes.io: "unapproved, for a test"}
    - {api-approved.kubernetes.io: "https://example.com/1#a"}
    - {api-approved.kubernetes.io: example.com/1}
    - {api-approved.kubernetes.io: /path}
    - {api-approved.kubernetes.io: ""}
  /spec/group: ["", nodot, A.io, a..io, a_b.io, 1.2, "1.2", k8s.io, a.k8s.io, x-k8s.io, a.kubernetes.io, a.b-c.io]
  /spec/scope: [Cluster, Namespaced, cluster, "", null]
  /spec/preserveUnknownFields: [true, false]
  /spec/version: [v1]
  /spec/names/kind: ["", a, A-b, A_b, 1A, É, {letters: 59}, {letters: 60}]
  /spec/names/listKind: ["", Fleet, Crate, Sample, a.b, ALLOFTHEM, {letters: 63}, {letters: 64}]
  /spec/names/plural: ["", As, a-b, a.b, 1a, a-, {letters: 63}, {letters: 64}]
  /spec/names/singular: ["", one, One, fleets]
  /spec/names/shortNames: [[], [a, a], [A], [""], [a1, b-c], a, [null]]
  /spec/names/categories: [[all], [a b], [-a]]
  /spec/versions: [[], null]
  /spec/versions/*/name: ["", v1, v2, foo, V1, v1.0, "1"]
  /spec/versions/*/served: [false, null, "yes"]
  /spec/versions/*/storage: [true, false]
  /spec/versions/*/deprecated: [true, false]
  /spec/versions/*/deprecationWarning: ["", use v2, "é ✓", "a\nb", "a\u00a0b", "a\u200bb", {letters: 256}, {letters: 257}]
  /spec/versions/*/schema:
    - null
    - {}
    - {openAPIV3Schema: {}}
    - {openAPIV3Schema: {type: object}}
    - {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}
    - {openAPIV3Schema: {x-kubernetes-int-or-string: true}}
  /spec/versions/*/subresources: [{}, {status: {}}, {status: null}, {status: {a: 1}}, {scale: {}}]
  /spec/versions/*/subresources/scale/specReplicasPath: ["", .spec, .spec., spec.a, .status.a, ".spec.a[0]"]
  /spec/versions/*/subresources/scale/statusReplicasPath: ["", .spec.a, .status.other]
  /spec/versions/*/subresources/scale/labelSelectorPath: ["", .spec.a, .metadata.name, status.a]
  /spec/versions/*/additionalPrinterColumns/0/name: ["", any name]
  /spec/versions/*/additionalPrinterColumns/0/type: ["", object, number, date, null]
  /spec/versions/*/additionalPrinterColumns/0/format: ["", int32, name, date-time, password, uri]
  /spec/versions/*/additionalPrinterColumns/0/priority: [-1, 2147483647, 2147483648, 0.5]
  /spec/versions/*/additionalPrinterColumns/0/jsonPath: ["", ., spec.a, "{.a}", ".a[", ".a[?(@.b=", ..a, ".é\\"]
  /spec/versions/*/selectableFields:
    - []
    - [{}]
    - [{jsonPath: .metadata.name}]
    - [{jsonPath: .kind}]
    - [{jsonPath: spec.mode}]
    - [{jsonPath: .spec.mode.}]
    - [{jsonPath: ".spec['mode']"}]
    - [{jsonPath: .spec.mode}, {jsonPath: .spec.mode}]
    - [{jsonPath: .spec.tags.a}, {jsonPath: .spec.tags.b}, {jsonPath: .spec.tags.c}, {jsonPath: .spec.tags.d},
       {jsonPath: .spec.tags.e}, {jsonPath: .spec.tags.f}, {jsonPath: .spec.tags.g}, {jsonPath: .spec.tags.h}]
    - [{jsonPath: .spec.tags.a}, {jsonPath: .spec.tags.b}, {jsonPath: .spec.tags.c}, {jsonPath: .spec.tags.d},
       {jsonPath: .spec.tags.e}, {jsonPath: .spec.tags.f}, {jsonPath: .spec.tags.g}, {jsonPath: .spec.tags.h},
       {jsonPath: .spec.tags.i}]
  /spec/conversion: [{}, {strategy: None}, {strategy: Webhook}, {strategy: None, webhook: {}}]
  /spec/conversion/strategy: [None, Webhook, webhook, ""]
  /spec/conversion/webhook/conversionReviewVersions: [[], [v1beta1], [v2], [v2, v1], [v1, v1], [v1, V2]]
  /spec/conversion/webhook/clientConfig:
    - {}
    - {url: ""}
    - {url: "https://hook.invalid"}
    - {url: "HTTPS://hook.invalid:8443/A_b?#"}
    - {url: "http://hook.invalid"}
    - {url: "https:///a"}
    - {url: "https://me@hook.invalid"}
    - {url: "https://hook.invalid?a"}
    - {url: "https://hook.invalid#a"}
    - {url: "https://hook.invalid:x"}
    - {url: "https://hook.invalid/%zz"}
    - {url: "https://ho ok.invalid"}
  /spec/conversion/webhook/clientConfig/url: ["https://hook.invalid"]
  /spec/conversion/webhook/clientConfig/caBundle: ["", aGk=, aGk, "aG\nk=", "!!!!"]
  /spec/conversion/webhook/clientConfig/service/name: ["", Any Name]
  /spec/conversion/webhook/clientConfig/service/namespace: ["", null]
  /spec/conversion/webhook/clientConfig/service/port: [0, 1, 65535, 65536, -1]
  /spec/conversion/webhook/clientConfig/service/path: ["", /, //, a, ab, /a/, /a//, /a//b, /A, /a_b, /a.b/c-d]

keywords:
  type: [string, integer, number, boolean, array, object, "null", "", int, [string]]
  format: [date-time, date, duration, byte, int32, int64, float, uint8, uuid, k8s-short-name, ""]
  title: [A title, ""]
  description: [Some words., ""]
  example: [1, {a: b}]
  externalDocs: [{url: "https://example.com"}, {}, {link: a}]
  nullable: [true, false]
  enum: [[], [a, b], [1, 1], [null], [{}], a]
  minimum: [0, 1.5, 100, -1, "1"]
  maximum: [0, 1.5, 100, 9223372036854775807]
  exclusiveMinimum: [true, false, 0]
  exclusiveMaximum: [true, false]
  multipleOf: [0, 2, 0.5, -1]
  minLength: [0, 3, -1, 1.5]
  maxLength: [0, 3, 100000, -1]
  minItems: [0, 2]
  maxItems: [0, 1, 100000, -1]
  minProperties: [0, 1]
  maxProperties: [0, 1, 100000]
  uniqueItems: [true, false]
  required: [[], [name], [name, name], [other], [metadata], true]
  items: [{type: string}, {}, [], [{type: string}], true]
  properties: [{}, {a: {type: string}}, {a: {}}, {a: null}, {metadata: {type: object}}, {metadata: {}}]
  additionalProperties: [true, false, {}, {type: string}, {type: string, default: 1}, 1]
  allOf: [[], [{}], [{anyOf: [{type: integer}, {type: string}]}], [{}, {anyOf: [{type: integer}, {type: string}]}]]
  anyOf:
    - []
    - [{type: integer}, {type: string}]
    - [{type: string}, {type: integer}]
    - [{type: integer, example: 1}, {type: string}]
    - [{type: integer, minimum: 0}, {type: string}]
  oneOf: [[{required: [name]}, {required: [other]}], [{type: integer}, {type: string}]]
  not: [{}, {enum: [0]}]
  x-kubernetes-preserve-unknown-fields: [true, true, false]
  x-kubernetes-embedded-resource: [true, false]
  x-kubernetes-int-or-string: [true, false]
  x-kubernetes-list-type: [atomic, set, map, "", other]
  x-kubernetes-list-map-keys: [[], [name], [name, name], [name, protocol], [other], [port]]
  x-kubernetes-map-type: [atomic, granular, ""]
  x-kubernetes-validations: [[], [{rule: "true"}]]
  const: [1]
  $ref: ["#/a", ""]
  $schema: [a, ""]
  id: [a, ""]
  definitions: [{}, {a: {}}]
  dependencies: [{}, {a: [b]}]
  patternProperties: [{}, {a: {}}]
  additionalItems: [false, {}]

names: [metadata, metadata, kind, apiVersion, name, generateName, labels, other, a-b, ""]

schemas:
  - {type: string}
  - {type: string, default: a}
  - {type: string, default: "A b/c/d"}
  - {type: string, maxLength: 5, x-kubernetes-validations: [{rule: "self != 'a'"}]}
  - {type: integer, default: 1}
  - {type: object}
  - {type: object, default: {}}
  - {type: object, description: Some words.}
  - {type: object, properties: {name: {type: string, pattern: "^a"}}}
  - {type: object, properties: {name: {type: integer}, generateName: {type: string}}}
  - {type: object, additionalProperties: {type: string, default: a}}
  - {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
  - {type: array, x-kubernetes-list-type: set, items: {type: object}}
  - {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic}}
  - {type: array, x-kubernetes-list-type: set, items: {type: array, items: {type: string}}}
  - {x-kubernetes-preserve-unknown-fields: true}
  - {x-kubernetes-int-or-string: true}

rules:
  - {rule: self == oldSelf}
  - {rule: "!oldSelf.hasValue()", optionalOldSelf: true}
  - {rule: self.size() > 1}
  - {rule: self > 0}
  - {rule: has(self.name)}
  - {rule: "self.matches('^[a-z]+$')"}
  - {rule: "self.all(a, self.exists_one(b, a == b))"}
  - {rule: isIP(self)}
  - {rule: "false"}

ruleSettings:
  rule: ["", " ", "1", "true", "true &&\ntrue"]
  message: ["", " ", "a\nb", "a\n"]
  messageExpression: ["", " ", "'a'", "1", "'a' +", "string(self)"]
  reason: [FieldValueForbidden, FieldValueTooLong, ""]
  fieldPath: ["", " ", .name, name, .replicas, "['mode']", ".ports[0]", .tags.a]
  optionalOldSelf: [true, false]
  other: [1]

strings: ["", a, web, A b, TCP, "80%", 1h, "2030-01-31T09:30:00Z", "2030-01-31", aGk=, example.com/v1, ééé]
numbers: [0, 1, 2, 3, 80, -1, 1.5, 70000, 2147483648]
values: [null, true, false, 0, 1, 1.5, "", a, [], [a], [1, 1], [null], [{}], {}, {a: 1}, {a: null}]
resources:
  - {apiVersion: v1, kind: Pod}
  - {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}}
  - {apiVersion: v1, kind: Pod, metadata: {other: a}}
  - {apiVersion: v1, kind: Pod, metadata: {labels: {a: b c}}}
  - {apiVersion: a/b/c, kind: Pod}
  - {kind: Pod}
