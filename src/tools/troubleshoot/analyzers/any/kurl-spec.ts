import { rewriteSource } from "../../../../base/diagnostics/rewrite.js";
import type { Source } from "../../../../base/diagnostics/source.js";
import { dig, type DataMap } from "../../../../base/values/data.js";
import { writeJson } from "../../../../base/values/json.js";
import { lazy } from "../../../../base/values/memo.js";
import { Version } from "../../../../base/values/version.js";
import { KURL_DIALECT } from "../../../../dialects/template/index.js";
import { declaredField, T, type LateType, type Type } from "../../../../eval/types.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { goRecord } from "../../go-data.js";
import {
  ADD_ON_KEYS,
  findInstaller,
  goInstaller,
  INSTALLER_SHAPE,
  INSTALLERS,
  VERSIONED_ADD_ONS,
} from "../../installer.js";
import { KURL_VARIABLES, kurlVariables } from "../../templating/kurl.js";
import { KURL } from "../products.js";

/** People write kURL's delimiter in these templates, and leave out the dot before `Installer`. */
function prepareTemplate(source: Source): Source {
  return rewriteSource(source, /\{\{[^]*?(?:\}\}|$)/g, ([action]) =>
    action
      .replace(/^\{\{(- )?\s*kurl\b(- )?/, (opening, before?: string, after?: string) =>
        ((before ?? after) ? "{{-" : "{{").padEnd(opening.length),
      )
      .replaceAll(/"(?:[^"\\]|\\.)*"|`[^`]*`|(?<=[\s({|])(Installer\.)/g, (whole, bare?: string) =>
        bare ? `.${bare}` : whole,
      ),
  );
}

/** An unquoted `1.30` has already become 1.3, so a number says that the add-on is there but not which version. */
function versionOf(installer: DataMap | undefined, addOn: string): Version | string | null {
  const version = dig(installer, "spec", addOn, "version");
  if (version == null || version === "") return null;
  return typeof version === "string" ? version : new Version(writeJson(version), []);
}

/** kURL's add-ons are known without its CRD, which is read only for a rule that looks into one. */
const SPEC_TYPE: LateType = (kinds) => {
  const installer = lazy(() => kinds.ofKind({ group: "cluster.kurl.sh", kind: "Installer" }));
  const addOn = (key: string): Type => {
    const type = lazy(() => declaredField(declaredField(installer(), "spec") ?? T.any, key) ?? T.map());
    return {
      kind: "map",
      optional: true,
      get fields() {
        return type().open ? undefined : type().fields;
      },
      get origins() {
        return type().origins;
      },
    };
  };
  const realValues = (): unknown[] =>
    [...(installer().origins?.[0]!.realValues() ?? [])].map((one) => dig(one, "spec"));
  const fields = Object.fromEntries(ADD_ON_KEYS.map((key) => [key, addOn(key)]));
  return { kind: "map", fields, origins: [{ kind: "Installer", path: ".spec", realValues }] };
};

const addOnVersion = T.documented(T.optional(T.version), "The add-on's version; null if it is not installed.");

export const kurlSpec = defineAnalyzer({
  kind: "kurlSpec",
  scope: "any",
  doc: "Judges the add-ons that kURL provisioned the cluster with, from its newest Installer. As a condition, an add-on is true when it is installed; one that is not fails every version test. Without an Installer only outcomes that name `absent` are tried, and if none holds the result is a warning. If Installers were not collected, only nodes without kURL's label show that there is none.",
  example: `outcomes:
  - fail: {when: weave and containerd 1.6.0 - 1.6.4, message: Weave does not work with this containerd}
  - pass: {when: kubernetes 1.27 - 1.30, message: "Kubernetes {{ .Installer.Spec.Kubernetes.Version }} is supported"}
  - warn: {message: This version of Kubernetes was not tested}`,
  title: "kURL Installer",
  kinds: () => kindIn(INSTALLERS),
  rules: {
    names: {
      ...Object.fromEntries(VERSIONED_ADD_ONS.map((addOn) => [addOn, addOnVersion])),
      absent: T.documented(T.boolean, "The cluster has no Installer."),
    },
    subject: T.documented(SPEC_TYPE, "The Installer's `spec`."),
    template: T.map({
      Installer: INSTALLER_SHAPE,
      ...Object.fromEntries(Object.keys(KURL_VARIABLES).map((name) => [name, T.any])),
    }),
    prepareTemplate,
    dialectOf: ({ text }) => (/\{\{(?:- )?\s*kurl\b/.test(text) ? KURL_DIALECT : undefined),
    lint: { absence: { name: "absent" }, typical: ["kubernetes"], hasIndependentNames: true },
  },
  *subjects(_, context) {
    const { documents } = context;
    const { installer, origin } = documents.optional(() => findInstaller(documents)) ?? {};
    const { gap } = context.run.documents.collection(INSTALLERS);
    if (!installer && gap && !context.lacks(KURL)) return documents.noteMissing(gap);
    if (origin) context.origins.add(origin);
    const names = {
      ...Object.fromEntries(VERSIONED_ADD_ONS.map((addOn) => [addOn, versionOf(installer, addOn)])),
      absent: !installer,
    };
    const subject = {
      facts: { value: dig(installer, "spec") ?? {}, names },
      data: () => goRecord("kurl", { ...kurlVariables(context.run.variables), Installer: goInstaller(installer) }),
      about: installer,
    };
    if (installer) return subject;
    yield { ...subject, outcomes: context.check.outcomes.filter(({ when }) => /\babsent\b/.test(when)), isQuiet: true };
    return { status: "warn", message: "The cluster was not provisioned with kURL: it has no Installer" };
  },
});
