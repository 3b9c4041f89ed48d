// A Runtime SDK extension without its transport: from a path and a body to an answer.
import { attempt, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../../base/diagnostics/limits.js";
import { type Source } from "../../../base/diagnostics/source.js";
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
import { PATCHES, readHandlers, type Handler, type Handlers, type PatchSet } from "./patch-set.js";
import { generatePatches, malformed } from "./request.js";

export const API_VERSION = "hooks.runtime.cluster.x-k8s.io/v1alpha1";

/** What Discovery asks Cluster API to wait for each handler. It is also Cluster API's default. */
export const TIMEOUT_SECONDS = 10;

const routeOf = (path: string): string | undefined => path.split(`/${API_VERSION}/`)[1];

function readRequest(text: string, hook: string, limits: Limits): DataMap {
  // Finding the place of a mistake would take a slow parser.
  const request = attempt(() => tryJson({ name: "the request", text }, limits));
  if (request instanceof KwhenError) throw malformed(request.message);
  if (!isMap(request)) throw malformed("it must be a JSON object");
  for (const [field, wanted] of Object.entries({ apiVersion: API_VERSION, kind: `${hook}Request` })) {
    if ((request[field] || wanted) !== wanted) throw malformed(`its \`${field}\` must be ${wanted}`);
  }
  return request;
}

function describeHandler(name: string, hook: Handler["hook"]): DataMap {
  return {
    name,
    requestHook: { apiVersion: API_VERSION, hook },
    timeoutSeconds: TIMEOUT_SECONDS,
    failurePolicy: "Fail",
  };
}

function describeVariables({ variables }: PatchSet): DataMap[] {
  return [...variables].map(([name, { node, isRequired }]) => ({
    name,
    required: isRequired,
    schema: node.get("schema").value,
  }));
}

/** Answers for some PatchSets. It keeps nothing from one request to the next. */
export class PatchHooks {
  readonly handlers: Handlers;
  /** Warnings about the PatchSets. */
  readonly diagnostics: readonly Diagnostic[];
  /** Each handler by the end of its path. */
  private readonly routes: Handlers;
  private readonly limits: Limits;
  /** That of the request under way. The rules are compiled once, with limits that look here. */
  private signal: Limits["signal"];

  /** Throws for the first mistake in a PatchSet, or if there is none. */
  constructor(sources: readonly Source[], { limits, libraries }: LimitOptions & LibraryOptions = {}) {
    const throwIfAborted = (): void => {
      limits?.signal?.throwIfAborted();
      this.signal?.throwIfAborted();
    };
    this.limits = limitsOf({ limits: { ...limits, signal: { throwIfAborted } } });
    const files = requireFiles(sources, withLibraries([PATCHES]), { limits: this.limits, libraries });
    this.handlers = readHandlers(new Manifests(files));
    this.routes = new Map([...this.handlers].map(([name, one]) => [`${one.hook.toLowerCase()}/${name}`, one]));
    this.diagnostics = [...this.handlers.values()].flatMap(({ hook, diagnostics }) =>
      hook === "GeneratePatches" ? diagnostics : [],
    );
    if (this.handlers.size === 0) {
      throw noneAmongInputs("PatchSet", "one has `apiVersion: kwhen/v1` and `kind: PatchSet`");
    }
  }

  /** The hook and the handler that a path calls, if they exist. It may start with any base, as an ExtensionConfig can give one. */
  routeAt(path: string): string | undefined {
    const route = routeOf(path);
    return route === "discovery" || this.routes.has(route ?? "") ? route : undefined;
  }

  /** The fields of a response that is a success. Throws for a failure, whose message may hold the values of variables. */
  answer(path: string, text: string, signal?: Limits["signal"]): DataMap {
    this.signal = signal;
    const route = routeOf(path) ?? path;
    if (route === "discovery") {
      readRequest(text, "Discovery", this.limits);
      return { handlers: [...this.handlers].map(([name, { hook }]) => describeHandler(name, hook)) };
    }
    const handler = this.routes.get(route);
    if (!handler) {
      const hint = suggestChoice(route, [...this.routes.keys()]);
      throw new KwhenError("unknown-handler", `there is no handler at ${quote(route)}`, { hint });
    }
    const request = readRequest(text, handler.hook, this.limits);
    if (handler.hook === "DiscoverVariables") return { variables: describeVariables(handler.patchSet) };
    const items = generatePatches(handler.patchSet, request, new Engine(this.limits))
      .filter(({ operations }) => operations.length > 0)
      .map(({ uid, operations }) => ({ uid, patchType: "JSONPatch", patch: encodeBase64(writeJson(operations)) }));
    return { items };
  }
}
