// The operations that some Cluster may have applied to one template of a class.
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import type { Externals } from "./externals.js";
import type { Block, Operation, Patch } from "./model.js";
import { selectsSlot } from "./selector.js";
import type { Variables } from "./variables.js";

export interface Planned {
  readonly operation: Operation;
  readonly patch: Patch;
  /** The patch, the definition and the operation. */
  readonly blocks: readonly Block[];
  /** Those that were declared for its patch. */
  readonly variables: Variables;
  /** An external patch that is not at hand runs before it, and may have changed anything. */
  readonly followsUnknown: boolean;
}

/** In order, with those of the PatchSets in the places of their external patches. */
export function plannedFor(reference: TemplateReference, clusterClass: ClusterClass, { calls }: Externals): Planned[] {
  const firstUnknown = clusterClass.patches.findIndex((patch) => patch.external?.generate && !calls.has(patch));
  return clusterClass.patches.flatMap((written, index) => {
    const { patches, variables } = calls.get(written)?.patchSet ?? { ...clusterClass, patches: [written] };
    const followsUnknown = firstUnknown >= 0 && firstUnknown < index;
    return patches.flatMap((patch) =>
      patch.definitions
        .filter(({ selector }) => selectsSlot(selector, reference))
        .flatMap((definition) =>
          definition.operations.map((operation) => {
            return { operation, patch, blocks: [patch, definition, operation], variables, followsUnknown };
          }),
        ),
    );
  });
}
