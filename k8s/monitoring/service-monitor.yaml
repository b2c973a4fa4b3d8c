apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: brushprint
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: brushprint
  endpoints:
    - port: http
      path: /metrics
      interval: 30s
