import { KwhenError } from "../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { digText } from "../base/values/data.js";
import { writeJson } from "../base/values/json.js";
import { lazy } from "../base/values/memo.js";
import { parseTime, Time } from "../base/values/time.js";
import { partialListError } from "../base/yaml/objects.js";
import type { Documents } from "../eval/documents.js";
import { BundleLayout } from "./bundle.js";
import { ManifestLayout } from "./manifests.js";
import { overlay } from "./overlay.js";
import { lastSignOfLife, savedDocuments } from "./saved.js";
import { MemoryFolder } from "./store.js";
import { FileTree, segmentsInside } from "./tree.js";

export interface MemoryOptions extends LimitOptions {
  /** Kubernetes objects, or lists of them. Each replaces one of the same kind, namespace and name below it. */
  readonly objects?: readonly unknown[] | undefined;
  /** From a path in a bundle to its text, or to data that stands for its JSON. */
  readonly files?: Readonly<Record<string, unknown>> | undefined;
  /** What the objects and the files are laid over. */
  readonly base?: Documents | undefined;
  /** The moment that `age` counts from; text is RFC 3339. */
  readonly collectedAt?: Date | string | undefined;
  /** Told of each of `files` that is read, or that a glob finds. */
  readonly onRead?: ((path: string) => void) | undefined;
}

const NAME = "(memory)";

function toTime(moment: Date | string): Time {
  // A `Date` that is invalid has no JSON form.
  const time = parseTime(typeof moment === "string" ? moment : (moment.toJSON() ?? ""));
  if (time) return time;
  throw new KwhenError("usage", `\`collectedAt\` is not a time: ${quote(String(moment))}`, {
    hint: "write it like 2025-06-02T09:14:51Z",
  });
}

export function treeOf(
  files: Readonly<Record<string, unknown>>,
  limits: Limits,
  onRead?: MemoryOptions["onRead"],
): FileTree {
  const top = new MemoryFolder();
  for (const [path, content] of Object.entries(files)) {
    const segments = segmentsInside(path);
    if (segments.length === 0) throw new KwhenError("usage", `${quote(path)} is not the path of a file`);
    const text = lazy(() =>
      typeof content === "string" ? content.replace(/^\ufeff/, "") : writeJson(content, { pretty: true }),
    );
    const read = (name: string): Source => {
      onRead?.(segments.join("/"));
      return { name, text: text() };
    };
    top.add(segments, { type: "file", read });
  }
  return new FileTree(top, limits);
}

function checkKinds(objects: readonly unknown[]): void {
  const at = objects.findIndex((object) => !digText(object, "kind"));
  if (at < 0) return;
  throw new KwhenError("usage", `object ${at + 1} has no \`kind\``, {
    hint: "write each as a Kubernetes object, with `apiVersion`, `kind` and `metadata`",
  });
}

/** Documents from objects and files that the caller holds, alone or laid over others. */
export function memoryDocuments(options: MemoryOptions = {}): Documents {
  const { objects, files, base, collectedAt, onRead } = options;
  const limits = limitsOf(options);
  const given = collectedAt === undefined ? undefined : toTime(collectedAt);
  const now = Time.fromDate(new Date());
  const common = { name: NAME, fallbackTime: () => now };

  const layers = base ? [base] : [];
  const hasFiles = files !== undefined && Object.keys(files).length > 0;
  if (hasFiles) {
    const tree = treeOf(files, limits, onRead);
    const glob: Documents["glob"] = (pattern, budget) => {
      const paths = tree.glob(pattern, budget);
      for (const path of paths) onRead?.(path);
      return paths;
    };
    layers.push({ ...savedDocuments({ ...common, tree, layout: new BundleLayout(tree, limits) }), glob });
  }
  if (objects?.length || !hasFiles) {
    const documents = objects ?? [];
    checkKinds(documents);
    const partial = partialListError(documents, NAME);
    if (partial) throw partial;
    const layout = new ManifestLayout(NAME, () => [{ origin: NAME, documents }]);
    layers.push(savedDocuments({ ...common, tree: treeOf({}, limits), layout }));
  }
  // The last layer is always a new one, so this is never the caller's `base`.
  const all = layers.reduce(overlay);
  const time = lazy(() => given ?? base?.collectedAt() ?? lastSignOfLife(all) ?? now);
  return Object.assign(all, { collectedAt: time });
}
