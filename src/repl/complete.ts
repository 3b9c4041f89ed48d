import { MARK } from "../authoring/service/candidates.js";
import { completeExpression } from "../authoring/service/complete-expression.js";
import { withDocuments } from "../eval/documents.js";
import { BUILT_IN_FUNCTIONS } from "../eval/functions/index.js";
import { printableLine } from "../report/terminal.js";
import type { Bindings, Context } from "./bindings.js";
import { COMMANDS } from "./help.js";

/** As `node:readline` takes them: the candidates, and the end of the line that each would replace. */
export type Completions = [candidates: string[], typed: string];

async function candidatesFor(line: string, { input, documents }: Context, bindings: Bindings): Promise<Completions> {
  if (/^:\w*$/.test(line)) return [COMMANDS, line];
  const [, topic] = /^:help +(\w*)$/.exec(line) ?? [];
  if (topic !== undefined) return [[...bindings.functionNames, ...BUILT_IN_FUNCTIONS.keys()], topic];
  const text = line.replace(/^:(?:explain|type) /, "") + MARK;
  const samples = [{ input, variables: bindings.values }];
  const { list = [], before = 0 } =
    (await withDocuments(documents, () =>
      completeExpression(text, (tree) => ({
        tree: bindings.around(tree, true),
        environment: bindings.options(),
        documents,
        samples: () => samples,
      })),
    )) ?? {};
  return [list.map(({ label, text: inserted = label }) => inserted), line.slice(line.length - before)];
}

/** Commands, and what the language service offers in an expression. */
export async function complete(line: string, context: Context, bindings: Bindings): Promise<Completions> {
  const [candidates, typed] = await candidatesFor(line, context, bindings);
  const fitting = candidates.filter(
    (candidate) => candidate.startsWith(typed) && printableLine(candidate) === candidate,
  );
  return [[...new Set(fitting)].sort(), typed];
}
