apiVersion: v1
kind: Secret
metadata:
  name: database
  namespace: pizzeria
type: kubernetes.io/basic-auth
data:
  username: bWVudQ==
stringData:
  password: not-a-real-password
