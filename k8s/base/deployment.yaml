apiVersion: apps/v1
kind: Deployment
metadata:
  name: brushprint
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: brushprint
      app.kubernetes.io/component: service
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: brushprint
        app.kubernetes.io/component: service
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set BRUSHPRINT_PORT and the like, among our own settings.
      enableServiceLinks: false
      # The pause before stopping, then BRUSHPRINT_SHUTDOWN_TIMEOUT, then a margin.
      terminationGracePeriodSeconds: 135
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: brushprint
              app.kubernetes.io/component: service
      containers:
        - name: brushprint
          image: brushprint
          args: [serve, --host, 0.0.0.0, --port, "8000"]
          env:
            - name: BRUSHPRINT_API_KEYS_FILE
              value: /run/secrets/brushprint/keys
            - name: BRUSHPRINT_SCRATCH_BYTES
              value: "17179869184"
          ports:
            - name: http
              containerPort: 8000
          # The port opens at once, and answers when the models are warm.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Requests keep arriving until every proxy has heard that this pod is going.
            preStop:
              exec:
                command: [sleep, "10"]
          resources:
            requests: {cpu: "2", memory: 4Gi, ephemeral-storage: 4Gi}
            limits: {cpu: "2", memory: 5Gi, ephemeral-storage: 25Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: keys, mountPath: /run/secrets/brushprint, readOnly: true}
      volumes:
        # Above BRUSHPRINT_SCRATCH_BYTES, so that the service refuses before the pod is evicted.
        - name: scratch
          emptyDir: {sizeLimit: 24Gi}
        - name: keys
          secret: {secretName: brushprint-keys, defaultMode: 288} # 0440
