// The structs that these modules have under every version feature of k8s-openapi.
structs! {
    api::apps::v1 {
        ControllerRevision DaemonSet DaemonSetCondition DaemonSetSpec DaemonSetStatus
        DaemonSetUpdateStrategy Deployment DeploymentCondition DeploymentSpec DeploymentStatus
        DeploymentStrategy ReplicaSet ReplicaSetCondition ReplicaSetSpec ReplicaSetStatus
        RollingUpdateDaemonSet RollingUpdateDeployment RollingUpdateStatefulSetStrategy StatefulSet
        StatefulSetCondition StatefulSetOrdinals StatefulSetPersistentVolumeClaimRetentionPolicy
        StatefulSetSpec StatefulSetStatus StatefulSetUpdateStrategy
    }
    api::autoscaling::v2 {
        ContainerResourceMetricSource ContainerResourceMetricStatus CrossVersionObjectReference
        ExternalMetricSource ExternalMetricStatus HPAScalingPolicy HPAScalingRules
        HorizontalPodAutoscaler HorizontalPodAutoscalerBehavior HorizontalPodAutoscalerCondition
        HorizontalPodAutoscalerSpec HorizontalPodAutoscalerStatus MetricIdentifier MetricSpec
        MetricStatus MetricTarget MetricValueStatus ObjectMetricSource ObjectMetricStatus
        PodsMetricSource PodsMetricStatus ResourceMetricSource ResourceMetricStatus
    }
    api::batch::v1 {
        CronJob CronJobSpec CronJobStatus Job JobCondition JobSpec JobStatus JobTemplateSpec
        PodFailurePolicy PodFailurePolicyOnExitCodesRequirement
        PodFailurePolicyOnPodConditionsPattern PodFailurePolicyRule SuccessPolicy SuccessPolicyRule
        UncountedTerminatedPods
    }
    api::core::v1 {
        AWSElasticBlockStoreVolumeSource Affinity AppArmorProfile AttachedVolume
        AzureDiskVolumeSource AzureFilePersistentVolumeSource AzureFileVolumeSource Binding
        CSIPersistentVolumeSource CSIVolumeSource Capabilities CephFSPersistentVolumeSource
        CephFSVolumeSource CinderPersistentVolumeSource CinderVolumeSource ClientIPConfig
        ClusterTrustBundleProjection ComponentCondition ComponentStatus ConfigMap ConfigMapEnvSource
        ConfigMapKeySelector ConfigMapNodeConfigSource ConfigMapProjection ConfigMapVolumeSource
        Container ContainerImage ContainerPort ContainerResizePolicy ContainerState
        ContainerStateRunning ContainerStateTerminated ContainerStateWaiting ContainerStatus
        ContainerUser DaemonEndpoint DownwardAPIProjection DownwardAPIVolumeFile
        DownwardAPIVolumeSource EmptyDirVolumeSource EndpointAddress EndpointPort EndpointSubset
        Endpoints EnvFromSource EnvVar EnvVarSource EphemeralContainer EphemeralVolumeSource Event
        EventSeries EventSource ExecAction FCVolumeSource FlexPersistentVolumeSource
        FlexVolumeSource FlockerVolumeSource GCEPersistentDiskVolumeSource GRPCAction
        GitRepoVolumeSource GlusterfsPersistentVolumeSource GlusterfsVolumeSource HTTPGetAction
        HTTPHeader HostAlias HostIP HostPathVolumeSource ISCSIPersistentVolumeSource
        ISCSIVolumeSource ImageVolumeSource KeyToPath Lifecycle LifecycleHandler LimitRange
        LimitRangeItem LimitRangeSpec LinuxContainerUser LoadBalancerIngress LoadBalancerStatus
        LocalObjectReference LocalVolumeSource ModifyVolumeStatus NFSVolumeSource Namespace
        NamespaceCondition NamespaceSpec NamespaceStatus Node NodeAddress NodeAffinity NodeCondition
        NodeConfigSource NodeConfigStatus NodeDaemonEndpoints NodeFeatures NodeRuntimeHandler
        NodeRuntimeHandlerFeatures NodeSelector NodeSelectorRequirement NodeSelectorTerm NodeSpec
        NodeStatus NodeSwapStatus NodeSystemInfo ObjectFieldSelector ObjectReference
        PersistentVolume PersistentVolumeClaim PersistentVolumeClaimCondition
        PersistentVolumeClaimSpec PersistentVolumeClaimStatus PersistentVolumeClaimTemplate
        PersistentVolumeClaimVolumeSource PersistentVolumeSpec PersistentVolumeStatus
        PhotonPersistentDiskVolumeSource Pod PodAffinity PodAffinityTerm PodAntiAffinity
        PodCondition PodDNSConfig PodDNSConfigOption PodIP PodOS PodReadinessGate PodResourceClaim
        PodResourceClaimStatus PodSchedulingGate PodSecurityContext PodSpec PodStatus PodTemplate
        PodTemplateSpec PortStatus PortworxVolumeSource PreferredSchedulingTerm Probe
        ProjectedVolumeSource QuobyteVolumeSource RBDPersistentVolumeSource RBDVolumeSource
        ReplicationController ReplicationControllerCondition ReplicationControllerSpec
        ReplicationControllerStatus ResourceClaim ResourceFieldSelector ResourceHealth ResourceQuota
        ResourceQuotaSpec ResourceQuotaStatus ResourceRequirements ResourceStatus SELinuxOptions
        ScaleIOPersistentVolumeSource ScaleIOVolumeSource ScopeSelector
        ScopedResourceSelectorRequirement SeccompProfile Secret SecretEnvSource SecretKeySelector
        SecretProjection SecretReference SecretVolumeSource SecurityContext Service ServiceAccount
        ServiceAccountTokenProjection ServicePort ServiceSpec ServiceStatus SessionAffinityConfig
        SleepAction StorageOSPersistentVolumeSource StorageOSVolumeSource Sysctl TCPSocketAction
        Taint Toleration TopologySelectorLabelRequirement TopologySelectorTerm
        TopologySpreadConstraint TypedLocalObjectReference TypedObjectReference Volume VolumeDevice
        VolumeMount VolumeMountStatus VolumeNodeAffinity VolumeProjection VolumeResourceRequirements
        VsphereVirtualDiskVolumeSource WeightedPodAffinityTerm WindowsSecurityContextOptions
    }
    api::networking::v1 {
        HTTPIngressPath HTTPIngressRuleValue IPAddress IPAddressSpec IPBlock Ingress IngressBackend
        IngressClass IngressClassParametersReference IngressClassSpec IngressLoadBalancerIngress
        IngressLoadBalancerStatus IngressPortStatus IngressRule IngressServiceBackend IngressSpec
        IngressStatus IngressTLS NetworkPolicy NetworkPolicyEgressRule NetworkPolicyIngressRule
        NetworkPolicyPeer NetworkPolicyPort NetworkPolicySpec ParentReference ServiceBackendPort
        ServiceCIDR ServiceCIDRSpec ServiceCIDRStatus
    }
    api::policy::v1 {
        Eviction PodDisruptionBudget PodDisruptionBudgetSpec PodDisruptionBudgetStatus
    }
    api::rbac::v1 {
        AggregationRule ClusterRole ClusterRoleBinding PolicyRule Role RoleBinding RoleRef Subject
    }
    apimachinery::pkg::apis::meta::v1 {
        APIGroup APIGroupList APIResource APIResourceList APIVersions DeleteOptions
        FieldSelectorRequirement GroupVersionForDiscovery LabelSelector LabelSelectorRequirement
        ListMeta ManagedFieldsEntry ObjectMeta OwnerReference Preconditions
        ServerAddressByClientCIDR Status StatusCause StatusDetails
    }
}
