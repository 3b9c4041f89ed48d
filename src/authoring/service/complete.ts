import { fixOf } from "../../base/diagnostics/fix.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { Site } from "../../rules/sites.js";
import { conditionOptions } from "../../tools/troubleshoot/condition.js";
import { allSites } from "./all-sites.js";
import { around, isMarked, MARK, valuesNamed, type Candidate, type Candidates } from "./candidates.js";
import { completeExpression, completeTree } from "./complete-expression.js";
import { completeTemplate } from "./complete-template.js";
import { completeKey, completeValue } from "./complete-yaml.js";
import { openFile, type OpenFile } from "./open-file.js";
import { type Range } from "./range.js";
import { contextOf } from "./rule-context.js";
import type { WorkspaceWithTools } from "./workspace.js";

/** `text` takes the place of the range, which is on the cursor's line and holds the cursor. */
export interface Completion extends Candidate, Range {
  readonly text: string;
}

/** A condition may be on its way to the shorthand or to the language. */
function inSite(file: OpenFile, site: Site): (Candidates | undefined)[] {
  if (site.kind === "template") return [completeTemplate(file, site)];
  const { text } = site.source;
  const context = contextOf(file, site);
  const check = site.node?.key === "when" ? file.checkAround(site.node) : undefined;
  const environment = check?.rules ? conditionOptions(check.rules, check.readWith) : site.environment;
  const { openings = [], words = [] } = check?.rules?.shorthand ?? {};
  const inLanguage = (): Candidates | undefined =>
    completeExpression(text, (tree) => ({ ...context, tree, environment }));
  const lowered = site.environment.isShorthand ? completeTree(context, text) : undefined;
  if (new RegExp(`^\\s*[\\w/(]*${MARK}`).test(text)) {
    const list = openings.map((label): Candidate => ({ label, kind: "keyword", detail: "shorthand" }));
    return [around(text, /[\w/(]*$/, /^[\w/()]*/, list), lowered, inLanguage()];
  }
  const list = lowered ? [...valuesNamed(words), ...lowered.list] : [];
  return [lowered && list.length > 0 ? { ...lowered, list } : inLanguage()];
}

/** As the YAML around it needs it written, with quotes doubled or escaped. Undefined if it cannot hold that. */
function quoted(text: string, { before, after }: Candidates, site: Site | undefined): string | undefined {
  if (!site || /^[\w./()=-]+$/.test(text)) return text;
  const { source } = site;
  const at = source.text.indexOf(MARK);
  const span = { source, start: at - before, end: at + MARK.length + after };
  const [edit] = fixOf("", [{ span, text }])?.edits ?? [];
  return edit && edit.span.end - edit.span.start <= 2 * (span.end - span.start) && edit.text.length <= 2 * text.length
    ? edit.text
    : undefined;
}

/** More are of no use in a list, and the next letter narrows them. */
export const MOST_COMPLETIONS = 500;

function placed(
  found: readonly (Candidates | undefined)[],
  { text }: Source,
  offset: number,
  site?: Site,
): Completion[] {
  const distinct = new Map<string, Completion>();
  for (const candidates of found.flatMap((one) => one ?? [])) {
    const { before, after, list } = candidates;
    const [start, end] = [offset - before, offset + after];
    const typed = text.slice(start, offset).replace(/^\W+/, "").toLowerCase();
    const fitting =
      list.length > MOST_COMPLETIONS ? list.filter(({ label }) => label.toLowerCase().includes(typed)) : list;
    for (const candidate of fitting) {
      const written = candidate.text ?? candidate.label;
      if (distinct.size >= MOST_COMPLETIONS || distinct.has(written) || /\p{C}/u.test(written) || isMarked(written))
        continue;
      const inserted = quoted(written, candidates, site);
      if (inserted !== undefined) distinct.set(written, { ...candidate, text: inserted, start, end });
    }
  }
  return [...distinct.values()];
}

export function completionsAt(source: Source, offset: number, workspace: WorkspaceWithTools): Completion[] {
  const [left, right] = [source.text.slice(0, offset), source.text.slice(offset)];
  const withMark = (rest: string): OpenFile => openFile({ name: source.name, text: left + MARK + rest }, workspace);
  const line = left.slice(left.lastIndexOf("\n") + 1);
  const [, word = "", colon] = /^([\w./-]*)(?:(:)(?=\s|$)|(?=[ \t]*(?:[\r\n,}#]|$)))/.exec(right) ?? [];
  const mayBeKey = /(?:^[\s-]*|[{,]\s*)[\w./-]*$/.test(line.slice(-300));
  const keys = mayBeKey && completeKey(withMark(colon ? right : `${word}: ${right.slice(word.length)}`), !!colon);
  if (keys) return placed([keys], source, offset);

  const file = withMark(right);
  const sites = allSites(file).filter(({ site }) => site.source.text.includes(MARK));
  // A rule may be inside a template over the whole file, and the other way round.
  for (const { file: reading, site } of sites.toReversed()) {
    const found = placed(inSite(reading, site), source, offset, site);
    if (found.length > 0) return found;
  }
  return placed([completeValue(file)], source, offset);
}
