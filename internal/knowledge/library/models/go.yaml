# The standard library, golang.org/x, and what holds for a name in any package.
version: 1
packages:
  - path: "..."
    rows:
      - {names: [Unmarshal*, "*.Unmarshal*"], is: decoder}
      - {names: "*.GroupVersionKind", is: [reads-identity, kind-of]}
      - {names: "*.WithOwnerReferences", is: applies-owner}
      - {names: "*.WithBlockOwnerDeletion", is: blocks-deletion}
      - {names: ["*RESTMapper", "*RESTMapperWithContext"], is: mapper}
      - of: "*"
        names: [Reset, ResetWithContext, Invalidate, InvalidateWithContext, MaybeResetRESTMapper,
                MaybeResetRESTMapperWithContext, ToDiscoveryClient, ToRESTMapper]
        is: resets-mapper

  - path: context
    rows:
      - {names: [Background, TODO, WithoutCancel], effect: context.endless}
      - {names: [WithTimeout, WithDeadline, WithTimeoutCause, WithDeadlineCause], effect: context.deadline}
      - {names: [WithCancel, WithCancelCause, WithValue], effect: context.derive}
      - {names: WithValue, is: {context-value: set}}
      - {names: Context.Value, is: {context-value: get}}
      - {names: Context.Err, effect: context.err}
      - {names: AfterFunc, effect: run.goroutine, function: 1}
      - {names: [CancelFunc, CancelCauseFunc], is: stopper}

  - path: time
    rows:
      - {names: [Now, Since, Until], effect: clock}
      - {names: Sleep, effect: wait.sleep}
      - {names: [After, NewTimer], effect: wait.timer}
      - {names: [Tick, NewTicker], effect: wait.ticker}
      - {names: AfterFunc, effect: run.goroutine, function: 1}
      - {of: Time, names: [UTC, Local, In, Add, String, Unix, UnixMilli, UnixMicro, UnixNano], is: keeps-seconds}
      - {names: Time.Format, is: {keeps-seconds: layout}}

  - path: sync
    rows:
      - {names: Once.Do, effect: run.once, function: 1}
      - {names: [OnceFunc, OnceValue, OnceValues], effect: run.once, runs: later}
      - {names: WaitGroup.Go, effect: run.goroutine, function: 1}
      - {names: "*.*Lock", is: lock}
      - {of: Map, names: [Store, LoadOrStore, Swap, CompareAndSwap], is: holder}
      - {names: Map.Load, is: gives-held}
  - path: sync/atomic
    rows:
      - {names: ["*Store*", "*Swap*"], is: holder}
      - {names: "*.Load", is: gives-held}
  - path: golang.org/x/sync/errgroup
    rows:
      - {of: Group, names: [Go, TryGo], effect: run.goroutine, function: 1}
      - {names: WithContext, effect: context.derive}
  - path: os/signal
    rows:
      - {names: NotifyContext, effect: context.derive}

  - path: errors
    rows:
      - {names: New, effect: error.new}
      - {names: Join, effect: error.join}
      - {names: [As, AsType], effect: error.as}
      - {names: Is, effect: error.is}

  - path: fmt
    rows:
      - {names: Errorf, effect: error.format, is: wraps-with-verb}
      - {names: [Sprintf, Sprint], effect: value.text}
      - {names: [Print*, Fprint*], effect: log}
      - {names: [Errorf, Sprint*, Print*, Fprint*], is: reads-only}
  - path: [log, log/slog]
    rows:
      - {names: "*", effect: log}
  - path: log
    rows:
      - {names: [Fatal*, Panic*, Logger.Fatal*, Logger.Panic*], is: fatal}

  - path: os
    rows:
      - {names: [Getenv, LookupEnv], effect: value.setting}
      - {names: Exit, is: [fatal, stopper]}
      - {names: Process.Signal, is: stopper}
  - path: syscall
    rows:
      - {names: Kill, is: stopper}

  - path: [flag, github.com/spf13/pflag]
    rows:
      - names: &flags [Bool, BoolP, BoolVar, BoolVarP, String, StringP, StringVar, StringVarP]
        effect: value.setting
      - {of: FlagSet, names: *flags, effect: value.setting}
      - {of: FlagSet, names: [GetBool, GetString], effect: value.setting}
      - {names: [Duration, DurationP, FlagSet.Duration, FlagSet.DurationP], is: duration-flag}
      - {names: [DurationVar, FlagSet.DurationVar], is: {duration-flag: variable}}
      - {names: [DurationVarP, FlagSet.DurationVarP], is: {duration-flag: variable-and-shorthand}}

  - path: [maps, golang.org/x/exp/maps]
    rows:
      - {names: Copy, effect: value.change, change: merge}
      - {names: Values, is: items-of}
      - {names: DeleteFunc, effect: value.change, is: deleter}
  - path: [slices, golang.org/x/exp/slices]
    rows:
      - {names: [Contains, ContainsFunc], effect: value.find}
      - {names: [Concat, Compact*, DeleteFunc, Delete, Collect, Sorted*, Values], is: items-of}
      - {names: [Delete, DeleteFunc, Compact, CompactFunc], is: {in-place: first}}
      - {names: [Sort, SortFunc, SortStableFunc, Reverse], effect: value.change, change: order}
  - path: [maps, slices, golang.org/x/exp/maps, golang.org/x/exp/slices]
    rows:
      - {names: Clone, effect: value.copy, depth: shallow}
      - {names: Equal, effect: value.equal}
  - path: sort
    rows:
      - {names: [Strings, Ints, Slice, SliceStable, Sort, Stable], effect: value.change, change: order}
  - path: bytes
    rows:
      - {names: Equal, effect: value.equal}
  - path: reflect
    rows:
      - {names: DeepEqual, effect: value.equal}
      - {names: TypeOf, is: reads-identity}
      - names: [TypeOf, TypeFor, ValueOf, New, Indirect, Type.Elem, Type.Name, Value.Elem, Value.Type, Value.Interface]
        is: same-type
  - path: encoding/json
    rows:
      - {names: Unmarshal, is: {in-place: last}}
      - {names: [Marshal, MarshalIndent], is: [reads-only, same-type, encoder]}
  - path: sigs.k8s.io/yaml
    rows:
      - {names: [Marshal, YAMLToJSON, JSONToYAML], is: [reads-only, same-type]}
