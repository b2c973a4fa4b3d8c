apiVersion: batch/v1
kind: CronJob
metadata:
  name: brushprint-retrain
spec:
  schedule: "0 3 * * 0"
  suspend: true # Until the paintings are on their volume.
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 1
      podFailurePolicy:
        # The candidate was refused, and training it again would give the same model.
        rules:
          - action: FailJob
            onExitCodes: {containerName: promote, operator: In, values: [3]}
      template:
        metadata:
          labels:
            app.kubernetes.io/name: brushprint
            app.kubernetes.io/component: retraining
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile:
              type: RuntimeDefault
          initContainers:
            - name: train
              image: brushprint
              args:
                - train
                - /paintings/training
                - --artist=van-gogh
                - --out=/paintings/candidate/van-gogh.brushprint
              resources: &resources
                requests: {cpu: "2", memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
              securityContext: &restricted
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts: &mounts
                - {name: scratch, mountPath: /tmp}
                - {name: models, mountPath: /models}
                - {name: paintings, mountPath: /paintings}
                - {name: paintings, mountPath: /opt/brushprint/cache/features, subPath: features}
          containers:
            - name: promote
              image: brushprint
              args:
                - promote
                - /paintings/candidate/van-gogh.brushprint
                - --models=/models
                - --holdout=/paintings/holdout
              resources: *resources
              securityContext: *restricted
              volumeMounts: *mounts
          volumes:
            - name: scratch
              emptyDir: {sizeLimit: 8Gi}
            - name: models
              persistentVolumeClaim: {claimName: brushprint-models}
            - name: paintings
              persistentVolumeClaim: {claimName: brushprint-paintings}
