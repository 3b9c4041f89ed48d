// One customer's installation, as far as the inputs tell it: what KOTS's functions answer, and the texts that they give.
import { attempt, KwhenError } from "../../../../base/diagnostics/error.js";
import type { Limits } from "../../../../base/diagnostics/limits.js";
import { fileAndLine, wholeSpan, type Source } from "../../../../base/diagnostics/source.js";
import { quote } from "../../../../base/diagnostics/wording.js";
import { Previewer } from "../../../../base/secrets/preview.js";
import { HIDDEN } from "../../../../base/secrets/secrets.js";
import type { DataMap } from "../../../../base/values/data.js";
import { sameData } from "../../../../base/values/identity.js";
import { perObject, remembered } from "../../../../base/values/memo.js";
import type { YamlNode } from "../../../../base/yaml/node.js";
import { compileTemplate, type Dialect } from "../../../../dialects/template/index.js";
import type { RenderedSegment } from "../../../../dialects/template/rendering.js";
import type { Documents } from "../../../../eval/documents.js";
import { documentsOf } from "../../../../rules/load.js";
import type { Loaded } from "../../../../rules/loader.js";
import type { RuleKind } from "../../../../rules/tool.js";
import { failureAt, partlyRendered } from "../partly-rendered.js";
import { kotsDialect, type Answers } from "./dialect.js";
import { CONFIG, CONFIG_VALUES, LICENSE, type ConfigItem } from "./kinds.js";
import { licenseField } from "./license.js";
import { PASSES, type Pass } from "./passes.js";

export interface InstallationInputs {
  /** Those with the Config, the ConfigValues and the License. */
  readonly files: readonly Loaded[];
  readonly namespace: string | undefined;
  readonly limits: Limits;
  documents(): Documents;
}

const EDITABLE_TYPES = [
  "",
  ..."text textarea password file bool select select_one select_many radio dropdown".split(" "),
];

const isEditable = ({ readonly, type }: ConfigItem): boolean => !readonly && EDITABLE_TYPES.includes(type);

const notKnown = (message: string, hint: string | undefined): KwhenError =>
  new KwhenError("kots-template", message, { hint });

export class Installation implements Answers {
  readonly limits: Limits;
  readonly documents: () => Documents;
  private readonly inputs: InstallationInputs;
  private readonly hidesSecrets: boolean;
  private readonly dialect: Dialect;
  private readonly items = new Map<string, string | KwhenError>();

  /** With `hidesSecrets`, a mark takes the place of each password, and of each secret in the source. */
  constructor(inputs: InstallationInputs, hidesSecrets: boolean) {
    this.inputs = inputs;
    this.limits = inputs.limits;
    this.documents = inputs.documents;
    this.hidesSecrets = hidesSecrets;
    this.dialect = { ...kotsDialect(this), partial: { standIn: "(unknown)", earlierFailure: failureAt } };
  }

  renderPass({ source, delimiters }: Pass): RenderedSegment[] {
    const { dialect, limits } = this;
    return compileTemplate(source, { dialect, delimiters, limits }).renderSegments(undefined);
  }

  /** Undefined if there is none. The same one may be given twice. */
  private readonly only = perObject((kind: RuleKind): unknown => {
    const [first, ...others] = documentsOf(this.inputs.files, kind);
    const other = others.find(({ node }) => !sameData(node.get("spec").value, first!.node.get("spec").value));
    if (!other) return first?.value;
    const places = [first!, other].map(({ node }) => fileAndLine(node.span)).join(" and ");
    throw notKnown(`there is more than one ${kind.kind} among the inputs: ${places}`, "name the files of just one");
  }) as <Value>(kind: RuleKind<Value>) => Value | undefined;

  private required<Value>(kind: RuleKind<Value>): Value {
    const value = this.only(kind);
    if (value) return value;
    throw notKnown(
      `this reads KOTS's ${kind.kind}, and there is none among the inputs`,
      "name its file beside the specs",
    );
  }

  private textOf(node: YamlNode): string {
    if (typeof node.value === "boolean") return node.value ? "1" : "0";
    const rendered = PASSES.reduce<Source>(
      (source, delimiters) => partlyRendered(source, this.renderPass({ source, delimiters })),
      node.asSource(),
    );
    const failure = failureAt(wholeSpan(rendered));
    if (failure) throw failure;
    return rendered.text;
  }

  /** The vendor's value for an item. */
  private presetOf(item: ConfigItem): string {
    const { name, value, default: fallback } = item;
    const preset = remembered(this.items, name, () => attempt(() => this.textOf(value) || this.textOf(fallback)));
    if (typeof preset === "string") return preset;
    if (preset.code === "limit") throw preset;
    const hint = isEditable(item) ? `give ${quote(name)} a value in a ConfigValues` : undefined;
    throw notKnown(`the item ${quote(name)} is not known: ${preset.message}`, hint);
  }

  item(name: string): string | undefined {
    const [item, entry] = [this.required(CONFIG).get(name), this.only(CONFIG_VALUES)?.get(name)];
    const given = entry && (entry.value || entry.valuePlaintext);
    const value = item ? (isEditable(item) && given) || this.presetOf(item) : entry && (given || entry.default);
    return value && this.hidesSecrets && this.isPassword(name) ? HIDDEN : value;
  }

  private isPassword(name: string): boolean {
    const item = this.required(CONFIG).get(name);
    return item ? item.type === "password" : Boolean(this.only(CONFIG_VALUES)?.get(name)?.valuePlaintext);
  }

  /** Those that are known. */
  passwords(): string[] {
    const names = [CONFIG, CONFIG_VALUES].flatMap((kind: RuleKind<ReadonlyMap<string, unknown>>) =>
      documentsOf(this.inputs.files, kind).flatMap(({ value }) => [...value.keys()]),
    );
    const values = [...new Set(names)].map((name) => attempt(() => this.isPassword(name) && this.item(name)));
    return values.filter((value) => typeof value === "string");
  }

  filename(name: string): string {
    this.required(CONFIG);
    return this.only(CONFIG_VALUES)?.get(name)?.filename ?? "";
  }

  licenseField(name: string): string {
    return licenseField(this.required(LICENSE), name);
  }

  namespace(): string {
    if (this.inputs.namespace) return this.inputs.namespace;
    throw notKnown("`Namespace` is not known", "give it with `--namespace`, or as a rule test's `namespace`");
  }

  handOver(object: DataMap): DataMap {
    return this.hidesSecrets ? (new Previewer().mask(object) as DataMap) : object;
  }
}
