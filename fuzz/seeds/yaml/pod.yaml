apiVersion: v1
kind: Pod
metadata: {}
spec:
  containers:
  - args:
    - -f
    - '-'
    livenessProbe:
      httpGet:
        port: http
      tcpSocket:
        port: 80
    name: c
    resources:
      limits:
        cpu: 500m
        memory: 1Gi
  securityContext:
    supplementalGroups:
    - 1
    - 2
  volumes:
  - emptyDir:
      sizeLimit: "1e3"
    name: v
status: {}
