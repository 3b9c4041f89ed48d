// Tries a class's operations on a template without a Cluster. What any Cluster could have added counts as there.
import { attempt, diagnostic, hintOf, type Diagnostic } from "../../../base/diagnostics/error.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { TemplateReference } from "./cluster-class.js";
import { Draft } from "./json-patch.js";
import type { Planned } from "./planned.js";
import { childOf, formatPointer, valueAt, type Pointer } from "./pointer.js";
import type { ProviderTemplate } from "./providers.js";
import { overlay, stampSpec } from "./stamp.js";
import { isStampedInSpec } from "./targets.js";

/** Stands for a value that depends on the Cluster. */
const UNKNOWN = Symbol("unknown");

/** Their Go types leave out an empty list, so it is gone once Cluster API's webhooks have passed the template on. */
const OWN_TEMPLATES = ["KubeadmConfigTemplate", "KubeadmControlPlaneTemplate"];

export interface PathFindings {
  /** Operations that fail whenever they run. */
  readonly missingPaths: Diagnostic[];
  /** Operations that add to a list which the stored template does not have. */
  readonly lostLists: Diagnostic[];
}

function leadsThroughUnknown(root: unknown, path: Pointer): boolean {
  let value = root;
  return path.slice(0, -1).some((segment) => (value = childOf(value, segment)) === UNKNOWN);
}

function tryOut({ operation, patch, blocks }: Planned, draft: Draft): void {
  const { op, path, value: source } = operation;
  const mayNotRun = patch.enabledIf !== undefined || blocks.some(({ when, withItems }) => when ?? withItems);
  const existing = valueAt(draft.root, path);
  const isKnown = source?.kind === "literal" && op !== "concat" && !(mayNotRun && existing !== undefined);
  const plainOp = op === "concat" ? "add" : op === "remove" && mayNotRun ? "replace" : op;
  draft.apply({ op: plainOp, path: formatPointer(path), value: isKnown ? source.value : UNKNOWN });
}

export function checkPaths(
  planned: readonly Planned[],
  reference: TemplateReference,
  template: ProviderTemplate,
): PathFindings {
  const { kind, name } = reference;
  const found: PathFindings = { missingPaths: [], lostLists: [] };
  const draft = new Draft(isStampedInSpec(reference) ? stampSpec(template.object, overlay()) : template.object);
  for (const one of planned.filter(({ followsUnknown }) => !followsUnknown)) {
    const { op, path, span } = one.operation;
    if (path.length === 0 || leadsThroughUnknown(draft.root, path)) continue;
    const listPath = path.slice(0, -1);
    const list = op === "add" && OWN_TEMPLATES.includes(kind) ? valueAt(template.object, listPath) : undefined;
    if (Array.isArray(list) && list.length === 0 && list === valueAt(draft.root, listPath)) {
      const message = `the ${kind} ${quote(name)} loses its empty list \`${listPath.at(-1)}\` when it is stored, so this fails on a management cluster`;
      const hint = `add \`[]\` at ${formatPointer(listPath)} with an earlier operation, or give the list an element`;
      found.lostLists.push(diagnostic("warning", "lost-list", message, { span, hint }));
    }
    const error = attempt(() => tryOut(one, draft));
    if (!error) continue;
    const unless = template.definition ? "" : ", unless its provider fills in a default";
    const message = `this \`${op}\` fails on the ${kind} ${quote(name)}${unless}: ${error.message}`;
    found.missingPaths.push(diagnostic("warning", "missing-path", message, { span, hint: hintOf(error) }));
  }
  return found;
}
