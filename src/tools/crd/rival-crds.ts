// A repository may hold several CRDs for one kind: for two release channels, or as test data.
import type { CrdEntry } from "./catalog.js";
import type { Admission } from "./resource.js";

const foldersOf = (file: string): string[] => file.split(/[/\\]/).slice(0, -1);

/** Those whose paths share the most folder names with the resource's, as `crd/beta` does with `examples/beta`. */
function nearestTo(file: string, crds: readonly CrdEntry[]): CrdEntry[] {
  const folders = new Set(foldersOf(file));
  const shared = ({ origin }: CrdEntry): number => foldersOf(origin).filter((name) => folders.has(name)).length;
  const most = Math.max(...crds.map(shared));
  return crds.filter((crd) => shared(crd) === most);
}

/** The cluster may get any of the nearest, so the one that objects least counts. */
export function admitByAny(crds: readonly CrdEntry[], file: string, admitBy: (crd: CrdEntry) => Admission): Admission {
  const verdicts = nearestTo(file, crds).map((crd) => ({ origin: crd.origin, admission: admitBy(crd) }));
  verdicts.sort((a, b) => a.admission.errors.length - b.admission.errors.length);
  const [best, worst] = [verdicts[0]!, verdicts.at(-1)!];
  const [cause] = worst.admission.errors;
  if (!cause || best.admission.errors.length > 0) return best.admission;
  const message = `the CRD in ${best.origin} takes this, but the one in ${worst.origin} does not: ${cause.message}`;
  const hint = "leave out the one that the cluster will not have, with --exclude";
  best.admission.warnings.push({ path: cause.path, reason: "ConflictingDefinition", message, hint });
  return best.admission;
}
