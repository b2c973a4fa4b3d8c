apiVersion: v1
kind: Service
metadata:
  name: brushprint
  labels:
    app.kubernetes.io/name: brushprint
spec:
  selector:
    app.kubernetes.io/name: brushprint
    app.kubernetes.io/component: service
  ports:
    - name: http
      port: 80
      targetPort: http
