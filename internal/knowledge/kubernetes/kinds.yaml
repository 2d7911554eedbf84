# The kinds that kube-apiserver serves, by group. The type Kind in kinds.go explains the keys.
- group: ""
  package: core
  kinds:
    Binding: {}
    ComponentStatus: {cluster: true}
    ConfigMap: {immutable: [Immutable], plentiful: true, settings: true}
    Endpoints: {}
    Event: {}
    LimitRange: {}
    Namespace: {cluster: true, subresources: [status, finalize]}
    Node: {cluster: true, subresources: [status, proxy], immutable: [Spec.PodCIDR, Spec.PodCIDRs, Spec.ProviderID]}
    PersistentVolume:
      cluster: true
      subresources: [status]
      immutable: [Spec.PersistentVolumeSource, Spec.VolumeMode, Spec.NodeAffinity]
    PersistentVolumeClaim:
      subresources: [status]
      immutable: [Spec]
      mutable: [Spec.VolumeAttributesClassName] # and the size, but only upwards and with some storage classes
    Pod:
      generation: since 1.33
      subresources: [status, attach, binding, ephemeralcontainers, eviction, exec, log, portforward, proxy, resize]
      immutable: [Spec] # but for images, and additions to a few lists
      mutable: [Spec.ActiveDeadlineSeconds]
      plentiful: true
    PodTemplate: {generation: spec}
    ReplicationController: {generation: spec, subresources: [status, scale]}
    ResourceQuota: {subresources: [status], immutable: [Spec.Scopes]}
    Secret: {immutable: [Type, Immutable], plentiful: true, settings: true}
    Service:
      subresources: [status, proxy]
      immutable: [Spec.ClusterIP, Spec.ClusterIPs, Spec.LoadBalancerClass, Spec.HealthCheckNodePort]
    ServiceAccount: {subresources: [token]}
- group: admissionregistration.k8s.io
  package: admissionregistration
  kinds:
    MutatingAdmissionPolicy: {cluster: true, generation: spec, beta-off: true}
    MutatingAdmissionPolicyBinding: {cluster: true, generation: spec, beta-off: true}
    MutatingWebhookConfiguration: {cluster: true, generation: spec}
    ValidatingAdmissionPolicy: {cluster: true, generation: spec, subresources: [status], beta-off: true}
    ValidatingAdmissionPolicyBinding: {cluster: true, generation: spec, beta-off: true}
    ValidatingWebhookConfiguration: {cluster: true, generation: spec}
- group: apiextensions.k8s.io
  kinds:
    CustomResourceDefinition:
      cluster: true
      generation: spec
      subresources: [status]
      immutable: [Spec.Group, Spec.Scope, Spec.Names.Plural, Spec.Names.Kind]
- group: apiregistration.k8s.io
  kinds:
    APIService: {cluster: true, subresources: [status]}
- group: apps
  package: apps
  kinds:
    ControllerRevision: {immutable: [Data]}
    DaemonSet: {generation: spec, subresources: [status], immutable: [Spec.Selector]}
    Deployment: {generation: spec, raised-by: [Annotations], subresources: [status, scale], immutable: [Spec.Selector]}
    ReplicaSet: {generation: spec, subresources: [status, scale], immutable: [Spec.Selector]}
    StatefulSet:
      generation: spec
      subresources: [status, scale]
      immutable: [Spec.Selector, Spec.ServiceName, Spec.VolumeClaimTemplates, Spec.PodManagementPolicy]
- group: authentication.k8s.io
  package: authentication
  kinds:
    SelfSubjectReview: {cluster: true}
    TokenReview: {cluster: true}
- group: authorization.k8s.io
  package: authorization
  kinds:
    LocalSubjectAccessReview: {}
    SelfSubjectAccessReview: {cluster: true}
    SelfSubjectRulesReview: {cluster: true}
    SubjectAccessReview: {cluster: true}
- group: autoscaling
  package: autoscaling
  kinds:
    HorizontalPodAutoscaler: {generation: since 1.37, subresources: [status]}
- group: batch
  package: batch
  kinds:
    CronJob: {generation: spec, subresources: [status]}
    Job:
      generation: spec
      subresources: [status]
      immutable: [Spec]
      mutable: [Spec.Parallelism, Spec.Suspend, Spec.ActiveDeadlineSeconds, Spec.BackoffLimit,
                Spec.TTLSecondsAfterFinished, Spec.PodReplacementPolicy, Spec.MaxFailedIndexes]
