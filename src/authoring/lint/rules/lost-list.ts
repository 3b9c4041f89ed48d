import type { LintRule } from "../rule.js";

const appendingTo = (list: string): string => `apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: shop}
spec:
  infrastructure: {ref: {apiVersion: example.com/v1, kind: SiteTemplate, name: shop}}
  controlPlane: {ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: shop}}
  patches:
    - name: greet
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches: [{op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-, value: date}]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: shop}
spec: {template: {spec: {kubeadmConfigSpec: {preKubeadmCommands: ${list}}}}}`;

export const lostList: LintRule = {
  code: "lost-list",
  severity: "warning",
  summary: "A patch adds to an empty list of a kubeadm template, which loses that list when it is stored.",
  doc: "It needs the template among the inputs.",
  bad: appendingTo("[]"),
  good: appendingTo("[hostname]"),
};
