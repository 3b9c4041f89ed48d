// The line for single expressions, which is the REPL's session.
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import type { Completions } from "../../src/repl/complete.js";
import { Session } from "../../src/repl/session.js";
import { formatDiagnostic } from "../../src/report/diagnostics.js";
import { noPaint } from "../../src/report/terminal.js";
import { loadFunctions } from "../../src/rules/compile.js";
import { mayHoldLibrary } from "../../src/rules/library-text.js";
import type { ExpressionContext, Printed } from "../protocol.js";
import { currentData, objectAt, type OpenData } from "./data.js";
import { excerptOf } from "./excerpt.js";

const LONGEST_OUTPUT = 20_000;

const NO_INPUT = {
  message: "this reads `.`, but no object is open",
  hint: "open one under Data, or start with `resources('Pod')`",
};

const output: Printed["output"][number][] = [];
let current: { readonly session: Session; readonly data: OpenData | undefined } | undefined;

function print(text: string, isError = false): void {
  if (text) output.push({ ...excerptOf(text.trimEnd(), LONGEST_OUTPUT), isError });
}

const report = (error: KwhenError): void => print(formatDiagnostic(error), true);

/** Names hold values of the data, so they last as long as it does. */
async function sessionFor({ libraries, object }: ExpressionContext): Promise<Session> {
  const data = currentData();
  if (!current || current.data !== data || current.session.hasEnded) {
    const settings = { input: undefined, documents: data?.documents, variables: {}, noInput: NO_INPUT };
    current = { data, session: new Session({ ...settings, output: "text", paint: noPaint, print, report }) };
  }
  // The editor marks what is wrong with a library, and lines that do not call it still work.
  const functions = attempt(() => loadFunctions({ libraries: libraries.filter(mayHoldLibrary) }));
  const input = object && (await objectAt(object));
  current.session.use({ input, functions: functions instanceof KwhenError ? undefined : functions });
  return current.session;
}

export async function enter(line: string, context: ExpressionContext): Promise<Printed> {
  const session = await sessionFor(context);
  output.length = 0;
  await session.enter(line);
  return { output, isContinuing: session.isContinuing, hasEnded: session.hasEnded };
}

export async function completeLine(line: string, context: ExpressionContext): Promise<Completions> {
  return (await sessionFor(context)).complete(line);
}
