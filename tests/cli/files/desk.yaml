apiVersion: example.com/v1
kind: Lamp
metadata:
  name: desk
spec:
  watts: 40
  socket: E27
