# The service with retraining. Without a shared volume, drop the component.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: brushprint
resources:
  - base
components:
  - retraining
  # - monitoring  # needs the Prometheus Operator
images:
  - name: brushprint
    newName: registry.example.org/brushprint
    newTag: 0.2.0
