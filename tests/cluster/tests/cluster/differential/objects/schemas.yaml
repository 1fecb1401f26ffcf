# What the object generator starts from. It has a type so that the manifest reader takes it.
apiVersion: tests.example.com/v1
kind: Schemas

# A schema, then values.
fields:
  integer: [{type: integer, format: int32}, 1, 2147483647, 500000000, 9007199254740991]
  bounded: [{type: integer, minimum: 1, maximum: 5, exclusiveMaximum: true}, 1, 4]
  huge: [{type: integer, maximum: 1.0e+21}, 1]
  exact: [{type: integer, minimum: -9007199254740993, maximum: 9007199254740993}, 9007199254740992, -9007199254740992]
  fraction: [{type: number, minimum: 0.1, maximum: 2.5, exclusiveMinimum: true}, 0, 0.2, 2, 2.5]
  triple: [{type: integer, multipleOf: 3}, 3, -6, 0]
  tenth: [{type: number, multipleOf: 0.1}, 0.3, 0.7, -0.7, 1.1]
  cent: [{type: number, multipleOf: 0.01}, 0.29, 0.25, 19.99]
  step: [{type: number, multipleOf: 2.5}, 4, 5, 7.5]
  numbers: [{type: number, enum: [1, 2.5]}, 1, 1.7, 2.5]
  words: [{type: string, enum: [A, b], nullable: true}, A, b, null]
  wrapped: [{type: string, nullable: true, allOf: [{enum: [a]}]}, a, null]
  anyEnum: [{x-kubernetes-preserve-unknown-fields: true, enum: [A, 1, [1], {a: 1}, true]}, A, 65, 1.5, [1], {a: 1}, true]
  length: [{type: string, minLength: 2, maxLength: 3}, ab, é漢€]
  pattern: [{type: string, pattern: '^\w+(-\d)?$'}, ab, a-1]
  intOrString: [{x-kubernetes-int-or-string: true, maximum: 5, pattern: '^\d+%$'}, 5, 50%]
  quantity: [{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}, 5, 5Gi]
  anyDate: [{x-kubernetes-preserve-unknown-fields: true, format: date}, "2030-01-31", [], 1]

  bson: [{type: string, format: bsonobjectid}, 507f1f77bcf86cd799439011]
  uri: [{type: string, format: uri}, "https://u:p@example.com:80/a%20b?c=d#e", /a/b, "a:b", "http://[::1]:8/", "*", "//a", "h://é%c3%a9"]
  email: [{type: string, format: email}, a.b@example.com, A B <a@b>, '"a b"@c (d)', "g: a@b;", "<a@b>", "A (c) <a@b>", "a@[192.0.2.1]"]
  hostname: [{type: string, format: hostname}, example.com, a-b, a.b-c.de, é€.example, host1, a.b1, 1.2.3.4]
  ipv4: [{type: string, format: ipv4}, 192.0.2.1, 010.0.0.255, "::ffff:192.0.2.1"]
  ipv6: [{type: string, format: ipv6}, "2001:db8::1", "::", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:0008", "1:2:3:4:5:6:7::"]
  cidr: [{type: string, format: cidr}, 192.0.2.1/32, 010.0.0.0/08, "2001:0db8::/128"]
  mac: [{type: string, format: mac}, "00:00:5e:00:53:01", 00-00-5e-00-53-01-ff-ff, 0000.5e00.5301, 00005e005301]
  uuid: [{type: string, format: uuid}, 123e4567-e89b-12d3-a456-426614174000, 123E4567e89b12d3a456426614174000]
  uuid3: [{type: string, format: uuid3}, 123e4567-e89b-32d3-0456-426614174000]
  uuid4: [{type: string, format: uuid4}, 123e4567-e89b-42d3-a456-426614174000]
  uuid5: [{type: string, format: uuid5}, 123e4567-e89b-52d3-8456-426614174000]
  isbn: [{type: string, format: isbn}, "0321751043", 978-0321751041]
  isbn10: [{type: string, format: isbn10}, 0-8044-2957-X, 3 401 01319 X]
  isbn13: [{type: string, format: isbn13}, 978 0321751041]
  card: [{type: string, format: creditcard}, 4111 1111 1111 1111, 3782-822463-10005, "6011111111111117", "30569309025904", "3530111333300000"]
  ssn: [{type: string, format: ssn}, 000-12-3456, 000 12 3456, "000123456"]
  hexColour: [{type: string, format: hexcolor}, "#fff", ff8800]
  rgbColour: [{type: string, format: rgbcolor}, "rgb(255, 0,19 )"]
  byte: [{type: string, format: byte}, aGk=, YQ==, a+/b, ""]
  password: [{type: string, format: password}, a]
  date: [{type: string, format: date}, "2028-02-29", "0000-12-31"]
  dateTime: [{type: string, format: date-time}, "2030-01-31T23:59:59Z", "2030-01-31t09:30:00.123+05:30"]
  datetime: [{type: string, format: datetime}, "2030-01-31T09:30:00-00:00"]
  duration: [{type: string, format: duration}, 1h30m, -.5s, "0", 3 weeks, PT1H, 1µs]

  list: [{type: array, minItems: 1, maxItems: 3, items: {type: integer, maximum: 3}}, [1], [1, 2, 3], [9, 1]]
  holes: [{type: array, items: {type: string, default: d}}, [a, null]]
  set: [{type: array, x-kubernetes-list-type: set, items: {type: number}}, [1, 2.5], [1, 1]]
  atomSet:
    - {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: number}}}}
    - [{a: 1}, {a: 2}, {}]
  keyed:
    - type: array
      maxItems: 8
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [name]
      items:
        type: object
        required: [name]
        properties:
          name: {type: string, maxLength: 8}
          size: {type: integer, maximum: 5, x-kubernetes-validations: [{rule: self >= oldSelf}, {rule: self != 3}]}
    - [{name: a, size: 1}, {name: b, size: 9}]
    - [{name: a, size: 3}, {name: b, size: 2}]
    - [{name: a}, {name: a, size: 4}]
  twoKeys:
    - type: array
      maxItems: 4
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [port, protocol]
      x-kubernetes-validations: [{rule: self.size() != 3}]
      items:
        type: object
        required: [port]
        properties: {port: {type: integer}, protocol: {type: string, default: TCP}, note: {type: string, minLength: 2}}
    - [{port: 1}, {port: 1, protocol: UDP, note: a}]
    - [{port: 1}, {port: 2}, {port: 3, protocol: TCP}]
  map: [{type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: integer, minimum: 1}}, {a: 1}, {a: 0, b: 2}]
  filledMap: [{type: object, additionalProperties: {type: object, default: {}, properties: {a: {type: integer, default: 1}}}}, {p: null, q: {}}]
  open: [{type: object, additionalProperties: true}, {a: 1, b: [1], c: {}}]
  closed: [{type: object, additionalProperties: false}, {}]
  defaults:
    - type: object
      required: [a]
      properties:
        a: {type: integer, default: 1}
        b: {type: string, nullable: true, default: b}
        c: {type: object, default: {}, properties: {d: {type: number, default: 2}}}
        e: {type: object, properties: {f: {type: boolean, default: true}}}
    - {}
    - {a: null, b: null, c: null, e: {}}
  preserved:
    - type: object
      x-kubernetes-preserve-unknown-fields: true
      maxProperties: 2
      properties: {known: {type: object, properties: {a: {type: integer, maximum: 1}}}}
    - {known: {a: 1}, other: {b: null}}
    - {known: {a: 2}, other: 1, more: 2}
  preservedList: [{type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}, [{a: {b: 1}}]]
  embedded:
    - {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
    - {apiVersion: v1, kind: Pod, spec: {a: 1}}
    - {apiVersion: a/v1, kind: A, metadata: {name: A b, namespace: ns, generateName: ., generation: 1, labels: {a: b}}}
    - {apiVersion: v1, kind: A, metadata: {creationTimestamp: "2030-01-31T09:30:00.5+01:00", finalizers: [a/b], annotations: {}}}
    - {apiVersion: v1, kind: A, metadata: {managedFields: [{manager: a, operation: Apply, fieldsType: FieldsV1}]}}
  embeddedRule:
    - type: object
      x-kubernetes-embedded-resource: true
      properties: {a: {type: integer}}
      x-kubernetes-validations: [{rule: "self.kind != 'B' && self.metadata.name.size() < 3"}]
    - {apiVersion: v1, kind: A, metadata: {name: ab}, a: 1}
    - {apiVersion: v1, kind: B, metadata: {name: ab}, a: 1}
  oneOf:
    - {type: object, properties: {a: {type: integer}, b: {type: integer}, c: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]}
    - {a: 1, c: 1}
    - {a: 1, b: 1, c: 1}
  anyOf: [{type: string, anyOf: [{format: ipv4}, {format: ipv6}, {maxLength: 1}]}, 192.0.2.1, "::1", a]
  allOf:
    - {type: object, properties: {a: {type: integer}, b: {type: integer}}, allOf: [{properties: {a: {maximum: 1}}}, {required: [b]}]}
    - {a: 1, b: 1}
    - {a: 2, b: 1}
  not: [{type: object, properties: {a: {type: string, nullable: true}}, not: {required: [a], properties: {a: {enum: [b]}}}}, {a: b}, {a: null}]

  immutable: [{type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}, a, b]
  immutableObject:
    - type: object
      x-kubernetes-validations: [{rule: self == oldSelf}]
      properties:
        a: {type: string, nullable: true}
        b-c: {type: number}
        namespace: {type: string}
        d__e: {type: integer}
        any: {x-kubernetes-preserve-unknown-fields: true}
    - {a: a, b-c: 1, namespace: a}
    - {a: null}
    - {d__e: 1, any: {a: [1]}}
  setOnce:
    - type: integer
      x-kubernetes-validations: [{rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self < 3", optionalOldSelf: true}]
    - 1
    - 3
  escaped:
    - type: object
      properties: {a-b: {type: integer}, c.d/e: {type: integer}, if: {type: integer}, "1 x": {type: integer, x-kubernetes-validations: [{rule: self > 0}]}}
      x-kubernetes-validations:
        - {rule: self.a__dash__b < self.c__dot__d__slash__e, fieldPath: .a-b, reason: FieldValueForbidden, message: too big}
        - {rule: "!has(self.__if__) || self.__if__ == 1", messageExpression: "'%d is not 1'.format([self.__if__ / self.a__dash__b])", message: not 1}
    - {a-b: 1, c.d/e: 2, if: 1, "1 x": 1}
    - {a-b: 0, c.d/e: 2, if: 2}
  ruledItems: [{type: array, maxItems: 9, items: {type: integer, nullable: true, x-kubernetes-validations: [{rule: 6 / self > 1}]}}, [1, null], [1, 4], [0]]
  ruledValues: [{type: object, maxProperties: 9, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self < 3}]}}, {a: 1}, {a: 1, b: 3}]

