# What `Validator` finds. `object` is a merge patch of a valid Lamp, and `old` makes the write an
# update. table.rs explains the other keys.
rows:
- error: object-too-large
  at: ""
  help: keep bulk data outside the object
  spec: {type: string}
  object: {spec: {repeat: a, times: 3200000}}
- error: bound-outside-format
  at: spec
  help: fix the CRD
  release: 36
  spec: {type: integer, format: int32, maximum: 4294967295}
  object: {spec: 1}
- error: wrong-kind
  at: kind
  help: write `Lamp`
  object: {kind: Fan}
- error: unknown-version
  at: apiVersion
  help: "write `example.com/v1`"
  object: {apiVersion: example.com/v2}
- error: unserved-version
  at: apiVersion
  help: "write `example.com/v1`"
  second: {served: false}
  object: {apiVersion: example.com/v2}
- warning: deprecated-version
  at: apiVersion
  help: move the object to a newer version
  version: {deprecated: true}
  second: {deprecated: false}
  object: {}
- error: unknown-field
  at: spec.wats
  help: "did you mean `watts`?"
  spec: {type: object, properties: {watts: {type: integer}}}
  object: {spec: {wats: 1}}
- error: missing-field
  at: spec.a
  help: add `a`
  spec: {type: object, required: [a], properties: {a: {type: string}}}
  object: {spec: {}}
- error: wrong-type
  at: spec[1]
  help: write an integer
  spec: {type: array, items: {type: integer}}
  object: {spec: [1, a]}
- error: not-in-enum
  at: spec
  help: "did you mean `Warm`?"
  spec: {type: string, enum: [Warm, Cold]}
  object: {spec: warm}
- error: out-of-range
  at: spec
  help: write a number that is at most 9
  spec: {type: integer, maximum: 9}
  object: {spec: 10}
- error: out-of-range
  at: spec
  help: write a number that is more than 0
  spec: {type: integer, minimum: 0, exclusiveMinimum: true}
  object: {spec: 0}
- error: not-a-multiple
  at: spec
  help: write a multiple of 5
  spec: {type: integer, multipleOf: 5}
  object: {spec: 7}
- error: too-short
  at: spec
  help: add 1 character
  spec: {type: string, minLength: 2}
  object: {spec: é}
- error: too-long
  at: spec
  help: remove 1 character
  spec: {type: string, maxLength: 2}
  object: {spec: abc}
- error: too-few
  at: spec
  help: add 1 item
  spec: {type: array, items: {type: string}, minItems: 1}
  object: {spec: []}
- error: too-many
  at: spec
  help: remove 1 field
  spec: {type: object, additionalProperties: {type: integer}, maxProperties: 1}
  object: {spec: {a: 1, b: 2}}
- error: pattern-mismatch
  at: spec
  help: "make it match `^a+$`"
  spec: {type: string, pattern: "^a+$"}
  object: {spec: b}
- error: wrong-format
  at: spec
  help: write it like `2030-01-31`
  spec: {type: string, format: date}
  object: {spec: "2030-02-30"}
- error: no-alternative-fits
  at: spec
  help: "fix one of these:"
  spec: {type: integer, anyOf: [{maximum: 1}, {minimum: 9}]}
  object: {spec: 5}
- error: several-alternatives-fit
  at: spec.b
  help: keep only one of them
  spec: {type: object, properties: {a: {type: integer}, b: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]}
  object: {spec: {a: 1, b: 2}}
- error: forbidden-value
  at: spec
  help: write another value
  spec: {type: string, not: {enum: [a]}}
  object: {spec: a}
- error: duplicate-item
  at: spec[2]
  help: remove it
  spec: {type: array, items: {type: string}, x-kubernetes-list-type: set}
  object: {spec: [a, b, a]}
- error: invalid-object-metadata
  at: metadata.name
  help: "`-` and `.`"
  object: {metadata: {name: Desk}}
- error: invalid-scale-value
  at: spec.count
  help: make `spec.count` an integer from 0 to 2147483647
  spec: {type: object, properties: {count: {type: integer}}}
  version: {subresources: {scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}}
  object: {spec: {count: -1}}
- error: unusable-schema
  at: spec
  help: check the CRD first
  spec: {type: string, pattern: "("}
  object: {spec: a}

# Rules
- error: broken-rule
  at: spec
  help: "make this hold: `self >= oldSelf`"
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, message: it cannot shrink}]}
  old: {spec: 2}
  object: {spec: 1}
- warning: broken-rule
  at: spec
  help: change the value so that the rule holds
  cel: true
  spec: {type: integer, x-kubernetes-validations: [{rule: self > 1}]}
  old: {spec: 1}
  object: {spec: 1}
- error: rule-evaluation-failed
  at: spec
  help: set `a`
  cel: true
  spec: {type: object, properties: {a: {type: integer}}, x-kubernetes-validations: [{rule: self.a > 0}]}
  object: {spec: {}}
- error: rule-evaluation-too-costly
  at: spec
  help: use fewer items or shorter strings
  cel: true
  spec: {type: string, maxLength: 20000, x-kubernetes-validations: [{rule: self.contains(self)}]}
  object: {spec: {repeat: a, times: 20000}}
- warning: rules-skipped
  at: spec
  help: "try the object with `kubectl apply --dry-run=server`"
  cel: true
  spec: {type: string, format: date-time, x-kubernetes-validations: [{rule: "self.getHours('Europe/Oslo') > 0"}]}
  object: {spec: "2030-01-31T09:30:00Z"}
- warning: rules-skipped
  at: ""
  help: feature `cel`
  cel: false
  spec: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
  object: {spec: 0}
