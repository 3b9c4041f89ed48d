// The roles with which `collect` and `analyze --cluster` give the results that an administrator gets.
import { attempt, diagnostic, isError, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { limitsOf } from "../../../base/diagnostics/limits.js";
import { fileAndLine, fileSpan, type Source, type Span } from "../../../base/diagnostics/source.js";
import { withoutSecretText } from "../../../base/secrets/secret-places.js";
import { dig, digText, type DataMap } from "../../../base/values/data.js";
import type { Documents } from "../../../eval/documents.js";
import { definedKinds, fullName, resolveKind } from "../../../kubernetes/kinds.js";
import type { KindInfo } from "../../../kubernetes/known-kinds.js";
import { checkNamespace } from "../../../kubernetes/object-name.js";
import { requireObjects } from "../../../rules/load.js";
import { makerOfFile } from "../../../sources/cluster/files.js";
import { collectorsSaving, type Collector, type Right } from "../../../sources/collectors.js";
import { memoryDocuments } from "../../../sources/memory.js";
import { segmentsInside } from "../../../sources/tree.js";
import { itemsOf, loadSpecs, type AnalyzeOptions } from "../analyze.js";
import type { SpecItem } from "../check.js";
import { readCollectors } from "../collect/collectors.js";
import { collectorsOf } from "../collectors/running.js";
import { INSTALLERS } from "../installer.js";
import type { Spec } from "../spec.js";
import { withoutPasswordsOf, worksWithPassword } from "../templating/passwords.js";
import { renderSources } from "../templating/render.js";
import { expressionsOf, readsOf, type Read } from "./reads.js";
import { rolesFor } from "./roles.js";

export interface Rbac {
  readonly roles: readonly DataMap[];
  /** After a warning the roles may grant too little. An `info` says why they grant more than it seems they must. */
  readonly diagnostics: readonly Diagnostic[];
}

const CRD = "CustomResourceDefinition";
const BY_HAND = "add what it reads to the roles yourself";

class Needs {
  readonly rights: Right[] = [];
  readonly diagnostics = new Map<string, Diagnostic>();
  private readonly givenKinds: readonly KindInfo[];
  private readonly collectors: readonly Collector[];

  constructor(givenKinds: readonly KindInfo[], collectors: readonly Collector[]) {
    this.givenKinds = givenKinds;
    this.collectors = collectors;
  }

  /** A library's expression is reported once, however many analyzers use it. */
  report(severity: "warning" | "info", message: string, span: Span | undefined, hint: Diagnostic["hint"]): void {
    const found = diagnostic(severity, severity === "info" ? "wide-right" : "unknown-right", message, { span, hint });
    this.diagnostics.set(String([span && fileAndLine(span), message]), withoutSecretText(found));
  }

  private cannotTell(cause: Diagnostic, span: Span | undefined, hint = cause.hint): void {
    const { message } = withoutSecretText(cause);
    this.report("warning", `cannot tell which rights this needs: ${message}`, cause.span ?? span, hint);
  }

  addItem({ node, check, problems }: SpecItem, variables: DataMap): void {
    // What it reads may be named by the password.
    if (worksWithPassword(node)) {
      return this.report(
        "warning",
        "this analyzer is given a password, so its rights are left out",
        fileSpan(node.span),
        BY_HAND,
      );
    }
    const expressions = check ? expressionsOf(check) : [];
    const error = problems.find(isError) ?? expressions.flatMap((site) => site.diagnostics).find(isError);
    if (error) this.cannotTell(error, node.span);
    if (!check || problems.some(isError)) return;
    for (const read of readsOf(check, variables)) this.add(read);
  }

  add(read: Read): void {
    const failure = attempt(() => {
      if (read.type === "objects") this.addObjects(read);
      else if (read.type === "schema") this.addSchema(read.kind, read.span);
      else if (read.type === "files") this.addFiles(read.glob);
      else
        this.report(
          "warning",
          `the ${read.what} that \`${read.name}\` reads is known only in a run`,
          read.span,
          BY_HAND,
        );
    });
    if (!failure) return;
    const isCustom = failure.code === "unknown-kind" && !failure.suggestion;
    this.cannotTell(failure, read.span, isCustom ? "for a custom kind, name the file of its CRD too" : failure.hint);
  }

  private addObjects(read: Read & { type: "objects" }): void {
    const { span } = read;
    const kind = resolveKind(read.kind, [() => this.givenKinds]);
    const namespace = kind.namespaced ? read.namespace : undefined;
    if (namespace !== undefined) checkNamespace(namespace);
    this.rights.push({ group: kind.group, resource: kind.plural, verbs: ["list"], namespace });
    if (kind.namespaced && read.isNamespaceComputed) {
      const message = `the namespace is known only in a run, so ${fullName(kind)} may be listed in all`;
      this.report("info", message, span, "write it out, or give it with --var");
    }
  }

  /** Without a custom kind's schema, a misspelled field would be null and no error. */
  private addSchema(name: string, span: Span | undefined): void {
    const kind = attempt(() => resolveKind(name, [() => this.givenKinds]));
    if (kind instanceof KwhenError || !kind.isCustom) return;
    if (this.givenKinds.some((given) => fullName(given) === fullName(kind))) return;
    this.addObjects({ type: "objects", kind: CRD });
    const message = `CRDs may be listed, to check the fields of ${fullName(kind)}`;
    this.report("info", message, span, "to do without, name the file of its CRD here and in each run");
  }

  private addFiles(glob: string): void {
    const maker = makerOfFile(segmentsInside(glob).join("/"));
    const saving = maker ? [] : collectorsSaving(glob, this.collectors);
    for (const { files } of saving) if (files instanceof KwhenError) throw files;
    // If one of them is not kwhen's to run, it runs none.
    const runs = saving.every(({ files }) => files);
    this.rights.push(...(maker?.rights ?? (runs ? saving.flatMap(({ rights }) => rights) : [])));
  }
}

/** What templates see in place of a cluster. It has only an empty Installer, and notes what they ask of it. */
function standInCluster(reads: Read[]): Documents {
  const installer = { apiVersion: "cluster.kurl.sh/v1beta1", kind: "Installer", metadata: { name: "empty" }, spec: {} };
  const empty = memoryDocuments({ objects: [installer] });
  return {
    name: "a run without a cluster",
    sourceType: "cluster",
    misses: 0,
    load: () => empty.load(),
    collectedAt: () => empty.collectedAt(),
    kinds: () => empty.kinds(),
    expect() {},
    collection(kind, namespace) {
      reads.push({ type: "objects", kind, namespace });
      return empty.collection(kind, namespace);
    },
    file(glob) {
      reads.push({ type: "files", glob });
      return undefined;
    },
    glob(glob) {
      reads.push({ type: "files", glob });
      return [];
    },
  };
}

/** After the first spec, so that the roles of two products do not replace each other. */
function roleName(specs: readonly Spec[]): string {
  const names = specs.map(({ node }) =>
    withoutPasswordsOf(node.get("metadata"), digText(node.value, "metadata", "name") ?? ""),
  );
  const name = names.find(Boolean) ?? "";
  return /^[a-z0-9][a-z0-9.-]{0,200}$/.test(name) ? `kwhen-${name}` : "kwhen";
}

export async function rbacFor(sources: readonly Source[], options: AnalyzeOptions = {}): Promise<Rbac> {
  const ofTemplates: Read[] = [];
  const rendered = await renderSources(sources, () => standInCluster(ofTemplates), options);
  const specs = loadSpecs(rendered, options);
  const { wantInstaller } = readCollectors(specs);
  const objects = requireObjects(rendered.sources, limitsOf(options)).map(({ value }) => value);
  const needs = new Needs(definedKinds(objects.filter((object) => dig(object, "kind") === CRD)), collectorsOf(specs));

  for (const item of itemsOf(specs)) if (!item.isExcluded) needs.addItem(item, options.variables ?? {});
  if (wantInstaller) needs.add({ type: "objects", kind: INSTALLERS });
  for (const read of ofTemplates) needs.add(read);
  if (ofTemplates.length > 0) {
    const message = "a template reads the cluster, and on a real one it may give analyzers that need more";
    needs.report("warning", message, undefined, "check those that depend on it, and add what they read to the roles");
  }
  return { roles: rolesFor(needs.rights, roleName(specs)), diagnostics: [...needs.diagnostics.values()] };
}
