# For `promtool test rules`. Each alert fires on its fault, and all are quiet on a healthy service.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: healthy
    interval: 1m
    input_series:
      - {series: 'up{job="brushprint", pod="a"}', values: 1x30}
      - {series: 'up{job="brushprint", pod="b"}', values: 0x30}
      - {series: 'brushprint_requests_total{route="/v1/score", status="200"}', values: 0+100x30}
      - {series: 'brushprint_rejections_total{reason="busy"}', values: 0+1x30}
      - {series: 'brushprint_rejections_total{reason="format"}', values: 0+50x30}
      - {series: 'brushprint_stage_seconds_bucket{stage="queue", le="1.0"}', values: 0+100x30}
      - {series: 'brushprint_stage_seconds_bucket{stage="queue", le="+Inf"}', values: 0+100x30}
      - {series: 'brushprint_model_file_refused{model="monet"}', values: 0x9 1 1 0x20}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 30m, exp_samples: []}

  - name: faults
    interval: 1m
    input_series:
      - {series: 'up{job="brushprint", pod="a"}', values: 0x30}
      - {series: 'brushprint_requests_total{route="/v1/score", status="200"}', values: 0+100x30}
      - {series: 'brushprint_rejections_total{reason="busy"}', values: 0+20x30}
      - {series: 'brushprint_rejections_total{reason="disk_full"}', values: 0+1x30}
      - {series: 'brushprint_stage_seconds_bucket{stage="queue", le="5.0"}', values: 0+10x30}
      - {series: 'brushprint_stage_seconds_bucket{stage="queue", le="10.0"}', values: 0+100x30}
      - {series: 'brushprint_stage_seconds_bucket{stage="queue", le="+Inf"}', values: 0+100x30}
      - {series: 'brushprint_model_file_refused{model="monet"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="BrushprintDown"}', value: 1}
          - {labels: '{alertname="BrushprintFailing"}', value: 1}
          - {labels: '{alertname="BrushprintOverloaded"}', value: 1}
          - {labels: '{alertname="BrushprintQueueing"}', value: 1}
          - {labels: '{alertname="BrushprintModelRefused"}', value: 1}

  - name: drift in one model, but not in a steady or a seldom used one
    interval: 1h
    input_series:
      - {series: 'brushprint_relative_distance_count{model="drifting"}', values: 0+100x72}
      - series: brushprint_relative_distance_bucket{model="drifting", le="1.0"}
        values: 0+90x47 4320+30x24
      - {series: 'brushprint_relative_distance_count{model="steady"}', values: 0+100x72}
      - {series: 'brushprint_relative_distance_bucket{model="steady", le="1.0"}', values: 0+90x72}
      - {series: 'brushprint_relative_distance_count{model="seldom"}', values: 0+1x72}
      - {series: 'brushprint_relative_distance_bucket{model="seldom", le="1.0"}', values: 0+1x47 48x24}
    promql_expr_test:
      - expr: count by (model) (ALERTS{alertname="BrushprintDrift", alertstate="firing"})
        eval_time: 72h
        exp_samples:
          - {labels: '{model="drifting"}', value: 1}