# For random schemas, by type.
keywords:
  any:
    - {nullable: true}
    - {format: date}
    - {x-kubernetes-preserve-unknown-fields: true}
    - {x-kubernetes-validations: [{rule: self == oldSelf}]}
    - {x-kubernetes-validations: [{rule: self != oldSelf}]}
    - {x-kubernetes-validations: [{rule: "[self].exists(v, v == self)"}]}
    - {not: {enum: [a, 1, true, [], {}]}}
    - {anyOf: [{maximum: 2, maxLength: 1, maxItems: 1, maxProperties: 1}, {enum: [abc, 4]}]}
  string: [{maxLength: 2}, {minLength: 2}, {pattern: b}, {enum: [a, ab]}, {x-kubernetes-validations: [{rule: "self != 'ab'"}]}]
  integer: [{maximum: 3}, {minimum: 0.5}, {multipleOf: 2}, {enum: [1, 2]}, {x-kubernetes-validations: [{rule: self != 1}]}]
  number: [{maximum: 2.5, exclusiveMaximum: true}, {minimum: 1}, {multipleOf: 0.5}, {x-kubernetes-validations: [{rule: self < 3}]}]
  boolean: [{enum: [true]}, {x-kubernetes-validations: [{rule: self}]}]
  array:
    - {maxItems: 2}
    - {minItems: 1}
    - {x-kubernetes-list-type: set}
    - {x-kubernetes-list-type: atomic}
    - {x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}
    - {x-kubernetes-validations: [{rule: self.size() != 1}]}
  object:
    - {required: [a]}
    - {minProperties: 1}
    - {x-kubernetes-map-type: atomic}
    - {oneOf: [{required: [a]}, {required: [b]}]}
    - {x-kubernetes-validations: [{rule: has(self.a) || !has(self.b)}]}
  map: [{maxProperties: 1}, {required: [b]}, {x-kubernetes-validations: [{rule: "'a' in self"}]}]

