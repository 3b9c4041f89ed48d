// Kernel parameters, on a cluster's nodes and on a host.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { own, type DataMap } from "../../../base/values/data.js";
import { defineFunction } from "../../../eval/define.js";
import { P } from "../../../eval/parameters.js";
import { T } from "../../../eval/types.js";
import type { Node } from "../../../parser/ast.js";
import { defineAnalyzer, kindIn } from "../declaration.js";
import { readsOnly } from "../in-troubleshoot.js";
import { equalsText, OPERATOR } from "../shorthands/families.js";
import { integer, INTEGER_TEXT } from "../shorthands/integers.js";
import type { NodeMaker, Piece } from "../shorthands/nodes.js";
import { shorthand, type Shorthand } from "../shorthands/shorthand.js";
import { nodeFiles } from "./cluster/node-files.js";
import { hostAnalyzer } from "./host/host-analyzer.js";

const PARAMETERS = T.documented(
  { kind: "map", element: T.optional(T.text) },
  "The parameters, such as `.['vm.swappiness']`.",
);

/** The value is the rest of the line. Equality compares text, and ordering needs integers. */
function sysctlComparison(lookUp: (key: Piece, make: NodeMaker) => Node): Shorthand {
  const pattern = String.raw`(?<key>\w[^\s'"()[\]<>=!|]*)\s*(?<operator>${OPERATOR})\s*(?<value>[^\s=].*)`;
  return shorthand("key OP value", pattern, ({ key, operator, value }, make) => {
    // No parameter is called so: these are the language's.
    if (key!.text === "node" || value!.text === "null") return undefined;
    const actual = lookUp(key!, make);
    if (!/[<>]/.test(operator!.text)) return equalsText(actual, operator!, value!, make);
    if (!INTEGER_TEXT.test(value!.text)) return undefined;
    return make.compare(make.call("integer", actual), operator!, make.numeral(value!));
  });
}

function parseSysctl(text: string): DataMap {
  const pairs = text.split("\n").flatMap((line) => {
    const at = line.indexOf("=");
    const key = line.slice(0, at).trim().replace("/proc/sys/", "").replaceAll("/", ".");
    return at < 0 ? [] : [[key, line.slice(at + 1).trim()]];
  });
  return Object.fromEntries(pairs);
}

const inTroubleshoot = readsOnly("vm.swappiness > 10", String.raw`WORD\s+OP\s.+`);

export const sysctl = defineAnalyzer({
  kind: "sysctl",
  inTroubleshoot,
  scope: "cluster",
  doc: "Judges the kernel parameters of the nodes. The message starts with the nodes for which the condition holds.",
  example: `outcomes:
  - fail: {when: net.ipv4.ip_forward = 0, message: IP forwarding is off}
  - pass: {message: IP forwarding is on}`,
  title: "Sysctl",
  reads: () => ["sysctl/*"],
  kinds: () => kindIn("Node"),
  collector: "sysctl",
  rules: {
    anyOf: "node",
    names: { node: T.documented(T.text, "The node's name.") },
    subject: PARAMETERS,
    functions: [integer],
    shorthand: sysctlComparison((key, make) => make.path(make.current(), key)),
  },
  subjects(_, context) {
    const facts = nodeFiles(context).flatMap((path) => {
      const value = parseSysctl(context.file(path).text);
      if (Object.keys(value).length > 0) return { value, names: { node: path.slice("sysctl/".length) } };
      // The file is the log of the collector's Pod, whatever became of its command.
      context.documents.noteMissing(path);
      return [];
    });
    if (facts.length === 0) return [];
    return {
      facts,
      finish(result, match) {
        const nodes = match.facts.map(({ names }) => names!.node);
        if (nodes.length === 0) return { ...result, uri: undefined };
        const label = nodes.length === 1 ? "Node" : "Nodes";
        return { ...result, message: `${label} ${nodes.join(", ")}: ${result.message}` };
      },
    };
  },
});

const parameter = defineFunction({
  name: "parameter",
  doc: "A parameter's value. Unlike with a path, it is an error if there is none.",
  input: P.map,
  params: [["key", P.text]],
  returns: T.text,
  run(parameters, key) {
    if (Object.hasOwn(parameters, key)) return own(parameters, key);
    throw new KwhenError("not-collected", `this host has no kernel parameter ${quote(key)}`, {
      hint: didYouMean(key, Object.keys(parameters)),
    });
  },
});

export const hostSysctl = hostAnalyzer({
  kind: "sysctl",
  inTroubleshoot,
  doc: "Judges the kernel's parameters. In the shorthand the value is the rest of the line, and a key that is absent is an error.",
  example: `outcomes:
  - fail: {when: net.ipv4.ip_forward == 0, message: IP forwarding is off}
  - pass: {message: IP forwarding is on}`,
  title: "Sysctl",
  file: "system/sysctl.json",
  rules: {
    subject: PARAMETERS,
    functions: [parameter, integer],
    shorthand: sysctlComparison((key, make) => make.call("parameter", undefined, make.text(key))),
    lint: {
      trapIn: (when) =>
        /^\s*(?:kern|hw|machdep)\./.test(when)
          ? {
              message: "only macOS and BSD have this parameter, so on Linux the analyzer is an error",
              hint: "Linux has its own under `kernel.`, `vm.`, `net.` and `fs.`",
            }
          : undefined,
    },
  },
  facts: (saved) => ({ value: saved.required().textsByKey() }),
});
