// How functions read the documents.
import { KwhenError, relaying } from "../../base/diagnostics/error.js";
import { relayed } from "../../base/diagnostics/wording.js";
import { perEvaluation } from "../../base/values/budget.js";
import { Time } from "../../base/values/time.js";
import type { Collection, Documents } from "../documents.js";
import type { CallContext } from "../frame.js";

/** Looking something up in the documents costs more than a step. */
export const LOOKUP_STEPS = 100;

export function documentsOf({ documents }: CallContext): Documents {
  if (documents) return documents;
  throw new KwhenError("no-documents", "there are no documents to read", {
    hint: "name a bundle or manifests with `--from`, give `--cluster`, or pass `documents` to the library",
  });
}

export function ask<Answer>(context: CallContext, question: (documents: Documents) => Answer): Answer {
  context.charge(LOOKUP_STEPS);
  const documents = documentsOf(context);
  return relaying(() => question(documents));
}

/** It is an error if objects may be missing from it. */
export function wholeCollection(kind: string, namespace: string | undefined, context: CallContext): Collection {
  const collection = ask(context, (documents) => documents.collection(kind, namespace));
  const { gap } = collection;
  // The gap is shared, and this error is about to get a span.
  if (gap) throw new KwhenError(gap.code, relayed(gap.message), { hint: gap.hint });
  return collection;
}

/** Without documents the clock is read, once for each evaluation. */
export const nowOf = perEvaluation(
  ({ documents }: CallContext): Time => documents?.collectedAt() ?? Time.fromDate(new Date()),
);
