import { shorten } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { withGoEscapes } from "../../base/values/json.js";
import type { Grant, Grants } from "./grants.js";
import type { Dependent, Missing } from "./result.js";
import type { PolicyRule } from "./shapes.js";

/** What a request is about: a URL if it has one, and else a resource. */
interface Access {
  readonly group: string;
  readonly resource: string;
  readonly name: string;
  readonly url: string;
}

const MOST_NEAR_GRANTS = 3;
/** A missing verb is kept and printed, which costs far more than a comparison. */
const STEPS_PER_MISSING_VERB = 200;

/** An empty list stands for one empty text. */
const choices = (list: readonly string[]): string[] => (list.length > 0 ? [...new Set(list)] : [""]);

function* accessesOf(rule: PolicyRule): Generator<Access> {
  const [groups, resources] = [choices(rule.apiGroups), choices(rule.resources)];
  const [names, urls] = [choices(rule.resourceNames), choices(rule.nonResourceURLs)];
  for (const group of groups) {
    for (const resource of resources) {
      for (const name of names) for (const url of urls) yield { group, resource, name, url };
    }
  }
}

/** A `*` in a request is plain text, which only a granted `*` covers. */
const covers = (granted: readonly string[], wanted: string): boolean =>
  granted.includes(wanted) || granted.includes("*");

function coversUrl(granted: string, url: string): boolean {
  let end = granted.length;
  while (granted[end - 1] === "*") end--;
  return end < granted.length ? url.startsWith(granted.slice(0, end)) : granted === url;
}

/** The fields of a granted rule that keep it from allowing a request. */
function mismatches(rule: PolicyRule, verb: string, { group, resource, name, url }: Access): (keyof PolicyRule)[] {
  const fields: (keyof PolicyRule)[] = covers(rule.verbs, verb) ? [] : ["verbs"];
  if (url) {
    if (!rule.nonResourceURLs.some((granted) => coversUrl(granted, url))) fields.push("nonResourceURLs");
    return fields;
  }
  if (!covers(rule.apiGroups, group)) fields.push("apiGroups");
  if (!covers(rule.resources, resource)) fields.push("resources");
  if (rule.resourceNames.length > 0 && !rule.resourceNames.includes(name)) fields.push("resourceNames");
  return fields;
}

function obstacleOf(grant: Grant, clusterWide: boolean): string | undefined {
  const isTooNarrow = clusterWide && !grant.isClusterWide;
  return grant.obstacle ?? (isTooNarrow ? "grants it in one namespace, and a cluster rule needs all" : undefined);
}

/** What is wrong with a rule that fails in one field only, if it looks meant for this request. */
function describeMismatch(rule: PolicyRule, field: keyof PolicyRule, verb: string, access: Access): string | undefined {
  const listed = shorten(rule[field].map((item) => item || '""').join(", "), 120);
  const subject = access.url || access.resource;
  if (field === "verbs") {
    return `grants only ${listed} on ${subject}${verb === "*" ? "; nothing but `*` covers `*`" : ""}`;
  }
  if (field === "resourceNames") return `grants ${subject} only by the names ${listed}`;
  if (field === "apiGroups") {
    return rule.resources.includes(subject) ? `grants ${subject} only in the API groups ${listed}` : undefined;
  }
  const [parent, subresource] = subject.split("/");
  const relatives = field === "resources" && subresource ? [`*/${subresource}`, `${parent}/*`, parent] : [];
  const relative = relatives.find((candidate) => rule.resources.includes(candidate!));
  return relative && `grants ${relative}, which OLM does not take to cover ${subject}`;
}

function toMissing(verbs: string[], { group, resource, name, url }: Access, clusterWide: boolean): Missing {
  if (url) return { verbs, clusterWide, nonResourceURL: url };
  return { verbs, clusterWide, apiGroup: group, resource, ...(name && { resourceName: name }) };
}

function ruleJson(rule: PolicyRule): string {
  const fields = Object.entries(rule).filter(([, list]) => list.length > 0);
  return withGoEscapes(JSON.stringify(Object.fromEntries(fields)));
}

/** Each combination in a rule must be allowed, though not all by one role. */
export function checkRule(rule: PolicyRule, clusterWide: boolean, held: Grants, budget: Budget): Dependent {
  const { grants, brokenBindings } = held;
  const stepsPerRequest = grants.reduce((sum, grant) => sum + 1 + (Object.values(grant.rule).flat().length >> 4), 1);
  const missing: Missing[] = [];
  // A grant that would do but for how it is bound says more than one that is merely alike.
  const blocked = new Map<Grant, string>();
  const alike = new Map<Grant, string>();
  const isAllowed = (verb: string, access: Access): boolean => {
    budget.charge(stepsPerRequest);
    return grants.some((grant) => !obstacleOf(grant, clusterWide) && mismatches(grant.rule, verb, access).length === 0);
  };
  const noteNearGrants = (verb: string, access: Access): void => {
    budget.charge(STEPS_PER_MISSING_VERB);
    for (const grant of grants) {
      const obstacle = obstacleOf(grant, clusterWide);
      const [field, second] = mismatches(grant.rule, verb, access);
      const found = field ? alike : blocked;
      if (second || (field && obstacle) || found.has(grant) || found.size >= MOST_NEAR_GRANTS) continue;
      const problem = field ? describeMismatch(grant.rule, field, verb, access) : obstacle;
      if (problem) found.set(grant, `${grant.source} ${problem}`);
    }
  };

  const wantedVerbs = choices(rule.verbs);
  for (const access of accessesOf(rule)) {
    const verbs = wantedVerbs.filter((verb) => !isAllowed(verb, access));
    for (const verb of verbs) noteNearGrants(verb, access);
    if (verbs.length > 0) missing.push(toMissing(verbs, access, clusterWide));
  }
  const message = `${clusterWide ? "cluster" : "namespaced"} rule:${ruleJson(rule)}`;
  if (missing.length === 0) return { status: "Satisfied", message };
  const near = new Set([...blocked.values(), ...brokenBindings, ...alike.values()]);
  return { status: "NotSatisfied", message, missing, nearGrants: [...near].slice(0, MOST_NEAR_GRANTS) };
}
