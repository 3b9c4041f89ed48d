import { KwhenError } from "../diagnostics/error.js";
import { counted, quote, shorten, type Shown } from "../diagnostics/wording.js";
import { decodeBase64 } from "../values/base64.js";
import { dig, isContainer, isMap, setOwn, type DataMap } from "../values/data.js";
import { Literal, plain } from "../values/literal.js";
import { lazy, perObject, remembered } from "../values/memo.js";
import { Removed } from "../values/removed.js";
import { isView, unwatched } from "../values/view.js";
import { secretKeysOf } from "./secrets-in-data.js";
import { hideSecretsInText } from "./secrets-in-text.js";
import { HIDDEN } from "./secrets.js";

const WIDTH = 100;
/** How much of a text is searched for secrets before its start is shown. */
const SEARCHED = 20 * WIDTH;
const MOST_SHOWN = 4;
/** A secret may have been cut short, so it is known by its start. A very short one would be found everywhere. */
const TELLING_LENGTH = { least: 4, most: 12 };
const TELLING_WORD = /[\p{L}\d]{4,}/gu;
const QUOTED = /"(?:[^"\\]|\\.)*"|`[^`]*`/g;
const BINARY_UNITS = ["Mi", "Gi", "Ti", "Pi"];

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || value instanceof Removed ? String(value) : undefined;
const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

const shownBy = (outcome: unknown): Shown[] =>
  outcome instanceof KwhenError && typeof outcome.wording !== "string"
    ? outcome.wording.parts.filter((part) => typeof part !== "string")
    : [];

/** Bytes are hard to read, so a large whole number also gets its size in a binary unit. */
function previewNumber(value: number): string {
  const power = Math.floor(Math.log2(value) / 10);
  const unit = Number.isInteger(value) ? BINARY_UNITS[power - 2] : undefined;
  return unit ? `${value} (${Number((value / 1024 ** power).toFixed(2))}${unit})` : String(value);
}

/** `Pod kube-system/coredns`, for a Kubernetes object. */
export function objectLabel(value: unknown): string | undefined {
  const [kind, name] = [textOf(dig(value, "kind")), textOf(dig(value, "metadata", "name"))];
  const namespace = textOf(dig(value, "metadata", "namespace"));
  return kind && name ? `${kind} ${namespace ? `${namespace}/` : ""}${name}` : undefined;
}

/** What is known of data that never changes. */
interface Searched {
  /** By the data that each has learned. */
  readonly previewers: WeakMap<object, Previewer>;
  readonly secretFree: WeakSet<object>;
}

const searchedOf = perObject((): Searched => ({ previewers: new WeakMap(), secretFree: new WeakSet() }));

/** Shows values on one short line, without the secrets of the data that they came from. */
export class Previewer {
  private readonly secrets = new Set<unknown>();
  /** The secret texts, as they are and decoded: a template leaves no trace of what it made from one. */
  private readonly texts = new Set<string>();
  /** Texts with a secret somewhere in them, such as a URL with a password. */
  private readonly tainted = new Set<string>();
  /** Those that went into the work at hand, so that an error may quote any piece of them. */
  private readonly used = new Set<string>();
  private readonly seen = new Set<unknown>();
  /** Texts that were searched in vain. Most texts of a cluster's objects occur many times. */
  private readonly plainTexts = new Set<string>();
  /** Those whose secrets it has taken over. What they have seen, it need not search. */
  private readonly earlier = new Set<Previewer>();
  /** Of the lasting data that it has met. */
  private searched: Searched | undefined;

  /**
   * As `learn`, for data that never changes while its `owner` lives. It is searched once for all previewers, and so is
   * a part without secrets that it has in common with other data of that owner.
   */
  learnLasting(data: object, owner: object): void {
    const searched = (this.searched = searchedOf(owner));
    const known = remembered(searched.previewers, data, () => {
      const previewer = new Previewer();
      previewer.searched = searched;
      previewer.search(data, false, searched.secretFree);
      return previewer;
    });
    if (this.earlier.has(known)) return;
    this.earlier.add(known);
    for (const secret of known.secrets) this.secrets.add(secret);
    for (const text of known.texts) this.texts.add(text);
    for (const text of known.tainted) this.tainted.add(text);
  }

