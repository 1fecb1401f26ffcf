apiVersion: example.com/v1
kind: Lamp
metadata: {name: a}
---
apiVersion: example.com/v1
kind: Lantern
metadata: {name: b}
---
apiVersion: lighting.example.com/v1
kind: Lamp
metadata: {name: c}
