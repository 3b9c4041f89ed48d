// A v1beta3 spec is a template for Helm's engine, as the one file of a chart.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { joinApiVersion } from "../../../base/values/api-version.js";
import { isMap, own, setOwn, type DataMap } from "../../../base/values/data.js";
import { goInt, HELM_DIALECT, templateFunction } from "../../../dialects/template/index.js";
import { T } from "../../../eval/types.js";
import { BUILT_IN_KINDS } from "../../../kubernetes/known-kinds.js";
import { TemplateSite } from "../../../rules/sites.js";
import { goRecord } from "../go-data.js";
import { renderWithValues } from "./secret-segments.js";

const V1BETA3 = /(?:^\ufeff?apiVersion|"apiVersion") *: *["']?troubleshoot\.sh\/v1beta3\b/m;
/** Any action but those of KOTS and kURL. */
export const PLAIN_ACTION = /(?<!repl)\{\{(?!repl\b| *kurl\b)/;
/** `helm template` heads each document so. The actions that are left in its output are the analyzers' own. */
const HELM_OUTPUT = /^\ufeff?---\r?\n# Source: /m;

export const RENDER_CHART = "pipe in the rendered chart: `helm template CHART | kwhen analyze - --from BUNDLE`";

const CHART = "preflight-templating";

/** Troubleshoot leaves these as Helm has them without a cluster. */
function surroundings(): DataMap {
  const apiVersions = new Set(BUILT_IN_KINDS.map(joinApiVersion));
  const Has = templateFunction("Has", ["apiVersion:string"], "", (apiVersion) => apiVersions.has(apiVersion));
  const version = "v1.20.0";
  const KubeVersion = { Version: version, GitVersion: version, Major: "1", Minor: "20" };
  return {
    Release: {
      Name: "preflight",
      Namespace: "default",
      Service: "Helm",
      IsInstall: true,
      IsUpgrade: false,
      Revision: goInt(1),
    },
    Chart: goRecord("Chart", { Name: CHART, APIVersion: "v2", Type: "application", Version: "", AppVersion: "" }),
    Template: { Name: `${CHART}/templates/preflight.yaml`, BasePath: `${CHART}/templates` },
    Capabilities: goRecord("Capabilities", {
      KubeVersion: goRecord("KubeVersion", KubeVersion, () => version),
      APIVersions: goRecord("VersionSet", { Has }),
    }),
  };
}

/** As in Troubleshoot, each map that the text reaches into is there, and a missing `enabled` or `create` is false. */
function withDefaults(values: DataMap, text: string): DataMap {
  const filled = { ...values };
  for (const [, path] of text.matchAll(/\.Values\.([\w.]+)/g)) {
    const keys = path!.split(".").filter(Boolean);
    const last = keys.pop()!;
    let map = filled;
    for (const key of keys) {
      const inner = own(map, key);
      const copy = isMap(inner) ? { ...inner } : {};
      setOwn(map, key, copy);
      map = copy;
    }
    if (keys.length > 0 && (last === "enabled" || last === "create") && !Object.hasOwn(map, last)) map[last] = false;
  }
  return filled;
}

/** The first action of a v1beta3 spec that is a template. */
export function findHelmAction({ text }: Source): RegExpExecArray | undefined {
  return (V1BETA3.test(text) && !HELM_OUTPUT.test(text) && PLAIN_ACTION.exec(text)) || undefined;
}

export function helmSite(source: Source, limits: Limits): TemplateSite {
  return new TemplateSite(undefined, source, { dialect: HELM_DIALECT, data: T.any, limits });
}

/** Any other source is given back as it is. */
export function renderHelm(source: Source, values: DataMap | undefined, limits: Limits): Source {
  const { text } = source;
  const action = findHelmAction(source);
  if (!action) return source;
  if (!values) {
    throw new KwhenError("usage", "this v1beta3 spec is a template, and needs values", {
      span: { source, start: action.index, end: action.index + 2 },
      hint: "give them with `--values FILE` or `--set KEY=VALUE`; if it is part of a chart, " + RENDER_CHART,
    });
  }
  const dataOf = (given: DataMap): DataMap => ({ ...surroundings(), Values: withDefaults(given, text) });
  return renderWithValues(helmSite(source, limits), values, dataOf);
}
