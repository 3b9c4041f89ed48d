// The class of each Cluster. A class is checked once, however many Clusters use it.
import { attempt, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { dataKey } from "../../../base/values/identity.js";
import { perObject } from "../../../base/values/memo.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { Cluster } from "../cluster.js";
import type { Manifests } from "../manifests.js";
import { closestTo, undecided } from "../nearest.js";
import { checkClass, type CheckedClass } from "./check-class.js";
import { CLUSTER_CLASS } from "./cluster-class.js";
import type { PatchOptions } from "./patch-cluster.js";
import { readHandlers, type Handlers } from "./patch-set.js";
import { Providers } from "./providers.js";
import { classNameOf } from "./topology.js";

/** Text that is the same for two classes just when they and their templates are. */
export const contentOf = perObject(({ clusterClass, templates }: CheckedClass): string =>
  dataKey([clusterClass.node.value, ...[...templates.values()].map(({ object }) => object)]),
);

export class Classes {
  private readonly manifests: Manifests;
  private readonly providers: Providers;
  private readonly handlers: Handlers | KwhenError;
  private readonly skipsExternal: boolean;

  constructor(manifests: Manifests, options: PatchOptions) {
    this.manifests = manifests;
    this.providers = new Providers(manifests, limitsOf(options));
    this.handlers = attempt(() => readHandlers(manifests));
    this.skipsExternal = options.skipExternal ?? false;
  }

  /** A mistake in a PatchSet. It fails only the classes that have external patches. */
  get problems(): Diagnostic[] {
    return this.handlers instanceof KwhenError ? [this.handlers] : [];
  }

  private readonly checked = perObject((node: YamlNode) =>
    attempt(() => {
      const { handlers } = this;
      const document = this.manifests.documentOf(this.manifests.intact(node), CLUSTER_CLASS);
      const isBroken = handlers instanceof KwhenError;
      if (isBroken && document.value.patches.some(({ external }) => external)) throw handlers;
      return checkClass(document, this.providers, isBroken ? new Map() : handlers, this.skipsExternal);
    }),
  );

  /** Copies of one class may each have templates of their own beside them. */
  private readonly agree = perObject((copies: readonly YamlNode[]): boolean => {
    const all = copies.map(this.checked);
    return new Set(all.map((one) => (one instanceof KwhenError ? one.message : contentOf(one)))).size === 1;
  });

  /** Throws if the class is missing or refused, or if several could be meant. */
  classOf(cluster: Cluster): CheckedClass {
    const written = cluster.node.get("spec", "topology", ...(cluster.isV1beta1 ? ["class"] : ["classRef", "name"]));
    const wanted = classNameOf(cluster);
    if (!wanted.name) {
      throw written.error("missing-field", "this Cluster names no ClusterClass", `set \`${written.path.join(".")}\``);
    }
    const checked = this.checked(this.manifests.require(wanted, written));
    const copies = closestTo(this.manifests.named(wanted), written);
    if (copies.length > 1 && !this.agree(copies)) throw undecided(copies, written, "their templates");
    if (checked instanceof KwhenError) throw checked;
    return checked;
  }
}
