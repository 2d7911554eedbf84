# The patch helpers of Cluster API and Flux. They work by reflection, so their source does not tell.
version: 1
packages:
  - path: [sigs.k8s.io/cluster-api/util/patch, sigs.k8s.io/cluster-api/util/deprecated/v1beta1/patch,
           github.com/fluxcd/pkg/runtime/patch]
    rows:
      - {names: NewHelper, effect: client.snapshot, object: 0, client: 1}
      - {names: Helper.Patch, effect: request.changes, object: 2}
  - path: github.com/fluxcd/pkg/runtime/patch
    rows:
      - {names: NewSerialPatcher, effect: client.snapshot, object: 0, client: 1}
      - {names: SerialPatcher.Patch, effect: request.changes, object: 2, snapshot: renewed}

  - path: [sigs.k8s.io/cluster-api/util/conditions/..., sigs.k8s.io/cluster-api/util/deprecated/v1beta1/conditions/...,
           github.com/fluxcd/pkg/runtime/conditions]
    rows:
      - {names: [Set, Mark*, Delete, SetSummary, SetMirror, SetAggregate], is: sets-condition}
      - {names: [Get, GetReason, GetMessage, GetLastTransitionTime, Has, Is*], is: reads-only}