- group: certificates.k8s.io
  package: certificates
  kinds:
    CertificateSigningRequest: {cluster: true, subresources: [status, approval], immutable: [Spec]}
    ClusterTrustBundle: {cluster: true, immutable: [Spec.SignerName], beta-off: true}
    PodCertificateRequest: {subresources: [status], immutable: [Spec], beta-off: true}
- group: coordination.k8s.io
  package: coordination
  kinds:
    Lease: {}
    LeaseCandidate: {immutable: [Spec.LeaseName], beta-off: true}
- group: discovery.k8s.io
  package: discovery
  kinds:
    EndpointSlice: {generation: spec, raised-by: [Labels], immutable: [AddressType]}
- group: events.k8s.io
  package: events
  kinds:
    Event: {}
- group: extensions
  package: extensions
  kinds:
    DaemonSet: {generation: spec, subresources: [status]}
    Deployment: {generation: spec, raised-by: [Annotations], subresources: [status, scale]}
    Ingress: {generation: spec, subresources: [status]}
    NetworkPolicy: {generation: spec}
    ReplicaSet: {generation: spec, subresources: [status, scale]}
- group: flowcontrol.apiserver.k8s.io
  package: flowcontrol
  kinds:
    FlowSchema: {cluster: true, generation: spec, subresources: [status]}
    PriorityLevelConfiguration: {cluster: true, generation: spec, subresources: [status]}
- group: internal.apiserver.k8s.io
  package: apiserverinternal
  kinds:
    StorageVersion: {cluster: true, subresources: [status]}
- group: lifecycle.k8s.io
  package: lifecycle
  kinds:
    Eviction: {generation: unknown, subresources: [status]}
    EvictionRequest: {generation: unknown, subresources: [status]}
- group: networking.k8s.io
  package: networking
  kinds:
    IPAddress: {cluster: true, immutable: [Spec], beta-off: true}
    Ingress: {generation: spec, subresources: [status]}
    IngressClass: {cluster: true, generation: spec, immutable: [Spec.Controller]}
    NetworkPolicy: {generation: spec}
    ServiceCIDR: {cluster: true, subresources: [status], immutable: [Spec], beta-off: true}
- group: node.k8s.io
  package: node
  kinds:
    RuntimeClass: {cluster: true, immutable: [Handler]}
- group: policy
  package: policy
  kinds:
    Eviction: {}
    PodDisruptionBudget: {generation: spec, subresources: [status]}
    PodSecurityPolicy: {cluster: true}
- group: rbac.authorization.k8s.io
  package: rbac
  kinds:
    ClusterRole: {cluster: true}
    ClusterRoleBinding: {cluster: true, immutable: [RoleRef]}
    Role: {}
    RoleBinding: {immutable: [RoleRef]}
- group: resource.k8s.io
  package: resource
  beta-off: true
  kinds:
    DeviceClass: {cluster: true, generation: spec}
    DeviceTaintRule: {cluster: true, generation: spec, subresources: [status]}
    ResourceClaim: {subresources: [status], immutable: [Spec]}
    ResourceClaimTemplate: {immutable: [Spec]}
    ResourcePoolStatusRequest: {cluster: true, subresources: [status]}
    ResourceSlice: {cluster: true, generation: spec, immutable: [Spec.Driver, Spec.NodeName, Spec.Pool.Name]}
- group: scheduling.k8s.io
  package: scheduling
  kinds:
    CompositePodGroup: {generation: unknown, subresources: [status], beta-off: true}
    PodGroup: {generation: unknown, subresources: [status], beta-off: true}
    PriorityClass: {cluster: true, generation: fixed, immutable: [Value, PreemptionPolicy]}
    Workload: {generation: unknown, beta-off: true}
- group: storage.k8s.io
  package: storage
  kinds:
    CSIDriver: {cluster: true, generation: spec, immutable: [Spec.AttachRequired, Spec.VolumeLifecycleModes]}
    CSINode: {cluster: true}
    CSIStorageCapacity: {immutable: [NodeTopology, StorageClassName]}
    StorageClass: {cluster: true, immutable: [Provisioner, Parameters, ReclaimPolicy, VolumeBindingMode]}
    VolumeAttachment: {cluster: true, subresources: [status], immutable: [Spec]}
    VolumeAttributesClass: {cluster: true, immutable: [DriverName, Parameters], beta-off: true}
- group: storagemigration.k8s.io
  package: storagemigration
  beta-off: true
  kinds:
    StorageVersionMigration: {cluster: true, subresources: [status], immutable: [Spec]}
