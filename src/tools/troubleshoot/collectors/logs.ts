import { KwhenError } from "../../../base/diagnostics/error.js";
import { digList, digText, type DataMap } from "../../../base/values/data.js";
import { GO_UNITS, MILLISECOND, parseDuration } from "../../../base/values/duration.js";
import { flag, text, wholeNumber, type ValueOf } from "../../../rules/fields.js";
import type { PendingFile } from "../../../sources/collectors.js";
import { segmentsInside } from "../../../sources/tree.js";
import { struct, textList, time } from "./decoded.js";
import { defineCollector, pathPart, type CollectorSettings } from "./declaration.js";

const LOGS_FOLDER = "cluster-resources/pods/logs";
const USUAL_LINES = 10_000;
const USUAL_BYTES = 5_000_000;
/** A kubelet's answer for a container that has no previous run. */
const BAD_REQUEST = 400;
/** A kubelet that has lost a container has already sent its 200, and writes this in place of the log. */
export const LOST_LOG = /^unable to retrieve container logs for \S+\s*$/;

const FIELDS = {
  name: text,
  namespace: text,
  selector: textList,
  containerNames: textList,
  timestamps: flag,
  limits: struct({ sinceTime: time, maxAge: text, maxLines: wholeNumber, maxBytes: wholeNumber }),
};

type Settings = CollectorSettings<typeof FIELDS>;

function queryOf(limits: ValueOf<typeof FIELDS.limits>): Record<string, string> {
  if (!limits) return { tailLines: String(USUAL_LINES) };
  const { sinceTime, maxAge, maxLines, maxBytes } = limits;
  if (sinceTime) return { sinceTime };
  if (!maxAge) return { tailLines: String(maxLines || USUAL_LINES), limitBytes: String(maxBytes || USUAL_BYTES) };
  const age = parseDuration(maxAge, GO_UNITS);
  const since = age && new Date(Date.now() - Number(age.nanoseconds / MILLISECOND)).toJSON();
  return since ? { sinceTime: since.replace(/\.\d+Z$/, "Z") } : {};
}

function logsOf(pod: DataMap, { name, containerNames, timestamps, limits }: Settings): PendingFile[] {
  const nameIn = (...path: string[]): string => pathPart(digText(pod, ...path) ?? "");
  const [namespace, podName] = [nameIn("metadata", "namespace"), nameIn("metadata", "name")];
  const namesOf = (...lists: string[]): string[] =>
    lists.flatMap((list) => digList(pod, "spec", list)).map((container) => pathPart(digText(container, "name") ?? ""));
  const containers =
    containerNames.length === 0
      ? namesOf("containers", "initContainers")
      : namesOf("containers", "initContainers", "ephemeralContainers").filter((one) => containerNames.includes(one));
  const linkTo = (file: string): string => segmentsInside(`${name}/${podName}/${file}`).join("/");

  const logOf = (container: string, isPrevious: boolean): PendingFile => {
    const stem = isPrevious ? `${container}-previous` : container;
    return {
      what: `the ${isPrevious ? "previous " : ""}log of ${container} in the pod ${namespace}/${podName}`,
      path: `${LOGS_FOLDER}/${namespace}/${podName}/${stem}.log`,
      link: linkTo(`${stem}.log`),
      errorsFile: linkTo(`${container}-errors.json`),
      mayHoldSecrets: true,
      async fetch(api) {
        const query = new URLSearchParams({ container, ...queryOf(limits) });
        if (timestamps) query.set("timestamps", "true");
        if (isPrevious) query.set("previous", "true");
        const log = await api.text({
          path: `/api/v1/namespaces/${namespace}/pods/${podName}/log?${query}`,
          bytes: query.has("limitBytes") ? Number(query.get("limitBytes")) : undefined,
          statusIfAbsent: isPrevious ? BAD_REQUEST : undefined,
        });
        if (!LOST_LOG.test(log ?? "")) return log;
        if (isPrevious) return undefined;
        throw new KwhenError("collection-failed", "its node no longer has it");
      },
    };
  };
  return containers.flatMap((container) => [logOf(container, false), logOf(container, true)]);
}

export const logs = defineCollector({
  fields: FIELDS,
  saves: ({ name, namespace }) => [`${name}/*/*.log`, `${LOGS_FOLDER}/${namespace || "*"}/*/*.log`],
  rights: ({ namespace }) => [
    { group: "", resource: "pods", verbs: ["list"], namespace: namespace || undefined },
    { group: "", resource: "pods/log", verbs: ["get"], namespace: namespace || undefined },
  ],
  files(settings) {
    const { name, collectorName, namespace, selector } = settings;
    const path = namespace ? `/api/v1/namespaces/${pathPart(namespace)}/pods` : "/api/v1/pods";
    return {
      what: `the logs of pods${selector.length > 0 ? ` with ${selector.join(",")}` : ""} in ${namespace || "all namespaces"}`,
      errorsFile: segmentsInside(`${name || collectorName}/errors.json`).join("/"),
      fetch: async (api) => (await api.list(path, selector)).flatMap((pod) => logsOf(pod, settings)),
    };
  },
});
