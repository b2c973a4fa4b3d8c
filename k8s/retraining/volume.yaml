# Written by the retraining job, and read by every pod of the service.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: brushprint-models
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 5Gi}
---
# training/ and holdout/ are yours to fill; the job adds features/ and candidate/.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: brushprint-paintings
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 100Gi}
