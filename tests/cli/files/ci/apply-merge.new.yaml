apiVersion: example.com/v1
kind: Lamp
metadata: {name: hall, namespace: default}
spec: {watts: 60}
