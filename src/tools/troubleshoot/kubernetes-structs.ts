import type { StructTable } from "./go-data.js";

export const META_STRUCTS: StructTable = {
  TypeMeta: "Kind APIVersion",
  ObjectMeta: `Name GenerateName Namespace SelfLink UID ResourceVersion Generation:int64 CreationTimestamp:time
    DeletionTimestamp:*time DeletionGracePeriodSeconds:*int64 Labels:map Annotations:map
    OwnerReferences:[]OwnerReference Finalizers:[]string ManagedFields:[]any`,
  OwnerReference: "APIVersion Kind Name UID Controller:*bool BlockOwnerDeletion:*bool",
};

/** The Go types of the objects that messages are templates over. */
export const KUBERNETES_STRUCTS: StructTable = {
  ...META_STRUCTS,
  Pod: "+TypeMeta= +ObjectMeta=metadata Spec:PodSpec Status:PodStatus",
  PodSpec: `Volumes:[]any InitContainers:[]Container Containers:[]Container EphemeralContainers:[]any RestartPolicy
    TerminationGracePeriodSeconds:*int64 ActiveDeadlineSeconds:*int64 DNSPolicy NodeSelector:map ServiceAccountName
    DeprecatedServiceAccount=serviceAccount AutomountServiceAccountToken:*bool NodeName HostNetwork:bool HostPID:bool
    HostIPC:bool ShareProcessNamespace:*bool SecurityContext:*any ImagePullSecrets:[]any Hostname Subdomain Affinity:*any
    SchedulerName Tolerations:[]any HostAliases:[]any PriorityClassName Priority:*int32 DNSConfig:*any
    ReadinessGates:[]any RuntimeClassName:*string EnableServiceLinks:*bool PreemptionPolicy:*string Overhead:map
    TopologySpreadConstraints:[]any SetHostnameAsFQDN:*bool OS:*any HostUsers:*bool SchedulingGates:[]any
    ResourceClaims:[]any Resources:*Resources HostnameOverride:*string`,
  Container: `Name Image Command:[]string Args:[]string WorkingDir Ports:[]any EnvFrom:[]any Env:[]any Resources:Resources
    ResizePolicy:[]any RestartPolicy:*string VolumeMounts:[]any VolumeDevices:[]any LivenessProbe:*any
    ReadinessProbe:*any StartupProbe:*any Lifecycle:*any TerminationMessagePath TerminationMessagePolicy ImagePullPolicy
    SecurityContext:*any Stdin:bool StdinOnce:bool TTY:bool`,
  Resources: "Limits:map Requests:map Claims:[]any",
  PodStatus: `ObservedGeneration:int64 Phase Conditions:[]PodCondition Message Reason NominatedNodeName HostIP HostIPs:[]any
    PodIP PodIPs:[]any StartTime:*time InitContainerStatuses:[]ContainerStatus ContainerStatuses:[]ContainerStatus QOSClass
    EphemeralContainerStatuses:[]ContainerStatus Resize ResourceClaimStatuses:[]any`,
  PodCondition: "Type ObservedGeneration:int64 Status LastProbeTime:time LastTransitionTime:time Reason Message",
  ContainerStatus: `Name State:ContainerState LastTerminationState=lastState:ContainerState Ready:bool RestartCount:int32
    Image ImageID ContainerID Started:*bool AllocatedResources:map Resources:*Resources VolumeMounts:[]any User:*any`,
  ContainerState: "Waiting:*Waiting Running:*Running Terminated:*Terminated",
  Waiting: "Reason Message",
  Running: "StartedAt:time",
  Terminated: "ExitCode:int32 Signal:int32 Reason Message StartedAt:time FinishedAt:time ContainerID",
  Event: `+TypeMeta= +ObjectMeta=metadata InvolvedObject:ObjectReference Reason Message Source:EventSource
    FirstTimestamp:time LastTimestamp:time Count:int32 Type EventTime:time Series:*any Action Related:*ObjectReference
    ReportingController=reportingComponent ReportingInstance`,
  ObjectReference: "Kind Namespace Name UID APIVersion ResourceVersion FieldPath",
  EventSource: "Component Host",
};
