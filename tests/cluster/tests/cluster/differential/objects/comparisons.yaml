# What the comparisons start from. It has a type so that the manifest reader takes it.
apiVersion: tests.example.com/v1
kind: Comparisons

# By the type that they suit.
rules:
  any:
    - self == oldSelf
    - oldSelf == self
    - self != oldSelf
    - self == self
    - "[self] == [oldSelf]"
    - "self in [oldSelf]"
    - "{'k': self} == {'k': oldSelf}"
  object:
    - "has(self.a) == has(oldSelf.a) && (!has(self.a) || self.a == oldSelf.a)"
    - "[self.?a] == [oldSelf.?a]"
  map:
    - "self.all(k, k in oldSelf && self[k] == oldSelf[k])"
    - "[self[?'a']] == [oldSelf[?'a']]"
  array:
    - "oldSelf.all(a, a in self)"
    - "size(self) == size(oldSelf) && self.all(a, oldSelf.exists(b, a == b))"
    - "size(self + oldSelf) == size(self)"
    - "self + oldSelf == oldSelf + self"
    - "(self + oldSelf).all(a, a in self)"
    - "self + [] == oldSelf"
    - "self == oldSelf.map(a, a)"
    - "self.map(a, a) == oldSelf"
    - "sets.equivalent(self, oldSelf)"

# A schema, then values.
shapes:
  nulls:
    - {type: object, properties: {a: &text {type: string, maxLength: 9, nullable: true}, b: *text}}
    - {}
    - {a: null}
    - {a: p}
    - {b: null}
    - {a: p, b: null}
    - {a: null, b: null}
  nested:
    - {type: object, properties: {a: &inner {type: object, nullable: true, properties: {a: *text, b: *text}}}}
    - {}
    - {a: null}
    - {a: {}}
    - {a: {a: null}}
    - {a: {b: p}}
  spelt:
    - type: object
      properties: {a: {type: string, format: date-time}, b: {type: number}, c: {type: string, format: duration}}
    - {a: "2030-01-31T09:00:00Z"}
    - {a: "2030-01-31T10:00:00+01:00"}
    - {b: 1, c: 1h}
    - {b: 1.0, c: 60m}
  escaped:
    - {type: object, properties: {a: *text, b-c: *text, namespace: *text, d__dash__e: *text}}
    - {b-c: null}
    - {b-c: p}
    - {namespace: null}
    - {d__dash__e: p}
    - {d__dash__e: q}
  open:
    - {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: *text}}
    - {a: null}
    - {b: null}
    - {b: 1}
    - {c: 1}
    - {b: {c: null}}
  map:
    - {type: object, maxProperties: 4, additionalProperties: *text}
    - {}
    - {a: null}
    - {a: p}
    - {b: null}
    - {a: p, b: null}
  mapOfObjects:
    - {type: object, maxProperties: 4, additionalProperties: *inner}
    - {a: null}
    - {a: {}}
    - {a: {a: null}}
    - {b: {}}
  holes: [{type: array, maxItems: 4, items: *text}, [], [null], [p, null], [null, p], [p, p]]
  objects: [{type: array, maxItems: 4, items: *inner}, [null], [{}], [{a: null}], [{b: p}], [{a: p}, {b: null}]]
  plainSpans: [{type: array, maxItems: 4, items: {type: string, format: duration}}, [], [1h], [60m], [1s, 1h]]
  lists: [{type: array, maxItems: 2, items: {type: array, nullable: true, maxItems: 2, items: *text}}, [null], [[]], [[null]], [[p], [q]]]
  words: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}, [], [p, q], [q, p], [p, p], [p]]
  integers: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: integer}}, [1, 2], [2, 1], [1, 1], [3]]
  numbers: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: number}}, [1], [1.0], [1.5, 2.5], [2.5, 1.5], [1, 2.5]]
  mixed: [{type: array, maxItems: 2, x-kubernetes-list-type: set, items: {x-kubernetes-int-or-string: true, maxLength: 9}}, [1, p], [p, 1], ["1", p]]
  days: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, format: date}}, [], ["2030-01-31"], ["2030-01-31", "2030-02-01"]]
  times:
    - {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, format: date-time}}
    - []
    - ["2030-01-31T09:00:00Z"]
    - ["2030-01-31T10:00:00+01:00"]
  spans: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, format: duration}}, [], [1h], [60m], [1s, 1h]]
  bytes: [{type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: string, format: byte, maxLength: 8}}, [], [aGk=], [aGk=, YQ==]]
  atoms:
    - {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: *text}}}
    - []
    - [{a: p}]
    - [{a: null}]
  keyed:
    - type: array
      maxItems: 4
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [name]
      items: {type: object, required: [name], properties: {name: &key {type: string, maxLength: 9}, a: *text}}
    - [{name: p}, {name: q}]
    - [{name: q}, {name: p}]
    - [{name: p}, {name: p}]
    - [{name: p, a: null}, {name: q}]
    - [{name: p, a: r}, {name: q}]
  escapedKey:
    - type: array
      maxItems: 4
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [a-b]
      items: {type: object, required: [a-b], properties: {a-b: *key}}
    - [{a-b: p}]
    - [{a-b: q}]
    - [{a-b: p}, {a-b: q}]
    - [{a-b: q}, {a-b: p}]
  numberKey:
    - type: array
      maxItems: 4
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [size, day]
      items: {type: object, required: [size, day], properties: {size: {type: number}, day: {type: string, format: date}}}
    - [{size: 1, day: "2030-01-31"}]
    - [{size: 1.0, day: "2030-01-31"}]
    - [{size: 1, day: "2030-01-31"}, {size: 2.5, day: "2030-01-31"}]
    - [{size: 2.5, day: "2030-01-31"}, {size: 1, day: "2030-01-31"}]
