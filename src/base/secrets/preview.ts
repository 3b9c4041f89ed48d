import { counted, quote, shorten } from "../diagnostics/wording.js";
import { decodeBase64 } from "../values/base64.js";
import { digText, isContainer, isMap } from "../values/data.js";
import { Literal, plain } from "../values/literal.js";
import { hideSecretsInText } from "./secrets-in-text.js";
import { HIDDEN, isSecretElement, isSecretField } from "./secrets.js";

const WIDTH = 100;
/** How much of a text is searched for secrets before its start is shown. */
const SEARCHED = 20 * WIDTH;
const MOST_SHOWN = 4;
/** A message cuts long texts short, so a secret is known by its start. A very short one would be found everywhere. */
const TELLING_LENGTH = { least: 4, most: 12 };
const QUOTED = /"(?:[^"\\]|\\.)*"|`[^`]*`/g;
const BINARY_UNITS = ["Mi", "Gi", "Ti", "Pi"];

/** Bytes are hard to read, so a large whole number also gets its size in a binary unit. */
function previewNumber(value: number): string {
  const power = Math.floor(Math.log2(value) / 10);
  const unit = Number.isInteger(value) ? BINARY_UNITS[power - 2] : undefined;
  return unit ? `${value} (${Number((value / 1024 ** power).toFixed(2))}${unit})` : String(value);
}

/** `Pod kube-system/coredns`, for a Kubernetes object. */
export function objectLabel(value: unknown): string | undefined {
  const [kind, name] = [digText(value, "kind"), digText(value, "metadata", "name")];
  const namespace = digText(value, "metadata", "namespace");
  return kind && name ? `${kind} ${namespace ? `${namespace}/` : ""}${name}` : undefined;
}

/** Shows values on one short line, without the secrets of the data that they came from. */
export class Previewer {
  private readonly secrets = new Set<unknown>();
  /** Texts with a secret somewhere in them, such as a URL with a password. */
  private readonly tainted = new Set<string>();
  private readonly seen = new Set<unknown>();

  /** Notes the secrets in some data, so that they stay hidden however a rule gets at them. */
  learn(value: unknown, isSecret = false): void {
    if (isSecret && typeof value === "string" && value) this.secrets.add(value);
    else if (typeof value === "string" && this.isSecret(value.slice(0, SEARCHED))) this.tainted.add(value);
    if (
      typeof value !== "object" ||
      value instanceof Literal ||
      (this.seen.has(value) && (!isSecret || this.secrets.has(value)))
    ) {
      return;
    }
    this.seen.add(value);
    if (isSecret && value !== null) this.secrets.add(value);
    if (Array.isArray(value)) value.forEach((item, at) => this.learn(item, isSecret || isSecretElement(value, at)));
    else if (isMap(value)) {
      for (const key of Object.keys(value)) this.learn(value[key], isSecret || isSecretField(value, key));
    }
  }

  isSecret(value: unknown): boolean {
    if (typeof value !== "string" || this.secrets.has(value)) return this.secrets.has(value);
    return hideSecretsInText(value) !== value;
  }

  /** Notes that data was cut out of a value, and so is secret if anything in that value is. */
  learnExtract(extract: unknown, from: unknown): void {
    const holdsSecret = (value: unknown): boolean =>
      this.isSecret(value) || (isContainer(value) && Object.values(value).some(holdsSecret));
    this.learn(extract, holdsSecret(from));
  }

  /** Whether the text holds a secret as JSON writes it. */
  quotesSecret(text: string): boolean {
    return text.includes('"') && this.secretTexts().some((secret) => text.includes(JSON.stringify(secret)));
  }

  /** An error's message names the value that was wrong. */
  hideInMessage(message: string): string {
    const hide = (text: string, secret: string): string => text.replaceAll(quote(secret), () => this.show(secret));
    return [...this.secretTexts(), ...this.tainted].reduce(hide, message);
  }

  /** A template leaves no trace of what it made from a secret, so a text that holds one, or its decoding, is hidden. */
  hideInOutput(text: string): string {
    const holds = (secret: string): boolean => {
      if (secret.length < TELLING_LENGTH.least) return text === secret || text === quote(secret);
      const start = secret.slice(0, TELLING_LENGTH.most).trim() || secret;
      return text.includes(start) || text.includes(JSON.stringify(start).slice(1, -1));
    };
    const isSecret = this.secretTexts().some((secret) => holds(secret) || holds(decodeBase64(secret) || secret));
    return isSecret ? HIDDEN : hideSecretsInText(text);
  }

  /** The same for each quotation in the message of a template's error. */
  hideQuotations(message: string): string {
    return message.replaceAll(QUOTED, (quotation) => this.hideInOutput(quotation));
  }

  private secretTexts(): string[] {
    return [...this.secrets].filter((secret) => typeof secret === "string");
  }

  show(operand: unknown, depth = 0): string {
    const value = plain(operand);
    if (this.secrets.has(value)) return HIDDEN;
    if (typeof value === "string") return JSON.stringify(shorten(hideSecretsInText(value.slice(0, SEARCHED)), WIDTH));
    if (typeof value === "number") return previewNumber(value);
    const entries = Array.isArray(value) ? value : isMap(value) ? Object.keys(value) : undefined;
    if (!entries) return String(value ?? null);
    const label = objectLabel(value);
    if (label) return `<${shorten(label, WIDTH)}>`;
    const shown = entries
      .slice(0, depth < 2 ? MOST_SHOWN : 0)
      .map((entry) =>
        isMap(value) ? `${shorten(entry, WIDTH)}: ${this.show(value[entry], depth + 1)}` : this.show(entry, depth + 1),
      );
    while (shown.length > 0 && shown.join(", ").length > WIDTH) shown.pop();
    if (shown.length < entries.length) {
      const left = entries.length - shown.length;
      shown.push(shown.length > 0 ? `... ${left} more` : `... ${counted(left, isMap(value) ? "key" : "element")}`);
    }
    return isMap(value) ? `{${shown.join(", ")}}` : `[${shown.join(", ")}]`;
  }
}
