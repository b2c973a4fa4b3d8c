# In: only from namespaces labelled brushprint-client=true. Out: nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: brushprint
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: brushprint
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              brushprint-client: "true"
      ports:
        - port: http
