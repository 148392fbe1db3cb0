apiVersion: bakery.example.com/v1
kind: Bread
metadata:
  name: rye
spec:
  grams: 750
---
apiVersion: bakery.example.com/v1
kind: Bread
metadata:
  name: spelt
spec:
  grams: 500