whole:
  version:
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .spec.more.selector}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        x-kubernetes-validations:
          - {rule: "!self.metadata.name.startsWith('b') && self.kind == 'Whole'"}
          - {rule: "!has(self.status) || self.status.replicas <= self.spec.replicas"}
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 70}}}
          spec: {type: object, properties: {replicas: {type: integer}, more: {x-kubernetes-preserve-unknown-fields: true}}}
          status: {type: object, default: {}, properties: {replicas: {type: integer, default: 0, maximum: 5}}}
  samples:
    - {metadata: {name: a.b-c}, spec: {replicas: 2147483647, more: {selector: a}}, status: {replicas: 9}}
    - {metadata: {generateName: a-, generation: 7, selfLink: a}, spec: {replicas: 0}, status: {replicas: 1}}
    - {metadata: {name: a, labels: {example.com/a: b_c, d: ""}, annotations: {Example.com/A: b}}, spec: {replicas: 1}}
    - {metadata: {name: a, finalizers: [example.com/a, orphan], creationTimestamp: null}, spec: {replicas: 1}}
    - {metadata: {name: a, deletionTimestamp: "2030-01-31T09:30:00Z", deletionGracePeriodSeconds: 0}, spec: {replicas: 1}}
    - {metadata: {name: a, ownerReferences: [{apiVersion: apps/v1, kind: A, name: a, uid: u, controller: true}]}, spec: {replicas: 1}}
    - {metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Events, name: a, uid: u}]}, spec: {replicas: 1}}

