version: 1
packages:
  - path: k8s.io/client-go/util/workqueue
    rows:
      - {names: ParallelizeUntil, effect: none, function: 3, runs: goroutine}
      - names: ["*RateLimiter", "*RateLimiter.*", "*Metric.*", MetricsProvider.*, SetProvider, WithChunkSize,
                DefaultQueue, Queue.*, "*.Len", "*.NumRequeues", "*.ShutDown*", "*.ShuttingDown"]
        effect: none
