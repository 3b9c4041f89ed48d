/** A class with one operation, for the rules' examples. With `site`, the `spec` of the template that it patches follows. */
export function classWith(operation: string, site?: string, { name = "shop", variables = "" } = {}): string {
  const template = `
---
apiVersion: example.com/v1
kind: SiteTemplate
metadata: {name: shop}
spec: {template: {spec: ${site}}}`;
  return `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: shop}
spec:
  infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SiteTemplate, name: ${name}}}
  controlPlane: {templateRef: {apiVersion: example.com/v1, kind: PlaneTemplate, name: shop}}${variables && `\n  variables: ${variables}`}
  patches:
    - name: zones
      definitions:
        - selector: {apiVersion: example.com/v1, kind: SiteTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches: [${operation}]${site ? template : ""}`;
}
