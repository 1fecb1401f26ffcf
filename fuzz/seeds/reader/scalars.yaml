# A comment.
apiVersion: v1
kind: Lamp
base: &base {on: yes, 1: 0x1f, ~: 1.5e3}
merged:
  <<: [*base]
  ? key
  : !!binary aGk=
text: >-
  folded
    lines
quoted: ["a\u00e9\n", 'it''s', 2030-01-31]
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Lamp}