# A probe reads an input as `$name1` or `$name2`.
inputs:
  text: [{type: string, maxLength: 40}, "", a, abcabc, " aB é漢 ", "a,b,,c", "a\"\tb\\"]
  part: [{type: string, maxLength: 9}, "", a, bc, ",", é]
  regex: [{type: string, maxLength: 20}, "a*", '\w+', "b|,", "^.", "(?i)B"]
  numeral: [{type: string, maxLength: 40}, "12", "-1.5e3", "+7", "true", "1e400", "inf", "9223372036854775808", "1h1.5s", "2030-01-31T09:30:00.5+01:00"]
  template: [{type: string, maxLength: 20}, "%s", "%d%%", "%x %X", "%o %b", "%.2f", "%f", "%e", "%.0f %s"]
  at: [{type: integer}, 0, 1, 2, 3, 6, -1]
  int: [{type: integer}, 0, 7, -3, -1, 9223372036854775807, -9223372036854775808, 1900000000]
  real: [{type: number}, 0, 2.5, -0.5, 7, 1234567.125, 1.0e+19, 1.0e-7]
  flag: [{type: boolean}, true, false]
  either: [{x-kubernetes-int-or-string: true, maxLength: 9}, 7, "7", 50%]
  maybe: [{type: string, maxLength: 9, nullable: true}, a, "", null]
  bytes: [{type: string, format: byte, maxLength: 12}, aGk=, w6k=, /w==, gA==]
  span: [{type: string, format: duration}, 1h30m, -1.5s, 2 days, 1ns, 2562047h]
  time: [{type: string, format: date-time}, "2030-01-31T23:30:05.25Z", "2028-12-31T00:00:00+05:30", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"]
  day: [{type: string, format: date}, "2030-01-31", "1969-12-31"]
  ints: [{type: array, maxItems: 6, items: {type: integer}}, [], [1, 2, 3], [3, 0, 3], [2, 1]]
  reals: [{type: array, maxItems: 6, items: {type: number}}, [], [1, 2.5], [0.1, 0.2]]
  spans: [{type: array, maxItems: 6, items: {type: string, format: duration}}, [], [1s, 1m]]
  words: [{type: array, maxItems: 6, items: {type: string, maxLength: 9}}, [], [a, bc], [bc, a, a]]
  set: [{type: array, maxItems: 6, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}, [], [a, bc], [bc, a], [d]]
  realSet: [{type: array, maxItems: 6, x-kubernetes-list-type: set, items: {type: number}}, [1, 2.5], [1.5, 2.5], [2.5, 1.5]]
  map: [{type: object, maxProperties: 6, additionalProperties: {type: integer}}, {}, {a: 1}, {a: 1, bc: 0}]
  nest: [{type: object, properties: {a: {type: object, properties: {b: {type: integer}}}}}, {}, {a: {}}, {a: {b: 1}}]
  lists:
    - type: array
      maxItems: 3
      items:
        type: array
        maxItems: 4
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name, namespace]
        items:
          type: object
          required: [name]
          properties: {name: {type: string, maxLength: 9}, namespace: {type: string, maxLength: 9, default: a}, size: {type: integer}}
    - [[{name: a, size: 1}, {name: b}], [{name: b}, {name: a, size: 1}]]
    - [[{name: a, size: 1}, {name: b}], [{name: a, size: 2}, {name: c}]]
    - [[{name: a}, {name: a, namespace: b}], [{name: a}, {name: a, namespace: b}]]
  url: [{type: string, maxLength: 80}, "HTTPS://u@Example.com:80/a b/%2f?k=1&k=a+b&x;y=%41#f", /a, "//h/p", "a:b?c", "http://[::1]:8", "h://é/é"]
  ip: [{type: string, maxLength: 45}, 192.0.2.1, 127.0.0.1, 224.0.0.5, 169.254.1.1, 255.255.255.255, "::", "2001:DB8:0:0:1::", "fe80::1", "ff02::1", "::ffff:1.2.3.4", "::1.2.3.4"]
  cidr: [{type: string, maxLength: 49}, 192.0.2.0/24, 192.0.2.9/30, 0.0.0.0/0, "2001:db8::1/32", "::/128"]
  quantity: [{type: string, maxLength: 30}, "1", 500m, 1.5Gi, 2Ki, 1000m, "-12e3", 0.1n, 9Ei, 10E, "+.5k", "0", 100Ti, Mi]
  version: [{type: string, maxLength: 30}, 1.2.3, 1.2.3-rc.1+b, 1.2.3-rc.a, 1.10.0-1, v01.2, "1"]
  name: [{type: string, maxLength: 70}, a-b, a.b, 1a, a-, A_b, a/b, "", aGk=, "2030-01-31", /a]

