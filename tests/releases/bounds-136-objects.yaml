# One object for each field of bounds-136.yaml.
apiVersion: example.com/v1
kind: Thing
metadata: {name: wide}
wide: 1
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: half}
half: 2
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: low}
low: 1
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: count}
count: 1000000000.5
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: ratio}
ratio: 3.4028235e+38
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: price}
price: 0.29
