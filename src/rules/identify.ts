// Which declared kind an object is of. One that is a slip away from a kind must not pass for somebody else's.
import type { Source } from "../base/diagnostics/source.js";
import { slipOf, suggest, suggestChoice } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { splitApiVersion } from "../base/values/api-version.js";
import type { YamlNode } from "../base/yaml/node.js";
import { identityOf } from "../kubernetes/object-name.js";
import type { Reader } from "./reader.js";
import type { RuleKind, Tool } from "./tool.js";

const groupsOf = ({ group, formerApiVersions = [] }: RuleKind): string[] => [
  group,
  ...formerApiVersions.map((apiVersion) => splitApiVersion(apiVersion).group),
];

/** The kind that an object of another group and kind was meant to be. */
function nearKind(object: YamlNode, tool: Tool): RuleKind | undefined {
  const { group, kind, version } = identityOf(object.value);
  const hasShape = version !== "" || object.get("spec").value != null;
  return tool.kinds.find((known) => {
    const isInGroup = groupsOf(known).some((other) => other === group || slipOf(group, [other]));
    if (kind !== known.kind) return isInGroup && slipOf(kind, [known.kind]);
    // A part of the group is often left out or added, and so is the version.
    return (
      isInGroup || (hasShape && !known.hasCommonName && (known.group.includes(group) || group.includes(known.group)))
    );
  });
}

function reportSlip(object: YamlNode, tool: Tool, reader: Reader): void {
  const near = nearKind(object, tool);
  if (!near && !tool.claims?.(object)) return;
  const [kind, apiVersion] = [object.get("kind"), object.get("apiVersion")];
  const named = tool.kinds.find((known) => known.kind === kind.spelling);
  if (!named) {
    const names = tool.kinds.map((known) => known.kind);
    const hint = near ? suggest(kind.spelling, near.kind) : suggestChoice(kind.spelling, names);
    return reader.report("spec", `${apiVersion.spelling} has no kind ${quote(kind.spelling)}`, kind.span, hint);
  }
  const { group, version } = splitApiVersion(apiVersion.spelling);
  const versions = named.versions ?? [group ? version : "VERSION"];
  const meant = `${named.group}/${versions.includes(version) ? version : versions[0]}`;
  const hint =
    apiVersion.spelling && (group || named.versions)
      ? suggest(apiVersion.spelling, meant)
      : `write \`apiVersion: ${meant}\``;
  reader.report(
    "spec",
    `a ${named.kind} cannot have the API version ${quote(apiVersion.spelling)}`,
    apiVersion.span,
    hint,
  );
}

/** Undefined for another's object, and for a slip, which is reported. */
export function identify(object: YamlNode, tools: readonly Tool[], reader: Reader): RuleKind | undefined {
  const { group, kind } = identityOf(object.value);
  for (const { kinds } of tools) {
    const found = kinds.find((known) => known.kind === kind && groupsOf(known).includes(group));
    if (found) return found;
  }
  const before = reader.problems.length;
  for (const tool of tools) if (reader.problems.length === before) reportSlip(object, tool, reader);
  return undefined;
}

/** Tells a text that holds one of these kinds, even when it is not YAML. */
export function mentionsAny({ text }: Source, kinds: readonly RuleKind[]): boolean {
  if (kinds.length === 0) return false;
  const names = kinds.map(({ kind }) => kind);
  // UTF-16 without a byte order mark has a zero beside each letter.
  return new RegExp(String.raw`kind["']?: *["']?(?:${names.join("|")})\b`).test(text.replaceAll("\0", ""));
}

/** Tells a text that holds rules, even when it is not YAML. */
export function mentionsKind(source: Source, tools: readonly Tool[]): boolean {
  const mayBeMeant = ({ holdsNoRules, hasCommonName, group }: RuleKind): boolean =>
    !holdsNoRules && (!hasCommonName || source.text.includes(`${group}/v`));
  return mentionsAny(source, tools.flatMap(({ kinds }) => kinds).filter(mayBeMeant));
}
