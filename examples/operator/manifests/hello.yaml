apiVersion: hosting.example.com/v1
kind: Website
metadata:
  name: hello
spec:
  content: <h1>Hello</h1>
