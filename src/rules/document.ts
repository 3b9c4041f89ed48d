import { throwFirstError, type Diagnostic } from "../base/diagnostics/error.js";
import { suggestChoice } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { lazy } from "../base/values/memo.js";
import type { YamlNode } from "../base/yaml/node.js";
import type { Masks } from "./masks.js";
import { namingPlaceholder } from "./placeholders/unfilled.js";
import { Reader, type ReadSettings } from "./reader.js";
import type { Site } from "./sites.js";
import type { RuleKind } from "./tool.js";

/** These are about one value. The others compare several, of which a template of the file's may write any. */
const LOCAL_CODES = new Set(["syntax", "unknown-field", "unknown-function", "bad-pattern", "bad-range"]);

/** An object of a declared kind. Its fields are read when somebody first asks, and that never throws. */
export class RuleDocument<Value = unknown> {
  readonly kind: RuleKind<Value>;
  readonly node: YamlNode;
  readonly settings: ReadSettings;
  readonly masks: Masks;
  private readonly reader: Reader;

  constructor(kind: RuleKind<Value>, node: YamlNode, settings: ReadSettings, masks: Masks) {
    this.kind = kind;
    this.node = node;
    this.settings = settings;
    this.masks = masks;
    this.reader = new Reader(settings, masks);
  }

  private checkVersion(): void {
    const { kind, group, versions, formerApiVersions = [] } = this.kind;
    const { spelling, span } = this.node.get("apiVersion");
    const known = versions && [...versions.map((version) => `${group}/${version}`), ...formerApiVersions];
    if (!known || known.includes(spelling)) return;
    const message = `kwhen knows no API version ${quote(spelling)} of a ${kind}`;
    this.reader.report("spec", message, span, suggestChoice(spelling, known));
  }

  private readonly read = lazy((): { readonly value: Value } | undefined => {
    const { kind, node, reader } = this;
    this.checkVersion();
    return reader.attempt(node.get("kind").span, () => ({ value: kind.fields.read(node, reader) }));
  });

  private get finished(): Reader {
    this.read();
    return this.reader;
  }

  private namingPlaceholders(found: readonly Diagnostic[]): readonly Diagnostic[] {
    return this.settings.placeholders ? found.map((one) => namingPlaceholder(one, this.node)) : found;
  }

  /** What could be read, whatever its problems. Undefined only past a limit. */
  get partialValue(): Value | undefined {
    return this.read()?.value;
  }

  /** Raises the first error in its fields. One in a site, or in a part that fails by itself, waits to be reached. */
  get value(): Value {
    throwFirstError(this.problems);
    return this.read()!.value;
  }

  get problems(): readonly Diagnostic[] {
    return this.namingPlaceholders(this.finished.problems);
  }

  get sites(): readonly Site[] {
    return this.finished.sites;
  }

  /** Whether templates of the file's leave open what its rules may name. */
  get isUncertain(): boolean {
    return this.kind.isJudgedWhole === true && this.masks.touches(this.node);
  }

  /** All that is wrong with it. */
  get diagnostics(): readonly Diagnostic[] {
    const diagnostics = this.namingPlaceholders(this.finished.diagnostics);
    return this.isUncertain ? diagnostics.filter(({ code }) => LOCAL_CODES.has(code)) : diagnostics;
  }

  is<Other>(kind: RuleKind<Other>): this is RuleDocument<Other> {
    return (this.kind as RuleKind) === kind;
  }
}
