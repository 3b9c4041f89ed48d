import { counted } from "../base/diagnostics/wording.js";
import { joinApiVersion } from "../base/values/api-version.js";
import { groupBy } from "../base/values/group-by.js";
import type { Dependent, Missing, RequirementsResult, RequirementStatus } from "../tools/olm/result.js";
import { noPaint, printableLine, type Paint } from "./terminal.js";

const MARGIN = " ".repeat("UNMET  ".length);

export const isMet = ({ status }: RequirementStatus): boolean => status === "Present" || status === "DeploymentFound";

export function subjectOf({ group, version, kind, name, isNativeApi }: RequirementStatus): string {
  if (isNativeApi) return `Native API ${kind} in ${joinApiVersion({ group, version })}`;
  return kind === "ClusterServiceVersion" ? "Kubernetes version" : `${kind} ${name}`;
}

/** As `kubectl auth can-i` spells it: `deployments.apps/scale`. */
function describeResource({ apiGroup, resource = "", resourceName, nonResourceURL }: Missing): string {
  if (nonResourceURL) return nonResourceURL;
  const [parent, ...subresource] = resource.split("/");
  const path = [`${parent || '""'}${apiGroup ? `.${apiGroup}` : ""}`, ...subresource].join("/");
  return resourceName ? `${path} named ${resourceName}` : path;
}

/** What each unsatisfied rule lacks, with one line for the resources that lack the same verbs. */
export function ruleLines(dependents: readonly Dependent[]): string[] {
  const told = new Set<string>();
  return dependents.flatMap(({ missing = [], nearGrants = [] }) => [
    ...[...groupBy(missing, ({ verbs }) => verbs.join(", "))].map(
      ([verbs, resources]) =>
        `missing${resources[0]!.clusterWide ? " cluster-wide" : ""}: ${verbs} on ${resources.map(describeResource).join(", ")}`,
    ),
    ...nearGrants.filter((grant) => !told.has(grant) && told.add(grant)).map((grant) => `  near: ${grant}`),
  ]);
}

function unmetLines(requirement: RequirementStatus, paint: Paint): string[] {
  const { status, message, hint, dependents = [] } = requirement;
  const details = [...(message ? [message] : []), ...(hint ? [`hint: ${hint}`] : []), ...ruleLines(dependents)];
  return [
    `${paint("red", "UNMET")}  ${paint("bold", printableLine(subjectOf(requirement)))}: ${status}`,
    ...details.map((line) => MARGIN + printableLine(line)),
  ];
}

function metLine(requirement: RequirementStatus, paint: Paint): string {
  const rules = requirement.dependents ? ` (${counted(requirement.dependents.length, "rule")})` : "";
  return `${paint("green", "MET")}    ${printableLine(subjectOf(requirement))}${rules}`;
}

export function summary({ met, name, namespace, statuses }: RequirementsResult, paint: Paint): string {
  const csv = printableLine(`${name} in namespace ${namespace}`);
  if (statuses.length === 0) return `${csv} has no requirements.`;
  const total = counted(statuses.length, "requirement");
  if (met) return `${csv} ${paint("green", "would leave Pending")}: ${statuses.length} of ${total} met.`;
  const unmet = statuses.filter((status) => !isMet(status)).length;
  return `${csv} ${paint("red", "would stay Pending")}: ${unmet} of ${total} unmet.`;
}

/** What is unmet comes first. */
export function formatRequirements(result: RequirementsResult, paint: Paint = noPaint): string {
  const paragraphs = [
    result.statuses.filter((status) => !isMet(status)).flatMap((status) => unmetLines(status, paint)),
    result.statuses.filter(isMet).map((status) => metLine(status, paint)),
    result.notes.map((note) => `${paint("yellow", "note")}: ${printableLine(note)}`),
    [summary(result, paint)],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
