// What a kustomization says of the files around it.
import { dig, digList, digText } from "../../base/values/data.js";

export type KustomizeRole = "resource" | "kustomize-patch" | "kustomize-input";

/** A path is written by itself, or under `path`. */
const pathsIn = (entries: readonly unknown[]): string[] =>
  entries.flatMap((entry) => (typeof entry === "string" ? entry : (digText(entry, "path") ?? [])));

const listedUnder = (document: unknown, ...keys: string[]): unknown[] => keys.flatMap((key) => digList(document, key));

/** Kubebuilder writes the patches that a project may need later, and names them in comments. */
function patchesInComments(text: string): string[] {
  const paths: string[] = [];
  let section = "";
  for (const line of text.split("\n")) {
    section = /^(?:# ?)?([a-z]\w*):\s*(?:\[\]\s*)?$/.exec(line)?.[1] ?? section;
    const path = /^\s*#[\s#]*(?:- +(?:path: +)?|path: +)(\S+)\s*$/.exec(line)?.[1];
    if (path && section.startsWith("patches")) paths.push(path);
  }
  return paths;
}

function inputsOf(kustomization: unknown): string[] {
  const settings = listedUnder(
    kustomization,
    "configurations",
    "replacements",
    "generators",
    "transformers",
    "validators",
  );
  // A generator's file may follow its key and a `=`.
  const data = listedUnder(kustomization, "configMapGenerator", "secretGenerator").flatMap((generator) =>
    pathsIn(listedUnder(generator, "files", "envs")).map((entry) => entry.slice(entry.indexOf("=") + 1)),
  );
  const values = digList(kustomization, "helmCharts").flatMap((chart) => [
    dig(chart, "valuesFile"),
    ...digList(chart, "additionalValuesFiles"),
  ]);
  return [...data, ...pathsIn([...settings, ...values, dig(kustomization, "openapi")])];
}

/** The paths that a kustomization names, from its own folder. */
export function filesOfKustomization(kustomization: unknown, text: string): Record<KustomizeRole, string[]> {
  const patches = pathsIn(listedUnder(kustomization, "patches", "patchesStrategicMerge", "patchesJson6902"));
  return {
    resource: pathsIn(listedUnder(kustomization, "resources", "bases")),
    "kustomize-patch": [...patches, ...patchesInComments(text)],
    "kustomize-input": inputsOf(kustomization),
  };
}

/** The patches that a file under `transformers` names, from the folder of the kustomization. */
export function patchesOfTransformers(documents: readonly unknown[]): string[] {
  return documents
    .filter(
      (document) => digText(document, "apiVersion") === "builtin" && digText(document, "kind")?.startsWith("Patch"),
    )
    .flatMap((transformer) => pathsIn([transformer, ...digList(transformer, "paths")]));
}
