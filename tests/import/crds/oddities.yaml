# Names and descriptions that Rust, rustdoc or clippy could misread, and objects of unusual build.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: options.import.example.com}
spec:
  group: import.example.com
  scope: Namespaced
  names: {kind: Option, plural: options}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            description: |
              Ends a comment: */ and /* and "#. See <name>, [Foo] and [the guide](https://example.com/a).
              ```
              panic!("a doctest");
              ```
              For example:

                  compile_error!("indented");
                    deeper

              * a list item that is long enough to be wrapped, so that its second line is a lazy continuation
              of it
                1. nested
              > a quote
              TODO: dropped by the derive
              ---
              +optional
            properties:
              type: {type: string, description: "+kubebuilder:validation:Required"}
              self: {type: string, description: "Tab\tand \u202e and \0 and \u200b."}
              Self: {type: object, properties: {gen: {type: boolean}}}
              1st: {type: object, properties: {"": {type: string}, "a.b/c": {type: string, description: "```rust\nunclosed"}}}
              foo-bar: {type: string}
              fooBar: {type: string}
              foo_bar: {type: string}
              podIPs: {type: array, items: {type: string}}
              größe: {type: string, default: "\\d \"#\n"}
              "世": {type: string}
              $ref: {type: string}
              other: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {other: {type: string}}}
              operator: {type: string, enum: ["", "=", "!=", "=~", "*", "1.0", "1.1", self, Self, none, None, NONE, é], default: ""}
              mode: {type: string, enum: [ModeA, ModeB, ModeC, A-B-C]}
              aNameThatIsLongerThanAnyoneWouldTypeAndThatGoesOnAndOnForAWhile:
                type: array
                items: {type: object, properties: {a: {type: string}}}
              level: {type: string, nullable: true, enum: ["-1", "1"]}
              pi: {type: number, default: 3.14159}
              told: {type: object, properties: {word: {type: string, description: Only here.}}}
              untold: {type: object, properties: {word: {type: string}}}
              exactly: {type: string, default: "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"}
              contradiction: {type: string, minLength: 3, maxLength: 2}
              cents: {type: number, multipleOf: 0.5, minimum: 0, maximum: 9}
              anyKeys: {type: object, additionalProperties: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: notes.import.example.com}
spec:
  group: import.example.com
  scope: Namespaced
  names: {kind: Note, plural: notes}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        description: Has no spec, and no status for its subresource.
        type: object
        required: [text]
        properties:
          text: {type: string}
  - name: type
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          text: {type: string}
          status: {type: object, properties: {read: {type: boolean}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: notes.other.example.com}
spec:
  group: other.example.com
  scope: Namespaced
  names: {kind: Note, plural: notes}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec: {type: object, additionalProperties: {type: string}}
          status: {x-kubernetes-preserve-unknown-fields: true}
