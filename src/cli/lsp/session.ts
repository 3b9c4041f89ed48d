// What the editor has open, and the diagnostics that follow each change.
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Connection } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isReadByOthers, mayMatter, type Problem } from "../../authoring/service/index.js";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { sameData } from "../../base/values/identity.js";
import { perObject, remembered } from "../../base/values/memo.js";
import { compareText } from "../../base/values/text.js";
import { toDiagnostic } from "./convert.js";
import { DiskFiles, namesBelow } from "./disk-files.js";
import { notChecked } from "./failure.js";
import { pathOf, Positions } from "./positions.js";
import { withHint } from "./questions.js";
import { Revision, type Edited } from "./revision.js";
import { readSettings } from "./settings.js";
import { SourceWorker } from "./source-worker.js";

/** Milliseconds before a file is linted: time for the rest of a burst of edits, and for a completion to go first. */
const AFTER_OWN_CHANGE = 2;
/** And after a change in another file, which is likely to go on. */
const AFTER_OTHER_CHANGE = 200;
/** After more changes than this, as when a branch is checked out, one look at all is quicker. */
const MANY_PATHS = 200;

const mattersToOthers = (before: string, after: string): boolean =>
  before !== after && [before, after].some(isReadByOthers);

export class Session {
  /** Tells the editor that the verdicts and colours of files may have changed though their text has not. */
  onRefresh = (): void => {};
  private readonly connection: Connection;
  private readonly limits: Limits;
  private readonly disk = new DiskFiles();
  private readonly edited = new Map<string, Edited>();
  private readonly revisions = new Map<string, Revision>();
  private readonly workers = new Map<string, SourceWorker>();
  private readonly withProblems = new Set<string>();
  private settings = readSettings({});
  /** Without the libraries and the settings, a file would show mistakes that it does not have. */
  private prepared: Promise<unknown> = Promise.resolve();
  private reading = Promise.resolve();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private refreshTimer: NodeJS.Timeout | undefined;

  constructor(connection: Connection, limits: Limits) {
    this.limits = limits;
    this.connection = connection;
  }

  private readonly log = (error: unknown): void => this.connection.console.error(String(error));

  private warn(message: string): void {
    this.connection.sendNotification("window/showMessage", { type: 2, message: `kwhen: ${message}` }).catch(this.log);
  }

  /** No question is answered until this work is done. */
  prepare(work: () => Promise<unknown>): void {
    this.prepared = this.prepared.then(work).catch(this.log);
  }

  /** `given` is what the editor has under `kwhen`. */
  configure(given: unknown): void {
    const settings = attempt(() => readSettings(given));
    if (settings instanceof KwhenError) return this.warn(`the settings were not taken: ${withHint(settings)}`);
    if (sameData(settings, this.settings)) return;
    this.settings = settings;
    this.reviseAll();
  }

  get roots(): readonly string[] {
    return this.disk.roots;
  }

  setRoots(roots: readonly string[]): void {
    const all = new Set([...this.disk.roots, ...roots]);
    this.disk.roots = roots;
    this.prepare(() => this.readAgain([...all]));
  }

  /** Questions are answered meanwhile, from the files as they were. */
  readAgain(paths = this.roots): Promise<void> {
    const read = async (): Promise<void> => {
      const { sources, isPartial } = this.disk;
      for (const name of paths.length > MANY_PATHS ? this.roots : paths) await this.disk.refresh(name);
      const before = new Set(sources);
      const changed = [...this.disk.sources.filter((source) => !before.delete(source)), ...before];
      if (changed.some(({ name, text }) => isReadByOthers(text) && !this.editorOf(name))) this.reviseAll();
      if (this.disk.isPartial && !isPartial)
        this.warn("this workspace is too large to be read whole, so libraries and uses of a name may be missed");
    };
    return (this.reading = this.reading.then(read).catch(this.log));
  }

  private editorOf(name: string): Edited | undefined {
    return [...this.edited.values()].find(({ source }) => source.name === name);
  }

  /** An editor's text wins over the disk's. */
  get files(): Source[] {
    const byName = new Map(this.disk.sources.map((source) => [source.name, source]));
    for (const { source } of this.edited.values()) {
      if (path.isAbsolute(source.name) && mayMatter(source.text)) byName.set(source.name, source);
      else byName.delete(source.name);
    }
    return [...byName.values()].sort((a, b) => compareText(a.name, b.name));
  }

