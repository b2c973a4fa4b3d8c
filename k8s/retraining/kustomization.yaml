apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - volume.yaml
  - cronjob.yaml
patches:
  - target: {kind: Deployment, name: brushprint}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --models=/models
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: models, mountPath: /models, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: models, persistentVolumeClaim: {claimName: brushprint-models, readOnly: true}}
