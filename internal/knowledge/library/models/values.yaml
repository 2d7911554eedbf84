# What libraries do with the order, the comparison and the making of plain values.
version: 1
packages:
  - path: [maps, golang.org/x/exp/maps, github.com/samber/lo]
    rows:
      - {names: [Keys, Values], is: {order: none}}
  - path: github.com/samber/lo
    rows:
      - {names: [MapToSlice, Entries], is: {order: none}}
      - {names: [Filter, Map, Uniq], is: {order: keeps}}
  - path: slices
    rows:
      - {names: [Sorted, SortedFunc, SortedStableFunc], is: {order: sorts}}
      - {names: [Collect, AppendSeq, Compact, DeleteFunc, Values], is: {order: keeps}}
      - {names: Concat, is: {order: encodes}}
  - path: sort
    rows:
      - {names: StringSlice.Sort, is: {order: sorts}}
  - path: strings
    rows:
      - {names: [Join, TrimSuffix, TrimRight, TrimSpace, Builder.String], is: {order: encodes}}
      - {names: [Builder.WriteString, Builder.Write], is: {order: writes}}
  - path: bytes
    rows:
      - {names: [Buffer.String, Buffer.Bytes], is: {order: encodes}}
      - {names: [Buffer.WriteString, Buffer.Write], is: {order: writes}}
  - path: fmt
    rows:
      - {names: Fprint*, is: {order: writes}}
  - path: io
    rows:
      - {names: [Writer.Write, WriteString], is: {order: writes}}
  - path: hash
    rows:
      - {names: [Hash.Sum, Hash32.Sum32, Hash64.Sum64], is: {order: encodes}}
  - path: [crypto/md5, crypto/sha1, crypto/sha256, crypto/sha512]
    rows:
      - {names: Sum*, is: {order: encodes}}
  - path: encoding/hex
    rows:
      - {names: EncodeToString, is: {order: encodes}}
  - path: [encoding/json, sigs.k8s.io/yaml, gopkg.in/yaml.v2, gopkg.in/yaml.v3]
    rows:
      - {names: Marshal*, is: {order: encodes}}
  - path: k8s.io/apimachinery/pkg/util/sets
    rows:
      - {names: "*.UnsortedList", is: {order: none}}

  - path: reflect
    rows:
      - {names: DeepEqual, is: {compares: bytes}}
  - path: k8s.io/apimachinery/third_party/forked/golang/reflect
    rows:
      - {names: Equalities.DeepDerivative, is: {compares: set-fields}}
  - path: github.com/google/go-cmp/cmp
    rows:
      - {names: Diff, is: {compares: as-text}}
  - path: k8s.io/utils/ptr
    rows:
      - {names: Deref, is: dereferences}
  - path: github.com/samber/lo
    rows:
      - {names: [FromPtr, FromPtrOr], is: dereferences}
  - path: k8s.io/apimachinery/pkg/api/resource
    rows:
      - {names: [NewQuantity, NewMilliQuantity, NewScaledQuantity], is: makes-quantity}

  - path: [math/rand, math/rand/v2, crypto/rand]
    rows:
      - {names: [Int*, Uint*, Read, Text, N], is: random}
  - path: k8s.io/apimachinery/pkg/util/rand
    rows:
      - {names: [String, Int, Intn, IntnRange], is: random}
  - path: k8s.io/apimachinery/pkg/util/uuid
    rows:
      - {names: NewUUID, is: random}
  - path: github.com/google/uuid
    rows:
      - {names: [New, NewString, NewRandom, NewUUID], is: random}
  - path: k8s.io/apiserver/pkg/storage/names
    rows:
      - {names: NameGenerator.GenerateName, is: random}

  - path: k8s.io/apimachinery/pkg/runtime
    rows:
      - {names: Object, is: any-object}
  - path: sigs.k8s.io/controller-runtime/pkg/client
    rows:
      - {names: StrategicMergeFrom, is: merges-by-key}
  - path: sigs.k8s.io/controller-runtime/pkg/event
    rows:
      - {names: "*Event", is: delivery}
  - path: sigs.k8s.io/controller-runtime/pkg/webhook/admission
    rows:
      - {of: Decoder, names: [Decode, DecodeRaw], is: delivery}