  /** For a file of the workspace, which need not be open. */
  readonly positionsOf = perObject(
    ({ name, text }: Source) => this.editorOf(name)?.positions ?? new Positions(pathToFileURL(name).href, text),
  );

  change(document: TextDocument): void {
    const { uri, version } = document;
    const positions = new Positions(uri, document.getText());
    const source = { name: pathOf(uri) ?? uri, text: positions.text };
    const before = this.edited.get(uri)?.source.text ?? this.disk.textOf(source.name);
    this.edited.set(uri, { source, positions, version });
    if (mattersToOthers(before, source.text)) this.reviseAll(uri);
    this.revise(uri, AFTER_OWN_CHANGE);
  }

  close(uri: string): void {
    const { source } = this.edited.get(uri) ?? {};
    this.edited.delete(uri);
    this.retire(uri);
    this.closeUnusedWorkers();
    if (this.withProblems.delete(uri)) this.connection.sendDiagnostics({ uri, diagnostics: [] }).catch(this.log);
    if (source && mattersToOthers(source.text, this.disk.textOf(source.name))) this.reviseAll();
  }

  private retire(uri: string): void {
    this.revisions.get(uri)?.retire();
    this.revisions.delete(uri);
  }

  private revise(uri: string, delay: number): void {
    this.retire(uri);
    clearTimeout(this.timers.get(uri));
    const publish = (): void => {
      this.timers.delete(uri);
      this.publish(uri).catch(this.log);
    };
    this.timers.set(uri, setTimeout(publish, delay));
  }

  private reviseAll(except?: string): void {
    const uris = [...this.edited.keys()].filter((uri) => uri !== except);
    for (const uri of uris) this.revise(uri, AFTER_OTHER_CHANGE);
    clearTimeout(this.refreshTimer);
    if (uris.length > 0) this.refreshTimer = setTimeout(this.onRefresh, AFTER_OTHER_CHANGE);
  }

  /** Undefined for a file that is not open. */
  async revisionOf(uri: string): Promise<Revision | undefined> {
    await this.prepared;
    const edited = this.edited.get(uri);
    if (!edited) return undefined;
    return remembered(this.revisions, uri, () => {
      const { name } = edited.source;
      const holding = this.roots.filter((root) => namesBelow(root, name)).sort((a, b) => b.length - a.length);
      const folder = holding[0] ?? this.roots[0] ?? (path.isAbsolute(name) ? path.dirname(name) : ".");
      const { files, settings, limits } = this;
      const workerFor = (from: string): SourceWorker =>
        remembered(this.workers, from, () => new SourceWorker({ path: from, limits }, () => this.reviseAll()));
      return new Revision(edited, { files, settings, limits, folder, workerFor });
    });
  }

  /** Only once every open file has said which source it needs. */
  private closeUnusedWorkers(): void {
    if (this.revisions.size < this.edited.size) return;
    const used = new Set([...this.revisions.values()].map(({ from }) => from?.path));
    for (const [from, worker] of this.workers) {
      if (used.has(from)) continue;
      worker.close();
      this.workers.delete(from);
    }
  }

  private async publish(uri: string): Promise<void> {
    const revision = await this.revisionOf(uri);
    if (!revision) return;
    this.closeUnusedWorkers();
    const { source, positions, version } = revision.edited;
    let sent: Problem[] | undefined;
    const send = async (problems: Problem[]): Promise<void> => {
      revision.signal.throwIfAborted();
      // Of somebody else's YAML, not even an empty list is sent.
      const isOurs = problems.length > 0 || revision.file().rules.holdsRules;
      if (problems === sent || !(isOurs || this.withProblems.has(uri))) return;
      if (problems.length > 0) this.withProblems.add(uri);
      else this.withProblems.delete(uri);
      sent = problems;
      const diagnostics = problems.map((problem) => toDiagnostic(problem, positions));
      await this.connection.sendDiagnostics({ uri, version, diagnostics });
    };
    try {
      await send(await revision.problemsSoon());
      await send(await revision.problems());
    } catch (error) {
      if (revision.signal.aborted) return;
      // With no diagnostic, or with the last ones, the file would look checked.
      if (mayMatter(source.text)) await send([notChecked(source, error)]);
      throw error;
    }
  }
}
