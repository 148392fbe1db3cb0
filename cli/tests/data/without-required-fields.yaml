# Each object lacks fields that Kubernetes' OpenAPI calls required. kube-apiserver 1.34 accepts them all.
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  securityContext: {sysctls: [{name: kernel.shm_rmid_forced}]}
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}
  containers:
  - name: a
    image: a
    livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: X-Probe}]}}
    lifecycle: {preStop: {sleep: {}}}
  volumes:
  - {name: a, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a"}}
  - {name: b, scaleIO: {gateway: a, system: a, volumeName: a}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a"}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: b}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, scaleIO: {gateway: a, system: a, volumeName: a}}
---
apiVersion: v1
kind: LimitRange
metadata: {}
spec: {}
---
apiVersion: v1
kind: Event
metadata: {name: a}
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: a}
data: {a: b}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}, ownerReferences: [{}]}
    spec: {containers: [{name: a, image: a}]}
  volumeClaimTemplates:
  - metadata: {name: a}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    status: {conditions: [{}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec: {podFailurePolicy: {}, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: lamps, kind: Lamp}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v2, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
metadata: {}
spec: {user: a, resourceAttributes: {verb: list, fieldSelector: {requirements: [{key: a}]}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: a}
addressType: IPv4
endpoints: [{addresses: [10.1.0.1], hints: {forZones: [{}]}}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: a}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: a}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: a}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a}
spec: {driver: a, nodeName: a, pool: {name: a, resourceSliceCount: 1}, devices: [{name: a, capacity: {a: {}}}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: a}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: b}
spec: {tokenRequests: [{}]}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: b}
spec: {}
