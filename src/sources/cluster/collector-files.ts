// The files of a run's collectors. Only those that a rule reads are fetched.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { quote } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { perObject } from "../../base/values/memo.js";
import { compareText } from "../../base/values/text.js";
import {
  CollectorFailure,
  collectorsSaving,
  type Collector,
  type CollectorFile,
  type Pending,
  type PendingFile,
} from "../collectors.js";
import { escapeGlob, pathMatcher } from "../glob.js";
import { failureOf } from "./fetches.js";

/** Throws until it is loaded. */
type Read = <Value>(pending: Pending<Value>) => Value | KwhenError;

/** As in Troubleshoot, a file replaces an earlier one, and a link does not. */
const byPath = perObject((files: readonly PendingFile[]): Map<string, PendingFile> => {
  const links = files.flatMap((file) => (file.link ? [[file.link, file] as const] : []));
  return new Map([...links.toReversed(), ...files.map((file) => [file.path, file] as const)]);
});

export class CollectorFiles {
  private readonly collectors: () => readonly Collector[];
  private readonly read: Read;

  constructor(collectors: () => readonly Collector[], read: Read) {
    this.collectors = collectors;
    this.read = read;
  }

  file(path: string): CollectorFile | undefined {
    const found = this.listsFor(escapeGlob(path), path).flatMap((files) => files.get(path) ?? []);
    const file = found.findLast((one) => one.path === path) ?? found[0];
    const text = file && this.require(file);
    if (!file || text === undefined) return undefined;
    return { name: path, text, savedAt: file.path, mayHoldSecrets: file.mayHoldSecrets ?? false };
  }

  /** A file that could not be fetched is listed and fails when read, so that no rule can pass without it. */
  glob(parts: readonly string[], budget?: Budget): string[] {
    const [pattern, matches] = [parts.join("/"), pathMatcher(parts, budget)];
    const all = this.listsFor(pattern, pattern).flatMap((files) => [...files]);
    const matching = all.filter(([path]) => matches(path.split("/")));
    const texts = this.readAll(matching.map(([, file]) => file));
    const paths = matching.flatMap(([path], at) => (texts[at] === undefined ? [] : path));
    return [...new Set(paths)].sort(compareText);
  }

  /** All are asked for before any throws, so that one load fetches them. */
  private readAll<Value>(pending: readonly Pending<Value>[]): (Value | KwhenError)[] {
    for (const one of pending) attempt(() => this.read(one));
    return pending.map(this.read);
  }

  private require<Value>(pending: Pending<Value>): Value {
    const value = this.read(pending);
    if (value instanceof KwhenError) throw new CollectorFailure(failureOf(pending.what, value), pending.errorsFile);
    return value;
  }

  /** If any collector that may save such a file cannot run, the others' files are not the whole answer. */
  private listsFor(glob: string, written: string): Map<string, PendingFile>[] {
    const saving = collectorsSaving(glob, this.collectors());
    if (saving.length === 0) {
      const message = `${quote(written)} needs a support bundle: it is not among the files that kwhen collects here`;
      throw new KwhenError("needs-bundle", message, {
        hint: "add a collector that kwhen runs to the spec (docs/collectors.md), or give Troubleshoot's bundle with --from",
      });
    }
    const lists = saving.map(({ kind, files }) => {
      if (files instanceof KwhenError) throw files;
      if (files) return files;
      const message = `${quote(written)} needs a support bundle: kwhen does not run the \`${kind}\` collector`;
      throw new KwhenError("needs-collector", message, { hint: "give Troubleshoot's bundle with --from" });
    });
    this.readAll(lists);
    return lists.map((list) => byPath(this.require(list)));
  }
}
