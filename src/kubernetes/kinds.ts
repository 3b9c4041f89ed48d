import { KwhenError } from "../base/diagnostics/error.js";
import { didYouMean } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { splitApiVersion } from "../base/values/api-version.js";
import { dig, digList, digText } from "../base/values/data.js";
import type { Kind } from "../eval/documents.js";
import { BUILT_IN_KINDS, WELL_KNOWN_KINDS, type KindInfo } from "./known-kinds.js";

/** `deployments.apps`, or `pods`: the name that means one kind only. */
export function fullName({ plural, group }: Kind): string {
  return group ? `${plural}.${group}` : plural;
}

/** Of several with one full name, the last counts. */
export function distinctKinds<Known extends Kind>(kinds: readonly Known[]): Known[] {
  return [...new Map(kinds.map((kind) => [fullName(kind), kind])).values()];
}

const texts = (values: unknown[]): string[] => values.filter((value) => typeof value === "string");

/** The kinds in API discovery's resource lists, without subresources. */
export function discoveredKinds(resourceLists: readonly unknown[]): KindInfo[] {
  return resourceLists.flatMap((list) =>
    digList(list, "resources").flatMap((resource) => {
      const [kind, plural] = [digText(resource, "kind"), digText(resource, "name")];
      if (!kind || !plural || plural.includes("/")) return [];
      return {
        kind,
        ...splitApiVersion(digText(list, "groupVersion") ?? ""),
        plural,
        namespaced: dig(resource, "namespaced") === true,
        aliases: texts([dig(resource, "singularName"), ...digList(resource, "shortNames")]),
        isCustom: false,
      };
    }),
  );
}

/** The kinds that CustomResourceDefinitions make. */
export function definedKinds(definitions: readonly unknown[]): KindInfo[] {
  return definitions.flatMap((definition) => {
    const spec = dig(definition, "spec");
    const names = dig(spec, "names");
    const [kind, plural, group] = [digText(names, "kind"), digText(names, "plural"), digText(spec, "group")];
    if (!kind || !plural || !group) return [];
    return {
      kind,
      group,
      version: digText(digList(spec, "versions")[0], "name") ?? digText(spec, "version") ?? "v1",
      plural,
      namespaced: dig(spec, "scope") !== "Cluster",
      aliases: texts([dig(names, "singular"), ...digList(names, "shortNames")]),
      isCustom: true,
    };
  });
}

/** A test for the kinds that a name may mean: `Deployment`, `deploy`, `deployments.apps`, `deployments.v1.apps`. */
function meaningOf(name: string): (kind: KindInfo) => boolean {
  const [resource = "", ...rest] = name.toLowerCase().split(".");
  const groups = [rest.join(".")];
  if (/^v\d+(?:(?:alpha|beta)\d+)?$/.test(rest[0] ?? "")) groups.push(rest.slice(1).join("."));
  // As in kubectl, the start of a group will do: `storageclass.storage`.
  const isInGroup = ({ group }: Kind): boolean =>
    rest.length === 0 || groups.some((wanted) => group === wanted || group.startsWith(`${wanted}.`));
  return (kind) =>
    resource !== "" &&
    (kind.plural === resource || kind.kind.toLowerCase() === resource || kind.aliases.includes(resource)) &&
    isInGroup(kind);
}

/**
 * The kind that a name means. Built-in kinds come first, as in kubectl. Each of `places` is asked only if those
 * before it do not know the name, so that a common name costs no reading.
 */
export function resolveKind(name: string, places: readonly (() => readonly KindInfo[])[]): KindInfo {
  const wellKnown = WELL_KNOWN_KINDS.find((kind) => fullName(kind) === name);
  if (wellKnown) return wellKnown;
  const isMeant = meaningOf(name);
  const seen: KindInfo[] = [];
  for (const place of [() => BUILT_IN_KINDS, ...places, () => WELL_KNOWN_KINDS]) {
    const kinds = place();
    const matches = kinds.filter(isMeant);
    const exact = matches.find((kind) => fullName(kind) === name);
    const choices = [...new Set(matches.map(fullName))];
    if (!exact && choices.length > 1) {
      throw new KwhenError("ambiguous-kind", `${quote(name)} names several kinds`, {
        hint: `use one of: ${choices.join(", ")}`,
      });
    }
    if (matches[0]) return exact ?? matches[0];
    for (const kind of kinds) seen.push(kind);
  }
  const names = seen.flatMap((kind) => [kind.kind, kind.plural, fullName(kind)]);
  throw new KwhenError("unknown-kind", `there is no kind called ${quote(name)}`, {
    hint: didYouMean(name, names) ?? "use a name that kubectl takes, such as `Deployment` or `backups.velero.io`",
  });
}

/** For messages: `pods in namespace "shop"`. */
export function describeObjects(kind: Kind, namespace: string | undefined): string {
  return namespace === undefined ? fullName(kind) : `${fullName(kind)} in namespace ${quote(namespace)}`;
}
