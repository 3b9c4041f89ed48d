import type { Span } from "../../../base/diagnostics/source.js";
import { didYouMean, type Hint } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { Reader } from "../reader.js";

export const WORKER_ROLES = ["machineDeployment", "machinePool"] as const;
export type WorkerRole = (typeof WORKER_ROLES)[number];
export type Role = "infrastructureCluster" | "controlPlane" | WorkerRole;

/** What a selector can know of a template. */
export interface Slot {
  readonly role: Role;
  readonly workerClass?: string | undefined;
  readonly apiVersion: string;
  readonly kind: string;
}

/** One flag, or one name of a list. */
interface Match {
  readonly role: Role;
  readonly pattern?: string;
  readonly span: Span;
}

export interface PatchSelector {
  readonly apiVersion: string;
  readonly kind: string;
  readonly matches: readonly Match[];
}

function fits({ role, pattern }: Match, { role: slotRole, workerClass = "" }: Slot): boolean {
  if (role !== slotRole || pattern === undefined) return role === slotRole;
  if (pattern.startsWith("*")) return workerClass.endsWith(pattern.slice(1));
  return pattern.endsWith("*") ? workerClass.startsWith(pattern.slice(0, -1)) : workerClass === pattern;
}

export function selectsSlot({ apiVersion, kind, matches }: PatchSelector, slot: Slot): boolean {
  return apiVersion === slot.apiVersion && kind === slot.kind && matches.some((match) => fits(match, slot));
}

function readNames(role: WorkerRole, node: YamlNode, reader: Reader): Match[] {
  return reader.list(reader.closedMap(node, ["names"]).get("names")).flatMap((item) => {
    const pattern = reader.requiredText(item);
    if (
      pattern.slice(1, -1).includes("*") ||
      (pattern.length > 1 && pattern.startsWith("*") && pattern.endsWith("*"))
    ) {
      reader.report(
        "bad-selector",
        `${quote(pattern)} has a \`*\` where none can be`,
        item.span,
        "a name may have one `*`, at its start or its end",
      );
      return [];
    }
    return pattern ? { role, pattern, span: item.span } : [];
  });
}

export function readPatchSelector(node: YamlNode, reader: Reader): PatchSelector {
  if (!reader.required(node)) return { apiVersion: "", kind: "", matches: [] };
  reader.closedMap(node, ["apiVersion", "kind", "matchResources"]);
  const flags = ["infrastructureCluster", "controlPlane"] as const;
  const choices = [...flags, ...WORKER_ROLES.map((role) => `${role}Class`)];
  const reported = reader.diagnostics.length;
  const resources = reader.closedMap(node.get("matchResources"), choices);
  const matches = [
    ...flags.flatMap((role) => (reader.flag(resources.get(role)) ? { role, span: resources.get(role).keySpan } : [])),
    ...WORKER_ROLES.flatMap((role) => readNames(role, resources.get(`${role}Class`), reader)),
  ];
  if (matches.length === 0 && reader.diagnostics.length === reported) {
    reader.report(
      "bad-selector",
      "this selector selects nothing",
      resources.keySpan,
      `under \`matchResources\`, set one of: ${choices.join(", ")}`,
    );
  }
  return {
    apiVersion: reader.requiredText(node.get("apiVersion")),
    kind: reader.requiredText(node.get("kind")),
    matches,
  };
}

function mismatchHint(match: Match, slots: readonly Slot[]): Hint {
  const types = new Set(
    slots.filter((slot) => fits(match, slot)).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
  );
  if (types.size > 0) return `the class has there: ${[...types].join(", ")}`;
  const classes = slots.flatMap(({ role, workerClass }) => (role === match.role && workerClass) || []);
  return (
    didYouMean(match.pattern ?? "", classes) ??
    "a selector names worker classes of this ClusterClass, not a Cluster's workers"
  );
}

/** Each flag and each name must select one of the class's templates. */
export function checkSelector(selector: PatchSelector, slots: readonly Slot[], reader: Reader): void {
  const { apiVersion, kind, matches } = selector;
  if (!apiVersion || !kind) return;
  for (const match of matches) {
    if (slots.some((slot) => selectsSlot({ apiVersion, kind, matches: [match] }, slot))) continue;
    const what = match.pattern === undefined ? `\`${match.role}\`` : quote(match.pattern);
    reader.report(
      "bad-selector",
      `${what} selects no ${apiVersion} ${kind} of this class`,
      match.span,
      mismatchHint(match, slots),
    );
  }
}
