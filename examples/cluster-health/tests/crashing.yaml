apiVersion: v1
kind: Pod
metadata:
  name: cart-6c4b-m2x9d
  namespace: shop
  creationTimestamp: "2025-03-01T09:00:00Z"
  labels: {pod-template-hash: 6c4b}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cart-6c4b, controller: true}]
spec:
  nodeName: node-1
  containers: [{name: cart, image: "cart:2.0", resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 64Mi}}}]
status:
  phase: Running
  containerStatuses:
    - name: cart
      restartCount: 12
      state: {waiting: {reason: CrashLoopBackOff}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: "2025-03-01T11:58:00Z"}}
