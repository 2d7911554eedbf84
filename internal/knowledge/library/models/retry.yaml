# Libraries that retry a function. Their policies are taken to give up in the end.
version: 1
packages:
  - path: github.com/cenkalti/backoff
    rows:
      - names: [Retry, RetryNotify, RetryWithData, RetryNotifyWithData, RetryNotifyWithTimer]
        effect: run.retry
        bounded: true
      - {names: Permanent, effect: error.terminal}
  - path: [github.com/cenkalti/backoff/v5, github.com/cenkalti/backoff/v6, github.com/cenkalti/backoff/v7]
    rows:
      - {names: Retry, effect: run.retry, function: 1, bounded: true}
  - path: github.com/avast/retry-go
    rows:
      - {names: [Do, DoWithData], effect: run.retry, bounded: true}
      - {names: RetryIf, effect: run.retry-if}
      - {names: Unrecoverable, effect: error.terminal}
