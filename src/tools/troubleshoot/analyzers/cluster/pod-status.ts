// A pod's state in one word, much as `kubectl get pods` shows it.
import { dig, digList, digText, type DataMap } from "../../../../base/values/data.js";

interface PodState {
  readonly reason: string;
  readonly message: string;
}

function codeOf(terminated: unknown, key: "exitCode" | "signal"): number {
  const code = dig(terminated, key);
  return typeof code === "number" ? code : 0;
}

const exitOf = (terminated: unknown): string => `ExitCode:${codeOf(terminated, "exitCode")}`;

function endingOf(terminated: unknown): string {
  const signal = codeOf(terminated, "signal");
  return digText(terminated, "reason") || (signal ? `Signal:${signal}` : exitOf(terminated));
}

/** The first init container that has neither finished nor is a running sidecar. */
function initState(pod: DataMap): PodState | undefined {
  const specs = digList(pod, "spec", "initContainers");
  for (const [index, container] of digList(pod, "status", "initContainerStatuses").entries()) {
    const terminated = dig(container, "state", "terminated");
    const isSidecar = dig(specs[index], "restartPolicy") === "Always";
    if (terminated ? !dig(terminated, "exitCode") : isSidecar && dig(container, "state", "running")) continue;
    const waiting = digText(container, "state", "waiting", "reason");
    const progress = waiting && waiting !== "PodInitializing" ? waiting : `${index}/${specs.length}`;
    const reason = terminated ? endingOf(terminated) : progress;
    return { reason: `Init:${reason}`, message: digText(container, "lastState", "terminated", "message") ?? "" };
  }
  return undefined;
}

function findCondition(pod: DataMap, type: string, status: string): unknown {
  return digList(pod, "status", "conditions").find((one) => dig(one, "type") === type && dig(one, "status") === status);
}

function containerState(pod: DataMap): PodState {
  let reason = digText(pod, "status", "reason") || (digText(pod, "status", "phase") ?? "");
  let message = "";
  let isServing = false;
  // The first container has the last word.
  for (const container of digList(pod, "status", "containerStatuses").toReversed()) {
    const waiting = digText(container, "state", "waiting", "reason");
    const terminated = dig(container, "state", "terminated");
    if (waiting) {
      const last = dig(container, "lastState", "terminated");
      reason = waiting;
      if (last) message += digText(last, "message") || exitOf(last);
    } else if (terminated) {
      reason = endingOf(terminated);
      if (digText(terminated, "reason")) message += exitOf(terminated);
    } else isServing ||= Boolean(dig(container, "ready") && dig(container, "state", "running"));
  }
  if (reason === "Completed" && isServing) reason = findCondition(pod, "Ready", "True") ? "Running" : "NotReady";
  return { reason, message: message + (digText(findCondition(pod, "PodScheduled", "False"), "message") ?? "") };
}

export function podState(pod: DataMap): PodState & { readonly phase: string; readonly healthy: boolean } {
  const phase = digText(pod, "status", "phase") ?? "";
  const state = initState(pod) ?? containerState(pod);
  const reason = dig(pod, "metadata", "deletionTimestamp") ? "Terminating" : state.reason;
  const isReady =
    reason === "Running" && digList(pod, "status", "containerStatuses").every((container) => dig(container, "ready"));
  const healthy = !["Failed", "Pending", "Unknown"].includes(phase) && (reason === "Completed" || isReady);
  const stated = digText(pod, "status", "reason");
  if (stated) return { phase, healthy, reason: stated, message: digText(pod, "status", "message") ?? "" };
  return { phase, healthy, reason, message: state.message };
}
