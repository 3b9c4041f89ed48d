// A Runtime SDK extension without its transport: from a path and a body to an answer.
import { attempt, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../../base/diagnostics/limits.js";
import { fileAndLine, type Source } from "../../../base/diagnostics/source.js";
import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { encodeBase64 } from "../../../base/values/base64.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import { writeJson } from "../../../base/values/json.js";
import { tryJson } from "../../../base/yaml/json.js";
import { withLibraries } from "../../../rules/library.js";
import { requireFiles, type LibraryOptions } from "../../../rules/load.js";
import { Manifests, noneAmongInputs } from "../manifests.js";
import { Engine } from "./engine.js";
import { PATCHES, readHandlers, type Handler, type Handlers } from "./patch-set.js";
import { generatePatches, malformed } from "./request.js";

export const API_VERSION = "hooks.runtime.cluster.x-k8s.io/v1alpha1";

export interface HookAnswer {
  /** The JSON to send, with HTTP status 200 even for a failure. */
  readonly body: string;
  /** Which hook and handler were called, if they exist. */
  readonly called: string | undefined;
  /** Its message may hold the values of variables. */
  readonly error: KwhenError | undefined;
}

export function failureBody({ message, span, hint }: Pick<Diagnostic, "message" | "span" | "hint">): string {
  const where = span ? `${fileAndLine(span)}: ` : "";
  return writeJson({ status: "Failure", message: `${where}${message}${hint ? ` (${hint})` : ""}` });
}

function readRequest(text: string, hook: string, limits: Limits): DataMap {
  // Finding the place of a mistake takes a slow parser, which would hold up the other requests.
  const request = attempt(() => tryJson({ name: "the request", text }, limits));
  if (request instanceof KwhenError) throw malformed(request.message);
  if (!isMap(request)) throw malformed("it must be a JSON object");
  for (const [field, wanted] of Object.entries({ apiVersion: API_VERSION, kind: `${hook}Request` })) {
    if ((request[field] || wanted) !== wanted) throw malformed(`its \`${field}\` must be ${wanted}`);
  }
  return request;
}

/** Answers for some PatchSets. It keeps nothing from one request to the next. */
export class PatchHooks {
  readonly handlers: Handlers;
  /** Warnings about the PatchSets. */
  readonly diagnostics: readonly Diagnostic[];
  private readonly limits: Limits;

  /** Throws for the first mistake in a PatchSet, or if there is none. */
  constructor(sources: readonly Source[], options: LimitOptions & LibraryOptions = {}) {
    this.limits = limitsOf(options);
    const settings = { limits: limitsOf(options), libraries: options.libraries };
    this.handlers = readHandlers(new Manifests(requireFiles(sources, withLibraries([PATCHES]), settings)));
    this.diagnostics = [...this.handlers.values()].flatMap(({ hook, diagnostics }) =>
      hook === "GeneratePatches" ? diagnostics : [],
    );
    if (this.handlers.size === 0) {
      throw noneAmongInputs("PatchSet", "one has `apiVersion: kwhen/v1` and `kind: PatchSet`");
    }
  }

  /** `path` may start with any base, as an ExtensionConfig can give one. */
  answer(path: string, text: string): HookAnswer {
    const [, route] = path.split(`/${API_VERSION}/`);
    const [, name = ""] = route?.split("/") ?? [];
    const handler = this.handlers.get(name);
    const isKnown =
      route === "discovery" || (handler !== undefined && route === `${handler.hook.toLowerCase()}/${name}`);
    const fields = attempt(() => {
      if (isKnown) return this.respond(handler, readRequest(text, handler?.hook ?? "Discovery", this.limits));
      const routes = [...this.handlers].map(([known, { hook }]) => `${hook.toLowerCase()}/${known}`);
      throw new KwhenError("unknown-handler", `there is no handler at ${quote(route ?? path)}`, {
        hint: suggestChoice(route ?? "", routes),
      });
    });
    const called = isKnown ? route : undefined;
    if (fields instanceof KwhenError) return { body: failureBody(fields), called, error: fields };
    return { body: writeJson({ status: "Success", ...fields }), called, error: undefined };
  }

  private respond(handler: Handler | undefined, request: DataMap): DataMap {
    if (!handler) {
      const handlers = [...this.handlers].map(([name, { hook }]) => ({
        name,
        requestHook: { apiVersion: API_VERSION, hook },
        timeoutSeconds: 10,
        failurePolicy: "Fail",
      }));
      return { handlers };
    }
    if (handler.hook === "DiscoverVariables") {
      const variables = [...handler.patchSet.variables].map(([name, { node, isRequired }]) => ({
        name,
        required: isRequired,
        schema: node.get("schema").value,
      }));
      return { variables };
    }
    const answers = generatePatches(handler.patchSet, request, new Engine(this.limits));
    const items = answers
      .filter(({ operations }) => operations.length > 0)
      .map(({ uid, operations }) => ({ uid, patchType: "JSONPatch", patch: encodeBase64(writeJson(operations)) }));
    return { items };
  }
}
