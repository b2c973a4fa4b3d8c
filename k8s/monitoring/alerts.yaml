apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: brushprint
spec:
  groups:
    - name: brushprint
      rules:
        - alert: BrushprintDown
          expr: absent(up{job="brushprint"} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No pod answers. Read the pods' logs.
        - alert: BrushprintFailing
          expr: sum(rate(brushprint_rejections_total{reason=~"internal|disk_full"}[5m])) > 0
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: Requests fail, or the scratch disk is full. Read the pods' logs.
        - alert: BrushprintOverloaded
          expr: |
            sum(rate(brushprint_rejections_total{reason="busy"}[5m]))
              / sum(rate(brushprint_requests_total{route=~"/v1/.*"}[5m])) > 0.05
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Over 5% of requests are turned away. Raise the autoscaler's maximum.
        - alert: BrushprintQueueing
          expr: |
            histogram_quantile(0.95,
              sum by (le) (rate(brushprint_stage_seconds_bucket{stage="queue"}[5m]))) > 5
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Pictures wait over five seconds for a core. Add pods.
        - alert: BrushprintModelRefused
          expr: max by (model) (brushprint_model_file_refused) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The file of {{ $labels.model }} does not load. Publish it again.
        - alert: BrushprintDrift
          # The share accepted in the last day, against the week before that day.
          expr: |
            abs(
                sum by (model) (increase(brushprint_relative_distance_bucket{le=~"1(.0)?"}[1d]))
              / sum by (model) (increase(brushprint_relative_distance_count[1d]))
              - sum by (model) (increase(brushprint_relative_distance_bucket{le=~"1(.0)?"}[7d] offset 1d))
              / sum by (model) (increase(brushprint_relative_distance_count[7d] offset 1d))
            ) > 0.2
            and sum by (model) (increase(brushprint_relative_distance_count[1d])) > 200
          for: 1h
          labels: {severity: info}
          annotations:
            summary: The share that {{ $labels.model }} accepts has moved. Check new scans and models.
