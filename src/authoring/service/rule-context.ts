// What the rules of an open file are evaluated on.
import { limitsOf } from "../../base/diagnostics/limits.js";
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { lazy } from "../../base/values/memo.js";
import type { ExpressionSite, Site } from "../../rules/sites.js";
import { samplesOf, type Sample } from "../../tools/troubleshoot/samples.js";
import { type RuleContext } from "./focus.js";
import { ancestorsOf, type OpenFile } from "./open-file.js";

/** Enough to find the keys and the names that are in use, and few enough to answer between two keystrokes. */
const MOST_SAMPLES = 50;

export function samplesFor(file: OpenFile, { node }: Site): Sample[] {
  const { documents, variables = {} } = file.workspace;
  const check = file.checkAround(node);
  if (!documents || !check) return [{ input: undefined, variables }];
  const isOfSubject = ancestorsOf(node).some(
    ({ key, parent }) => parent?.value === check.node.value && (key === "outcomes" || key === "subject"),
  );
  if (!isOfSubject) return [{ input: null, variables }];
  // With a setting that only a template knows, these would be the wrong objects.
  if (check.unknown.length > 0 || check.masks.touches(check.node)) return [];
  const settings = { documents, variables, limits: limitsOf(file.workspace), explain: false, latestFile: new Map() };
  return unlessUnreadable(() => samplesOf(check, settings, MOST_SAMPLES)) ?? [];
}

export function contextOf(file: OpenFile, site: ExpressionSite): RuleContext {
  const { tree, environment } = site;
  return { tree, environment, documents: file.workspace.documents, samples: lazy(() => samplesFor(file, site)) };
}
