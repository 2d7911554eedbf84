# Loggers and metrics: what they are given goes to people, and changes nothing.
version: 1
packages:
  - path: [github.com/go-logr/logr, k8s.io/klog]
    rows:
      - {names: NewContext, effect: context.derive}
  - path: go.opentelemetry.io/otel/trace
    rows:
      - {names: Tracer.Start, effect: context.derive, context: 1}
      - {names: Span.*, effect: log}
  - path: [github.com/go-logr/logr, k8s.io/klog/..., go.uber.org/zap/..., github.com/sirupsen/logrus,
           github.com/rs/zerolog/..., github.com/prometheus/client_golang/...]
    rows:
      - {names: "*", effect: log}
  # Not zerolog, whose Fatal only starts a message.
  - path: [k8s.io/klog, go.uber.org/zap, github.com/sirupsen/logrus]
    rows:
      - {names: [Fatal*, Exit*, Panic*, FlushAndExit, "*.Fatal*", "*.Panic*"], is: fatal}
