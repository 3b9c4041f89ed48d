import { attempt, KwhenError } from "./error.js";
import type { Span } from "./source.js";
import { groupDigits } from "./wording.js";

export interface Limits {
  /** Characters in one expression. */
  readonly expressionSize: number;
  /** Characters in one template. */
  readonly templateSize: number;
  /** Levels of nesting in an expression or a template. */
  readonly nesting: number;
  /** Templates that call templates. */
  readonly callDepth: number;
  /** Characters that a template writes, or in any one text that a rule builds. */
  readonly outputSize: number;
  /** Work in one evaluation or rendering. */
  readonly steps: number;
  /** Bytes in one file. */
  readonly documentSize: number;
  readonly documentDepth: number;
  /** Nodes that YAML aliases may expand to. */
  readonly aliasNodes: number;
  /** Bytes in an archive, unpacked. */
  readonly archiveSize: number;
  readonly archiveEntries: number;
  /** Bytes in a request to the server. */
  readonly requestSize: number;
  /** Is asked as each evaluation or rendering starts, and now and then while it runs. What it throws ends the work. */
  readonly signal?: { throwIfAborted(): void } | undefined;
}

type LimitName = Exclude<keyof Limits, "signal">;

export const DEFAULT_LIMITS: Limits = Object.freeze({
  expressionSize: 64 * 2 ** 10,
  templateSize: 2 ** 20,
  nesting: 200,
  callDepth: 500,
  outputSize: 64 * 2 ** 20,
  steps: 50_000_000,
  documentSize: 500_000_000,
  documentDepth: 1000,
  aliasNodes: 1_000_000,
  archiveSize: 16 * 2 ** 30,
  archiveEntries: 1_000_000,
  requestSize: 20_000_000,
});

export interface LimitOptions {
  readonly limits?: Partial<Limits> | undefined;
}

/** What `limitsOf` gave comes back to it with each rule that is compiled. */
const completed = new WeakSet<Partial<Limits>>([DEFAULT_LIMITS]);

export function limitsOf({ limits = DEFAULT_LIMITS }: LimitOptions): Limits {
  if (completed.has(limits)) return limits as Limits;
  const given = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  const all = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
  completed.add(all);
  return all;
}

/** `what` says what went past the limit: "the expression is too long". */
export function limitError(limits: Limits, name: LimitName, what: string, span?: Span): KwhenError {
  return new KwhenError("limit", `${what}: the \`${name}\` limit is ${groupDigits(limits[name])}`, {
    span,
    hint: `make it smaller, or raise the limit with \`--limit ${name}=VALUE\` (in the library, the \`limits\` option)`,
  });
}

/** As `attempt`, for work that recurses over the user's input. */
export function attemptWithin<Result>(limits: Limits, work: () => Result): Result | KwhenError {
  return attempt(() => {
    try {
      return work();
    } catch (error) {
      throw overflowAsLimit(error, limits);
    }
  });
}

/** Data that a host hands over was never measured, and raised limits can outgrow the stack. */
export function overflowAsLimit(error: unknown, limits: Limits, name: LimitName = "documentDepth"): unknown {
  const overflowed = error instanceof RangeError && error.message.includes("call stack");
  if (!overflowed) return error;
  const hint = "make it less deep: the stack has no room for more, whatever the limit";
  return Object.assign(limitError(limits, name, "the data or the rule is nested too deep"), { hint });
}
