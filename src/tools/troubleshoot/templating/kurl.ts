// kURL renders `{{kurl ...}}` over the whole text of a spec, and only then parses the YAML.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { rewriteSource } from "../../../base/diagnostics/rewrite.js";
import { fileSpan, spanText, startOf, type Source } from "../../../base/diagnostics/source.js";
import type { DataMap } from "../../../base/values/data.js";
import { lazy, perObject } from "../../../base/values/memo.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { KURL_DIALECT } from "../../../dialects/template/index.js";
import type { Documents } from "../../../eval/documents.js";
import { describe } from "../../../eval/kinds.js";
import { T } from "../../../eval/types.js";
import type { ReadSettings } from "../../../rules/reader.js";
import { TemplateSite } from "../../../rules/sites.js";
import { goRecord } from "../go-data.js";
import { findInstaller, goInstaller, INSTALLER_SHAPE } from "../installer.js";

const OPENING = "{{kurl";

/** What kURL knows of the host that it is installing on. These are the values for the first node of a new cluster. */
export const KURL_VARIABLES = {
  IsPrimary: true,
  IsJoin: false,
  IsUpgrade: false,
  PrimaryHosts: [],
  SecondaryHosts: [],
  RemoteHosts: [],
};

export function kurlVariables(given: DataMap): DataMap {
  const all = { ...KURL_VARIABLES, ...given };
  for (const [name, usual] of Object.entries(KURL_VARIABLES)) {
    const value = (all as DataMap)[name];
    // To a template, the text "false" is true.
    if (Array.isArray(usual) ? Array.isArray(value) : typeof value === "boolean") continue;
    throw new KwhenError("usage", `\`${name}\` cannot be ${describe(value)}`, {
      hint: `write it like \`${name}=${Array.isArray(usual) ? "[10.0.0.1, 10.0.0.2]" : "true"}\``,
    });
  }
  return { ...all, RemoteHosts: given.RemoteHosts ?? [...all.PrimaryHosts, ...all.SecondaryHosts] };
}

export const isKurlTemplate = ({ text }: Source): boolean => text.includes(OPENING);

/** Whether the user's file, which a text was made from, has any of kURL's actions. */
const isKurlFile = perObject(
  (source: Source): boolean => !!source.origin && isKurlTemplate(fileSpan(startOf(source)).source),
);

/** Whether the user's file has one of kURL's actions where this value stands. */
export function heldKurlAction(node: YamlNode): boolean {
  if (node.value === undefined || !isKurlFile(node.source)) return false;
  const span = fileSpan(node.span);
  // An unquoted action that gave nothing leaves only the key.
  const rest = node.value === null ? span.source.text.slice(span.end, span.end + 80) : "";
  return spanText(span).includes(OPENING) || /^["']?: *\{\{kurl/.test(rest);
}

// The text need not be YAML yet, so these go by its lines.
const KURL_SPEC = /^([ {-]*)["']?kurlSpec["']?:/gm;
const FIELD = /\b(?:when|message)["']?: +(?:('(?:[^']|'')*'|"(?:[^"\\]|\\[^])*")(?= *[,}#\r\n]| *$)|(?=[^\s'"{]))/g;

/** Where the value ends whose key is at `offset`: before the next line that is indented no further than the key. */
function endOfValue(text: string, offset: number): number {
  const column = offset - text.lastIndexOf("\n", offset) - 1;
  const next = new RegExp(String.raw`\n {0,${column}}(?!\{\{)[^\s#]`, "g");
  next.lastIndex = offset;
  return next.exec(text)?.index ?? text.length;
}

/**
 * A `kurlSpec` analyzer renders each `when` and `message` by itself, and takes `{{ kurl` too: so spelled, they get past
 * the whole-file pass. Its other actions are for that pass, but need no Installer.
 */
export function spareKurlSpecs(source: Source): Source {
  const { text } = source;
  if (!text.includes("kurlSpec")) return source;
  const zones = new Uint8Array(text.length);
  const [IN_ANALYZER, IN_FIELD] = [1, 2];
  for (const { index, 1: margin } of text.matchAll(KURL_SPEC)) {
    const start = index + margin!.length;
    if (zones[start]) continue;
    const end = endOfValue(text, start);
    zones.fill(IN_ANALYZER, start, end);
    for (const { index: at, 0: field, 1: quoted } of text.slice(start, end).matchAll(FIELD)) {
      if (zones[start + at] === IN_FIELD) continue;
      zones.fill(IN_FIELD, start + at, quoted ? start + at + field.length : endOfValue(text, start + at));
    }
  }
  return rewriteSource(source, /\{\{ *kurl\b|\.Installer\b/g, ({ index, 0: found }) => {
    if (zones[index] === IN_FIELD) return found === OPENING ? "{{ kurl" : found;
    if (zones[index] === IN_ANALYZER) return found === ".Installer" ? ".InstallerIfAny" : OPENING;
    return found;
  });
}

/** The whole file as kURL's template. Undefined if it has no action but a `kurlSpec` analyzer's own. */
export function kurlSite(source: Source, { limits, variables }: ReadSettings): TemplateSite | undefined {
  const spared = spareKurlSpecs(source);
  if (!isKurlTemplate(spared)) return undefined;
  const names = Object.keys({ ...KURL_VARIABLES, ...variables }).map((name) => [name, T.any]);
  const data = T.map({ Installer: INSTALLER_SHAPE, ...Object.fromEntries(names), InstallerIfAny: INSTALLER_SHAPE });
  const delimiters = [OPENING, "}}"] as const;
  return new TemplateSite(undefined, spared, { dialect: KURL_DIALECT, delimiters, data, limits });
}

export function renderKurl(source: Source, documents: Documents, variables: DataMap, limits: Limits): Source {
  const site = kurlSite(source, { limits, variables });
  if (!site) return source;
  const installer = lazy(() => findInstaller(documents)?.installer);
  const data = Object.defineProperties(kurlVariables(variables), {
    InstallerIfAny: { get: () => goInstaller(installer()) },
    Installer: {
      enumerable: true,
      get() {
        if (installer()) return goInstaller(installer());
        throw new KwhenError("not-collected", `this spec reads kURL's Installer, and ${documents.name} has none`, {
          hint: "use a bundle from a cluster that kURL provisioned, or move the test into a `kurlSpec` analyzer",
        });
      },
    },
  });
  return site.template.renderSource(goRecord("kURL's data", data));
}