# By the first minor release that takes them.
probes:
  "30": |
    $int1 + $int2
    $int1 - $int2
    $int1 * $int2
    $int1 / $int2
    $int1 % $int2
    -$int1
    uint($int1) * 3u - uint($int2) / 2u % 5u + 1u
    $real1 * $real2 - $real1 / 3.0 + -$real2
    $real1 / $real2 > 1.0
    [$int1 < $real1, $real1 <= $int1, uint($at1) > $int1, $flag1 >= $flag2, $text1 < $text2]
    [dyn($int1) == $real1, dyn($text1) != 1, $either1 == 7, $either1 == '7']
    [type($either1) == int, type($text1) == string, type($ints1) == list, type($nest1) == map, type($span1) == google.protobuf.Duration]
    $either1 > 5
    1 / $at1 > 0 || $flag1
    $flag1 && 1 / $at1 > 0
    $flag1 ? 1 / $at1 : $int1
    [int($real1), int($time1), int($span1)]
    uint($real1)
    int($numeral1)
    uint($numeral1)
    double($numeral1)
    bool($numeral1)
    duration($numeral1)
    timestamp($numeral1)
    timestamp($int1)
    [string($real1), string(double($int1)), string($flag1), string($span1), string($time1), string($day1)]
    string($bytes1)
    [size($bytes1 + bytes($text1)), size($text1), $ints1.size(), size($map1), size(b'\xff')]
    $bytes1 < $bytes2
    $time1 + $span1
    $time1 - $span1
    $time1 - $time2
    $span1 + $span2 - duration('1m')
    [$time1 < $day1, $span1 > $span2, $time1 == $time2]
    [$time1.getFullYear(), $time1.getMonth(), $time1.getDate(), $time1.getDayOfMonth(), $time1.getDayOfYear(), $time1.getDayOfWeek()]
    [$time1.getHours(), $time1.getMinutes('-03:30'), $time1.getSeconds('UTC'), $time1.getMilliseconds(), $day1.getDate('-01:00')]
    [$span1.getHours(), $span1.getMinutes(), $span1.getSeconds(), $span1.getMilliseconds()]
    [$text1.contains($part1), $text1.startsWith($part1), $text1.endsWith($part1), $text1.matches('^[a-c]+\\z')]
    matches($text1, $regex1)
    $text1.find($regex1)
    $text1.findAll($regex1)
    $text1.findAll('[a-c]', $at1)
    $text1.charAt($at1)
    $text1.indexOf($part1)
    $text1.indexOf($part1, $at1)
    $text1.lastIndexOf($part1)
    $text1.lastIndexOf($part1, $at1)
    [$text1.lowerAscii(), $text1.upperAscii(), $text1.trim(), $text1 + $part1]
    $text1.substring($at1)
    $text1.substring($at1, $at2)
    [$text1.replace($part1, $part2), $text1.replace($part1, $part2, $at1)]
    [$text1.split($part1), $text1.split($part1, $at1)]
    [$words1.join(), $words1.join($part1)]
    strings.quote($text1)
    $template1.format([$int1, $at1])
    $template1.format([$real1, $real2])
    $template1.format([$text1, $flag1])
    '%s %s %s %s %s'.format([$reals1, $map1, $spans1, [$time1], [$bytes1]])
    $ints1[$at1]
    $map1[$part1]
    {1: 'a', 2: $text1}[$at1]
    [$at1 in $ints1, $part1 in $map1, $part1 in ['a', 'bc'], $at1 in [], has($map1.a), has($maybe1)]
    $maybe1
    $nest1.a.b
    has($nest1.a.b)
    [$ints1.all(i, 3 / i > 0), $ints1.exists(i, 3 / i == 1)]
    $ints1.exists_one(i, 3 / i == 1)
    [$ints1.map(i, i * 2), $ints1.map(i, i > 1, -i), $ints1.filter(i, i != $at1)]
    $ints1.map(i, $ints2.filter(j, j < i))
    [$map1.all(k, $map1[k] == $map1[k]), $map1.exists_one(k, k.size() == 1), $map1 == $map2, $map1 == {'a': 1}]
    [$ints1.isSorted(), $words1.isSorted(), $reals1.isSorted()]
    [$ints1.sum(), $ints1.indexOf($at1), $ints1.lastIndexOf($at1), $words1.indexOf($part1)]
    [$reals1.sum() + 1.0, $reals1.filter(r, r > 2.0).sum() * 2.0]
    $spans1.sum() + duration('1s')
    [$ints1.min(), $ints1.max()]
    $words1.max()
    [sets.contains($ints1, $ints2), sets.intersects($words1, $set1), sets.equivalent($words1, $set1)]
    [$ints1 == $ints2, $set1 == $set2, $set1 == $words1, $words1 == $set1, $set1 == ['bc', 'a'], $realSet1 == $realSet2]
    [$set1 + $words1, $words1 + $set1, ['a'] + $set1]
    $set1 + $set2 == $set2 + $set1
    $lists1[0] == $lists1[1]
    ($lists1[0] + $lists1[1]).map(i, i.?size.orValue(0))
    $lists1[0][0] in $lists1[1]
    [$nest1.?a.b.orValue(-1), $ints1[?$at1].orValue(-1), $map1[?$part1].or($map1.?a).orValue(-1)]
    $nest1.?a.?b.value()
    [$nest1.?a.optFlatMap(a, a.?b).orValue(0), $map1.?a.optMap(b, b + 1).orValue(0), [?$map1.?a, 2].size(), {?'k': $map1.?a}.size()]
    [optional.ofNonZeroValue($text1).hasValue(), optional.ofNonZeroValue($ints1).hasValue(), optional.ofNonZeroValue($time1).hasValue()]
    has($nest1.?a.b)
    isURL($url1)
    [url($url1).getScheme(), url($url1).getHost(), url($url1).getHostname(), url($url1).getPort()]
    url($url1).getEscapedPath()
    url($url1).getQuery()
    isQuantity($quantity1)
    [quantity($quantity1).compareTo(quantity($quantity2)), sign(quantity($quantity1))]
    [quantity($quantity1).isLessThan(quantity($quantity2)), quantity($quantity1).isGreaterThan(quantity('1')), quantity($quantity1).isInteger()]
    quantity($quantity1).asInteger()
    string(quantity($quantity1).asApproximateFloat())
    quantity($quantity1).add(quantity($quantity2)).sub($at1).asInteger()
    string(quantity($quantity1).sub(quantity($quantity2)).add($int1).asApproximateFloat())
  "31": |
    [isIP($ip1), isCIDR($cidr1)]
    [string(ip($ip1)), string(ip($ip1).family()), string(ip.isCanonical($ip1))]
    [ip($ip1).isUnspecified(), ip($ip1).isLoopback(), ip($ip1).isLinkLocalMulticast(), ip($ip1).isLinkLocalUnicast(), ip($ip1).isGlobalUnicast()]
    [cidr($cidr1).containsIP($ip1), cidr($cidr1).containsIP(ip($ip2))]
    [cidr($cidr1).containsCIDR($cidr2), cidr($cidr2).containsCIDR(cidr($cidr1))]
    [string(cidr($cidr1)), string(cidr($cidr1).masked()), string(cidr($cidr1).ip()), string(cidr($cidr1).prefixLength())]
  "32": |
    [ip($ip1) == ip($ip2), cidr($cidr1) == cidr($cidr1).masked()]
    [quantity($quantity1) == quantity($quantity2), url($url1) == url($url2)]
    [format.dns1123Label(), format.dns1123Subdomain(), format.dns1035Label(), format.qualifiedName(), format.labelValue()].map(f, f.validate($name1).hasValue())
    [format.dns1123LabelPrefix(), format.dns1123SubdomainPrefix(), format.dns1035LabelPrefix()].map(f, f.validate($name1).hasValue())
    [format.uri(), format.uuid(), format.byte(), format.date(), format.datetime()].map(f, f.validate($name1).hasValue())
    [format.named($name1).hasValue(), format.named('dns1035Label').value().validate($name1).hasValue()]
  "33": |
    [$ints1.all(i, v, v > i), $ints1.exists(i, v, 3 / v == i), $map1.existsOne(k, v, v == k.size())]
    [$ints1.transformList(i, v, i * v), $ints1.transformList(i, v, i > 0, v)]
    [$map1.transformMap(k, v, v + 1), $map1.transformMap(k, v, v > 0, v)]
    $ints1.transformMapEntry(i, v, {v: i})
    [$ints1.first().orValue(-1), $ints1.last().orValue(-1), optional.unwrap([$map1.?a, $map1.?bc]).size()]
  "34": |
    [optional.of($at1) == $ints1[?0], $map1.?a == optional.none()]
    [isSemver($version1), isSemver($version1, true)]
    [semver($version1, true).major(), semver($version1, true).minor(), semver($version1, true).patch()]
    [semver($version1).isLessThan(semver($version2)), semver($version1).isGreaterThan(semver($version2)), semver($version1) == semver($version2)]
    semver($version1, true).compareTo(semver($version2, true))
