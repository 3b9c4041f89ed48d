// The response to a request, made from inside the cluster or from a host.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { T } from "../../../eval/types.js";
import { parse } from "../../../parser/parse.js";
import { bundlePath } from "../bundle-path.js";
import type { Collected } from "../collected.js";
import { defineAnalyzer } from "../declaration.js";
import type { Rules } from "../outcome-rules.js";
import type { WrittenOutcome } from "../outcome.js";
import { NodeMaker } from "../shorthands/nodes.js";
import { trimmed, type Shorthand } from "../shorthands/shorthand.js";
import type { Subject } from "../subjects.js";
import { hostAnalyzer } from "./host/host-analyzer.js";
import { unlessUnasked } from "./unasked.js";

const ONLY_STATUS_CODE = /^[\s\d()<>=!&|,+*/-]*$/;

/**
 * Troubleshoot's expressions over `statusCode` are the language's, but for the round brackets of `in (200, 401)`.
 * Swapping those keeps every offset. Without a response the whole is false, even `statusCode != 200`.
 */
const statusCodeTest: Shorthand = {
  forms: ["error", "statusCode OP n, with && || ! ( )", "statusCode in (n, n)"],
  hasLogic: true,
  lower(source) {
    const { text, span } = trimmed(source);
    const make = new NodeMaker(span);
    if (text === "error") return make.name("error");
    if (!text.includes("statusCode") || !ONLY_STATUS_CODE.test(text.replaceAll(/\b(?:statusCode|in)\b/g, ""))) {
      return undefined;
    }
    const swapped = source.text.replaceAll(/(\bin\s*)\(([\d\s,]*)\)/g, "$1[$2]");
    const test = attempt(() =>
      parse({ name: source.name, text: swapped, origin: (start, end) => ({ source, start, end }) }),
    );
    return test instanceof KwhenError ? undefined : make.and(make.exists(make.name("statusCode")), test);
  },
};

const RULES: Rules = {
  names: {
    error: T.documented(T.boolean, "The request got no response. A 503 is a response."),
    statusCode: T.documented(T.optional(T.count), "The response's status; null without one."),
    body: T.documented(T.text, "The response's body."),
    headers: T.documented(T.map(), "The response's headers."),
  },
  subject: "statusCode",
  shorthand: statusCodeTest,
  lint: {
    typical: [
      "if error then statusCode == null else statusCode != null",
      "statusCode == null or statusCode >= 200 < 600",
    ],
  },
};

function httpSubject(saved: Collected, outcomes: readonly WrittenOutcome[]): Subject {
  const response = saved.required().get("response");
  const names = {
    error: saved.get("error").exists,
    statusCode: response.exists ? response.number("status") : null,
    body: response.text("body"),
    headers: response.get("headers").value ?? {},
  };
  return {
    facts: { names },
    finish: (result) =>
      response.exists ? result : unlessUnasked(result, outcomes, /error|null|exists/, "the request got no response"),
  };
}

const COMMON = {
  kind: "http",
  inTroubleshoot: {},
  doc: "Judges the response to the collector's request. Without a response, a shorthand over `statusCode` is false as a whole.",
  example: `outcomes:
  - fail: {when: error, message: There is no response}
  - pass: {when: "statusCode in [200, 204]", message: The endpoint answers}
  - warn: {message: The response is unexpected}`,
  rules: RULES,
};

export const http = defineAnalyzer({
  ...COMMON,
  scope: "cluster",
  title: ({ collectorName }) => collectorName,
  reads: ({ collectorName }) => [`${bundlePath(collectorName || "result")}.json`],
  collector: "http",
  subjects: ({ outcomes }, context) => httpSubject(context.saved(), outcomes),
});

export const hostHttp = hostAnalyzer({
  ...COMMON,
  title: "HTTP Request",
  file: "http/{result}.json",
  subjectsIn: ({ json }, { outcomes }) => httpSubject(json(), outcomes),
});
