# Small libraries for commands, clocks, pointers and comparisons.
version: 1
packages:
  - path: github.com/spf13/cobra
    rows:
      - {names: Command, is: [runs-once, command]}
      - {names: Command.Execute*, is: executes}
  - path: github.com/urfave/cli/...
    rows:
      - {names: "*", is: runs-once}
  - path: github.com/google/go-cmp/cmp
    rows:
      - {names: Equal, effect: value.equal, compares: first}
  - path: github.com/samber/lo
    rows:
      - {names: [Must, Must1], effect: value.same}
      - {names: ToPtr, effect: value.pointer}
      - {names: [Find, Filter, Reject, Flatten, Uniq, UniqBy, Values], is: items-of}
      - {names: [ForEach, Map, Filter, FilterMap], is: visits-items}
  - path: k8s.io/utils/ptr
    rows:
      - {names: To, effect: value.pointer}
  - path: k8s.io/utils/pointer
    rows:
      - {names: [Bool, BoolPtr, Duration], effect: value.pointer}
  - path: [k8s.io/utils/clock, k8s.io/apimachinery/pkg/util/clock]
    rows:
      - {of: [PassiveClock, RealClock], names: [Now, Since], effect: clock}
      - {of: [Clock, RealClock], names: Sleep, effect: wait.sleep, duration: 1}
      - {of: [Clock, RealClock], names: [After, NewTimer], effect: wait.timer, duration: 1}
      - {names: [Clock.Tick, RealClock.Tick, WithTicker.NewTicker, RealClock.NewTicker],
         effect: wait.ticker, duration: 1}
      - {of: [Timer, Ticker], names: C, effect: value.same}
      - of: [RealClock, WithDelayedExecution, WithTickerAndDelayedExecution]
        names: AfterFunc
        effect: run.goroutine
        function: 2
