# Several documents in one file.
apiVersion: v1
kind: Namespace
metadata:
  name: pizzeria
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: menu
  namespace: pizzeria
data:
  greeting: Benvenuti al caffè
  delivery: "yes"
  hours.txt: |
    Tue-Fri 17:00-22:00
    Sat-Sun 12:00-23:00
