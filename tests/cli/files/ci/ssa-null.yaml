apiVersion: example.com/v1
kind: Lamp
metadata:
  name: desk
spec:
  timer:
    # minutes: 5
