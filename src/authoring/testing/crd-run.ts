// Runs a test's custom resources through the CRDs among its rules.
import { KwhenError } from "../../base/diagnostics/error.js";
import { locate } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, type DataMap } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { dataKey } from "../../base/values/identity.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Rule } from "../../dialects/openapi/schema.js";
import { isBuiltIn } from "../../kubernetes/built-in.js";
import { describeObject, identityOf } from "../../kubernetes/object-name.js";
import { NEWEST_RELEASE } from "../../kubernetes/release.js";
import { refuseProblems, requireFiles, type RuleFile } from "../../rules/load.js";
import { Catalog, type CrdEntry } from "../../tools/crd/catalog.js";
import { compileCrd, isCrd, isPatchOfCrd, type Definition } from "../../tools/crd/crd/definition.js";
import { CRD_KIND } from "../../tools/crd/crd/model.js";
import type { Fault } from "../../tools/crd/faults.js";
import { asRequest } from "../../tools/crd/request.js";
import { admit, type Admission } from "../../tools/crd/resource.js";
import { addDocument, diagnose, spanOf, Validation, withField } from "../../tools/crd/result.js";
import { rulesIn } from "../../tools/crd/schema/model.js";
import { whyNoObject } from "../../tools/crd/skipped.js";
import { StoredObjects } from "../../tools/crd/stored.js";
import type { Inputs } from "./inputs.js";
import { goal, mismatch, type Goal, type Mismatch, type ToolRun } from "./result.js";
import type { RuleTest } from "./test-file.js";

export interface Crds {
  readonly catalog: Catalog;
  readonly goals: ReadonlyMap<Rule, Goal>;
}

interface CheckedResource extends Admission {
  readonly node: YamlNode;
}

/** A test that could only show this fault would say nothing of the rules. */
function raise(fault: Fault, node: YamlNode): never {
  throw new KwhenError(fault.reason, withField(fault), { span: spanOf(fault, node), hint: fault.hint });
}

/** No resource can reach the rules of a version that is not served. */
function goalsOf({ schemas }: Definition, node: YamlNode): [Rule, Goal][] {
  const served = new Set([...schemas].flatMap(([version, schema]) => (version.served ? schema : [])));
  const rules = [...served].flatMap(({ root, path }) => rulesIn(root, path));
  return rules.map(({ rule, path }) => [rule, goal(node.get(...path.steps, "rule").span, `fail ${rule.rule}`)]);
}

export function crdsIn(files: readonly RuleFile[]): YamlNode[] {
  return files.flatMap(({ objects }) => objects.filter(({ value }) => isCrd(value) && !isPatchOfCrd(value)));
}

export function compileCrds(files: readonly RuleFile[], { limits }: Inputs): Crds {
  refuseProblems(files.filter(({ source }) => source.text.includes(CRD_KIND)));
  const nodes = crdsIn(files);
  // Of a CRD that is given twice, only the first is ever used.
  const distinct = [...groupBy(nodes, ({ value }) => dataKey(dig(value, "spec"))).values()].map(([first]) => first!);
  const entries: CrdEntry[] = [];
  const goals = distinct.flatMap((node) => {
    const definition = asRequest(compileCrd(node.value, { limits }), node);
    if (definition.errors[0]) raise(definition.errors[0], node);
    entries.push({ object: node.value, origin: node.source.name, definition: () => definition });
    return goalsOf(definition, node);
  });
  return { catalog: new Catalog(entries, undefined, limits, NEWEST_RELEASE), goals: new Map(goals) };
}

/** Those of `from`, in which an object of the test takes the place of one with its name. */
function resourcesOf(test: RuleTest, inputs: Inputs): YamlNode[] {
  const nameOf = ({ value }: YamlNode): string => dataKey({ ...identityOf(value), version: "" });
  const replaced = new Set(test.objects.map(nameOf));
  const settings = { limits: inputs.limits, placeholders: test.placeholders };
  const base = requireFiles(test.from ? inputs.sources(test.from) : [], [], settings).flatMap(({ objects }) => objects);
  const isResource = ({ value }: YamlNode): boolean => !isBuiltIn(identityOf(value)) && !whyNoObject(value, true);
  const resources = [...base.filter((node) => isResource(node) && !replaced.has(nameOf(node))), ...test.objects];
  if (resources.length > 0) return resources;
  const hint = "write one under `objects`, or name files of them in `from`";
  throw new KwhenError("nothing-to-check", `the test ${quote(test.name)} has no custom resource`, { hint });
}

