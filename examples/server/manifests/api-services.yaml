# Replace CA_BUNDLE with the server's certificate, in base64.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1alpha1.restaurant.example.com
spec:
  group: restaurant.example.com
  version: v1alpha1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: pizzeria, name: pizza-server, port: 443}
  caBundle: CA_BUNDLE
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1beta1.restaurant.example.com
spec:
  group: restaurant.example.com
  version: v1beta1
  groupPriorityMinimum: 1000
  versionPriority: 20
  service: {namespace: pizzeria, name: pizza-server, port: 443}
  caBundle: CA_BUNDLE
