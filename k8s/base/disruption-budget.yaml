apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: brushprint
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: brushprint
      app.kubernetes.io/component: service