  private hasSeen(value: unknown): boolean {
    for (const other of this.earlier) if (other.seen.has(value)) return true;
    return this.seen.has(value);
  }

  /** Notes the secrets in some data, so that they stay hidden however a rule gets at them. */
  learn(value: unknown, isSecret = false): void {
    this.search(value, isSecret);
  }

  /** True if there is certainly no secret in the value. Such maps and lists are added to `secretFree`. */
  private search(value: unknown, isSecret: boolean, secretFree?: WeakSet<object>): boolean {
    if (typeof value === "string") return this.searchText(value, isSecret);
    if (typeof value === "number" && isSecret && String(value).length >= TELLING_LENGTH.least) {
      this.secrets.add(value);
      this.texts.add(String(value));
    }
    if (typeof value !== "object" || value === null || value instanceof Literal) return !isSecret;
    // A view is of data that has lost its secrets already.
    const hasParts = isContainer(value) && !isView(value);
    if (!isSecret && (!hasParts || this.searched?.secretFree.has(value))) return true;
    if (this.hasSeen(value) && (!isSecret || this.secrets.has(value))) return false;
    this.seen.add(value);
    if (isSecret) this.secrets.add(value);
    if (!hasParts) return false;
    const isSecretKey = secretKeysOf(value);
    let hasNone = !isSecret;
    for (const key of Object.keys(value)) {
      if (!this.search((value as DataMap)[key], isSecret || isSecretKey(key), secretFree)) hasNone = false;
    }
    if (hasNone && secretFree) {
      secretFree.add(value);
      this.seen.delete(value);
    }
    return hasNone;
  }

  private searchText(text: string, isSecret: boolean): boolean {
    if (!text) return !isSecret;
    if (this.secrets.has(text)) return false;
    if (isSecret) {
      this.secrets.add(text);
      this.texts.add(text).add(decodeBase64(text) || text);
      return false;
    }
    if (this.plainTexts.has(text)) return true;
    const isTainted = this.isSecret(text.slice(0, SEARCHED));
    if (isTainted) this.tainted.add(text);
    else if (text.length <= SEARCHED) this.plainTexts.add(text);
    return !isTainted;
  }

  isSecret(value: unknown): boolean {
    if (typeof value !== "string" || this.secrets.has(value)) return this.secrets.has(value);
    return hideSecretsInText(value) !== value;
  }

  /** Notes that data was cut out of a value, and so is secret if anything in that value is. */
  learnExtract(extract: unknown, from: unknown): void {
    const holdsSecret = (value: unknown): boolean =>
      this.isSecret(value) || (isContainer(value) && !isView(value) && Object.values(value).some(holdsSecret));
    this.learn(extract, holdsSecret(from));
  }

  /** Notes that some work was given a secret. */
  learnUse(secret: unknown): void {
    if (typeof secret === "string") this.used.add(secret);
  }

  /**
   * A copy of some data with a mark for each secret, or the data itself if it has none. What changes when some work is
   * done on that instead is made from a secret, in whatever way.
   */
  mask(data: unknown, copies = new Map<unknown, unknown>()): unknown {
    this.learn(data);
    if (typeof data === "string" && this.tainted.has(data)) return hideSecretsInText(data);
    if (!isContainer(data)) return this.secrets.has(data) ? HIDDEN : data;
    if (isView(data)) return data;
    if (copies.has(data)) return copies.get(data);
    copies.set(data, data);
    const entries = Object.getOwnPropertyNames(data).map((key) => [key, (data as DataMap)[key]] as const);
    const masked = entries.map(([key, item]) => [key, this.mask(item, copies)] as const);
    if (masked.every(([, item], at) => Object.is(item, entries[at]![1]))) return data;
    // A template's structs keep their class.
    const copy: DataMap = Array.isArray(data) ? [] : Object.create(Object.getPrototypeOf(data));
    for (const [key, item] of masked) setOwn(copy, key, item);
    return copies.set(data, copy).get(data);
  }

  /** Notes as secret what an error shows, unless the outcome of the same work on masked data shows it too. */
  learnDifference(error: unknown, outcome: unknown): void {
    const unquoted = (text: string): string => text.replaceAll('"', "");
    const same = shownBy(outcome).map(({ text }) => unquoted(text));
    for (const part of shownBy(error)) {
      if (same.includes(unquoted(this.showPart(part)))) continue;
      this.learn(part.value ?? part.text, true);
      this.learnUse(part.value ?? part.text);
    }
  }