function checkResource(
  node: YamlNode,
  { old, subresource }: RuleTest,
  catalog: Catalog,
  stored: StoredObjects,
): CheckedResource {
  const identity = identityOf(node.value);
  if (identity.version && isBuiltIn(identity)) {
    const hint = "a test of CRDs takes custom resources only: check this one with `kwhen validate`";
    throw node.get("kind").error("spec", `${identity.kind} is a built-in kind`, hint);
  }
  const found = catalog.find(identity);
  if ("reason" in found)
    raise({ ...found, hint: found.isOnlyMissing ? "name its CRD under `rules`" : found.hint }, node);
  const definition = found[0]!.definition();
  const before = stored.find(identity, found[0]!.object);
  if (old.length > 0 && !before) {
    const hint = "without one no rule on `oldSelf` would run: give both the same kind, name and namespace";
    throw node
      .get("metadata", "name")
      .error("spec", `${describeObject(identity)} has no earlier state under \`old\``, hint);
  }
  // The server would drop a misspelled field of the earlier state, and its rules with it.
  const slip = before && admit(definition, before).errors.find(({ reason }) => reason === "UnknownField");
  if (slip)
    raise(
      slip,
      old.find(({ value }) => value === before)!,
    );
  return {
    ...asRequest(admit(definition, node.value as DataMap, { old: before, subresource, explain: true }), node),
    node,
  };
}

/** It comes of how the object was written down, and not of what the CRD asks. */
function isIncidental({ reason, hint, path }: Fault): boolean {
  if (reason === "UnknownField") return typeof hint === "object";
  const isNameless = reason === "FieldValueRequired" && path.field === "metadata.name";
  return isNameless || ["NotFound", "DuplicateField"].includes(reason) || path.field === "kind";
}

/** `valid` must hold for every object. A refusal for a slip counts only where some entry says what the error is. */
function wrongVerdicts({ expect, node: test }: RuleTest, verdicts: readonly CheckedResource[]): Mismatch[] {
  const namesError = expect.some((one) => one.get("field").value != null || typeof one.get("error").value === "string");
  const claims = expect.flatMap((one) => {
    const { value, span } = one.get("valid");
    return typeof value === "boolean" ? { wanted: value, span } : [];
  });
  // A refusal must be asked for: an assertion about all the objects would hold for none.
  if (claims.length === 0 && !namesError && !expect.some((one) => one.get("error").value === true))
    claims.push({ wanted: true, span: test.span });
  return claims.flatMap(({ wanted, span }) => {
    return verdicts.flatMap(({ node, errors }) => {
      const { file, line } = locate(node.span);
      const which = `${describeObject(identityOf(node.value))} (${file}:${line})`;
      const [first] = errors;
      if (!first) return wanted ? [] : mismatch(span, `${which} is valid`);
      if (wanted) return mismatch(span, `${which} is refused: ${withField(first)}`);
      if (namesError || !errors.every(isIncidental)) return [];
      const advice = "correct that, or expect it with `field` or `error`";
      return mismatch(span, `${which} is refused only for what looks like a slip: ${withField(first)}\n${advice}`);
    });
  });
}

function resultsOf({ node, errors }: CheckedResource): DataMap[] {
  const subject = describeObject(identityOf(node.value));
  if (errors.length === 0) return [{ subject, valid: true }];
  return errors.map(({ path, message }) => ({ subject, valid: false, field: path.field, error: { message } }));
}

export function runCrds(test: RuleTest, { catalog, goals }: Crds, inputs: Inputs): ToolRun {
  const stored = new StoredObjects(test.old);
  const verdicts = resourcesOf(test, inputs).map((node) => checkResource(node, test, catalog, stored));
  const validation = new Validation();
  for (const verdict of verdicts) {
    const { node, object } = verdict;
    if (object) validation.objects.push(object);
    addDocument(validation, node.source.name, node.value, "resource", diagnose(verdict, node));
  }
  return {
    output: { ...validation.toJSON() },
    results: verdicts.flatMap(resultsOf),
    keys: ["valid", "field", "error"],
    mismatches: wrongVerdicts(test, verdicts),
    goals: [...goals.values()],
    reached: verdicts.flatMap(({ errors }) => errors.flatMap(({ rule }) => (rule && goals.get(rule)) ?? [])),
    evidence: { validation },
  };
}
