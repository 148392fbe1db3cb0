%YAML 1.1
---
apiVersion: v1
kind: ConfigMap
...
--- # two
{apiVersion: a/v1, kind: A, x: {{ y }}}
