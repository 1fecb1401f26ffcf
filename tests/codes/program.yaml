# What only a command line finds, or places in a file. `run` gives the arguments of `crd-schema`, and
# `generate` those of a user's generator. The folder holds `lamps.json`, a valid CRD; `desk.yaml`, a
# valid Lamp; the row's `files`; and the row's `crds`. table.rs explains the other keys.
rows:
# Reading a file
- error: file-too-large
  at: a.yaml
  help: split it
  files: {a.yaml: {repeat: "################", times: 4200000}}
  run: check a.yaml
- error: file-encoding
  at: a.yaml:1:5
  help: \u0001
  files: {a.yaml: "a: b\x01"}
  run: check a.yaml
- error: yaml-syntax
  at: a.yaml:1:6
  help: quote it
  files: {a.yaml: "a: [b?]"}
  run: check a.yaml
- error: helm-template
  at: a.yaml:1:1
  help: helm template
  files: {a.yaml: "{{- if .Values.crds }}\na: b\n{{- end }}\n"}
  run: check a.yaml
- error: repeated-key
  at: a.yaml:2:1
  help: remove one
  files: {a.yaml: "a: 1\na: 2\n"}
  run: check a.yaml
- error: yaml-not-json
  at: a.yaml:1:4
  help: quote it
  files: {a.yaml: "a: .inf"}
  run: check a.yaml
- error: document-too-deep
  at: a.yaml:1:601
  message: levels deep
  files: {a.yaml: {repeat: "- ", times: 400}}
  run: check a.yaml
- error: alias-expansion
  at: "a.yaml:"
  help: fewer aliases
  files:
    a.yaml: |
      a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]
      b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a]
      c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b]
      d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c]
      e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d]
      f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e]
      g: &g [*f, *f, *f, *f, *f, *f, *f, *f, *f]
  run: check a.yaml
- error: not-a-manifest
  at: a.yaml:1:1
  help: "`---`"
  files: {a.yaml: "- a"}
  run: check a.yaml
- error: no-crd
  at: desk.yaml
  help: "`kind: CustomResourceDefinition`"
  run: check desk.yaml
- error: cannot-read
  at: absent.yaml
  message: cannot read
  run: check absent.yaml

# Several CRDs
- error: name-taken
  at: "b.json:"
  help: another name
  crds: {b.json: {crd: {metadata: {name: lights.example.com}, spec: {names: {plural: lights}}}}}
  run: check lamps.json b.json
- error: repeated-crd
  at: "b.json:"
  help: only one
  crds: {b.json: {spec: {type: string}}}
  run: validate --crds lamps.json --crds b.json desk.yaml

# validate
- error: no-object
  at: a.yaml
  message: no object
  files: {a.yaml: "# nothing"}
  run: validate --crds lamps.json a.yaml
- error: refused-crd
  at: lamps.example.com
  help: --kubernetes
  crds: {b.json: {version: {storage: false}}}
  run: validate --crds b.json desk.yaml
- warning: near-kind
  at: a.yaml:2:1
  help: "`Lamp`"
  files: {a.yaml: "apiVersion: example.com/v1\nkind: lamps\n"}
  run: validate --crds lamps.json a.yaml
- warning: nothing-validated
  at: a.yaml
  message: no object
  files: {a.yaml: "apiVersion: v1\nkind: Namespace\n"}
  run: validate --crds lamps.json a.yaml
- warning: nothing-updated
  at: old.yaml
  help: the same group, kind
  files: {old.yaml: "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: hall}\n"}
  run: validate --crds lamps.json --old old.yaml desk.yaml

# json-schema
- error: needs-out-dir
  at: 2 schemas
  help: --out-dir
  crds: {b.json: {second: {}}}
  run: json-schema b.json
- error: no-served-version
  at: no version
  message: no schema
  crds: {b.json: {version: {served: false}}}
  run: json-schema b.json
- error: too-many-findings
  at: more findings
  help: fix these first
  files: {a.yaml: {repeat: "a\n---\n", times: 130000}}
  run: validate --crds lamps.json a.yaml
- error: cannot-write
  at: desk.yaml
  message: cannot write
  run: json-schema --out-dir desk.yaml lamps.json

# A generator's folder
- error: missing-file
  at: example.com_lamps.yaml
  help: --check
  files: {out/README.md: ""}
  generate: --out-dir out --check
- error: outdated-file
  at: example.com_lamps.yaml
  help: "kind: Lamp"
  files: {out/example.com_lamps.yaml: ""}
  generate: --out-dir out --check
- warning: stale-file
  at: example.com_fans.yaml
  help: delete it
  crds: {out/example.com_fans.yaml: {crd: {metadata: {name: fans.example.com}, spec: {names: {kind: Fan, plural: fans}}}}}
  generate: --out-dir out
# Settings
- error: bad-config
  at: crd-schema.toml:1:1
  help: did you mean `exclude`?
  files: {crd-schema.toml: "excluded = []"}
  run: check lamps.json
- error: bad-accepted-file
  at: a.toml:1:1
  help: --write-accepted
  files: {a.toml: "[[change]]\ncrd = 'lamps.example.com'"}
  run: diff --accept a.toml lamps.json lamps.json
- warning: unused-acceptance
  at: a.toml:1:1
  help: --write-accepted a.toml
  files: {a.toml: "[[change]]\ncrd = 'lamps.example.com'\ncode = 'crd-removed'"}
  run: diff --accept a.toml lamps.json lamps.json
- error: missing-crd
  at: a.yaml:2:1
  help: --skip other.io/Fan
  files: {a.yaml: "apiVersion: other.io/v1\nkind: Fan\n"}
  run: validate --require-crds --crds lamps.json a.yaml

# Import
- warning: imported-as-keywords
  at: spec.a
  help: the server goes on enforcing it
  crds: {a.json: {spec: {type: object, properties: {a: {type: string, not: {pattern: b}}}}}}
  run: import a.json
- warning: not-imported
  at: spec.conversion
  help: Bundle::conversion
  crds: {a.json: {crd: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "https://example.com"}}}}}}}
  run: import a.json
- warning: not-read
  at: lamps.example.com
  help: remove `optional_spec`
  crds: {a.json: {spec: {type: object, properties: {a: {type: string}}}}}
  run: import --kube a.json