  /** Whether a word of the text is a piece of a secret that was used. */
  findsPieceIn(text: string): boolean {
    const words = this.used.size > 0 ? (text.match(TELLING_WORD) ?? []) : [];
    return words.some((word) => [...this.used].some((secret) => secret.includes(word)));
  }

  /** Whether a known secret is somewhere in the text, as it is or as JSON writes it. */
  findsSecretIn(text: string): boolean {
    return [...this.texts].some((secret) => {
      if (secret.length < TELLING_LENGTH.least) return text === secret || text.includes(quote(secret));
      const start = secret.slice(0, TELLING_LENGTH.most).trim() || secret;
      return text.includes(start) || text.includes(escaped(start));
    });
  }

  showPart({ text, value }: Shown): string {
    if (value === undefined) return this.showRelayed(text);
    const start = value.slice(0, SEARCHED);
    if (this.findsSecretIn(start)) return HIDDEN;
    if (!this.isSecret(start)) return this.findsPieceIn(start) ? HIDDEN : text;
    return text === quote(value) ? this.show(value) : HIDDEN;
  }

  /** The words around a secret stay, unless only a piece of it is there, whose end nobody can tell. */
  private showRelayed(text: string): string {
    const longestFirst = [...this.texts, ...this.tainted].sort((a, b) => b.length - a.length);
    const rest = longestFirst.reduce((hidden, secret) => {
      const shown = this.texts.has(secret) ? HIDDEN : hideSecretsInText(secret);
      const forms = [quote(secret), ...(secret.length < TELLING_LENGTH.least ? [] : [escaped(secret), secret])];
      return forms.reduce((less, form) => less.replaceAll(form, () => shown), hidden);
    }, text);
    if (this.findsSecretIn(rest)) return HIDDEN;
    return rest.replaceAll(QUOTED, (quoted) => (this.findsPieceIn(quoted) ? HIDDEN : quoted));
  }

  show(operand: unknown, depth = 0): string {
    const value = plain(operand);
    if (this.secrets.has(value)) return HIDDEN;
    const text = textOf(value);
    if (text !== undefined) return JSON.stringify(shorten(hideSecretsInText(text.slice(0, SEARCHED)), WIDTH));
    if (typeof value === "number") return previewNumber(value);
    if (!isContainer(value)) return String(value ?? null);
    const label = objectLabel(unwatched(value));
    if (label) return `<${shorten(label, WIDTH)}>`;
    if (isView(value))
      return Array.isArray(value) ? `[... ${counted(value.length, "element")}]` : "{... collected in part}";
    const entries: unknown[] = Array.isArray(value) ? value : Object.keys(value);
    const showField = (key: string): string => `${shorten(key, WIDTH)}: ${this.show(dig(value, key), depth + 1)}`;
    const shown = entries
      .slice(0, depth < 2 ? MOST_SHOWN : 0)
      .map((entry) => (isMap(value) ? showField(String(entry)) : this.show(entry, depth + 1)));
    while (shown.length > 0 && shown.join(", ").length > WIDTH) shown.pop();
    if (shown.length < entries.length) {
      const left = entries.length - shown.length;
      shown.push(shown.length > 0 ? `... ${left} more` : `... ${counted(left, isMap(value) ? "key" : "element")}`);
    }
    return isMap(value) ? `{${shown.join(", ")}}` : `[${shown.join(", ")}]`;
  }
}

/**
 * An error as it may leave an evaluation or a rendering. `previewerOf` is called only if the error shows a value. A
 * secret takes a new error, because the old one has its message in its `stack` too.
 */
export function withoutSecrets<Thrown>(error: Thrown, previewerOf: () => Previewer): Thrown | KwhenError {
  if (!(error instanceof KwhenError) || typeof error.wording === "string") return error;
  const previewer = lazy(previewerOf);
  const message = error.wording.parts
    .map((part) => (typeof part === "string" ? part : previewer().showPart(part)))
    .join("");
  if (message === error.message) return error;
  const { code, span, hint = "" } = error;
  const quotesPiece = hint.match(QUOTED)?.some((quoted) => previewer().findsPieceIn(quoted));
  return new KwhenError(code, message, { span, hint: quotesPiece ? undefined : error.hint });
}
