import { dig, digKnown, digList, digText, type DataMap } from "../../../../base/values/data.js";
import { compareNumbers, type Numeric } from "../../../../base/values/number.js";
import { readSelector, selects } from "../../../../base/values/selector.js";
import { capitalize } from "../../../../base/values/text.js";
import { withFields } from "../../../../base/values/view.js";
import { goInt } from "../../../../dialects/template/index.js";
import { defineFunction } from "../../../../eval/define.js";
import { readNumber } from "../../../../eval/kinds.js";
import { P } from "../../../../eval/parameters.js";
import { T, type LateType, type Type } from "../../../../eval/types.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F, type SettingsOf } from "../../fields.js";
import { goRecord } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import type { Advice } from "../../lint-notes.js";
import { compared, EQUALITY, INTEGER, QUANTITY } from "../../shorthands/families.js";
import { either, shorthand, type Shorthand } from "../../shorthands/shorthand.js";

const RESOURCES = {
  cpu: "cpu",
  memory: "memory",
  pod: "pods",
  ephemeralStorage: "ephemeral-storage",
  resource: undefined,
};

/** `memoryCapacity` and its kin: where each is in a node's status, and its name in templates. */
const AMOUNTS = Object.entries(RESOURCES).flatMap(([prefix, key]) =>
  ["Capacity", "Allocatable"].map((part) => ({
    name: prefix + part,
    goName: (prefix === "cpu" ? "CPU" : capitalize(prefix)) + part,
    part: part.toLowerCase(),
    key,
  })),
);

const atLeast = F.formatted("quantity", "The node has at least this much.", "8Gi", (text) => {
  const amount = readNumber(text);
  return amount === undefined ? undefined : { text, amount };
});

const filterFields = {
  ...(Object.fromEntries(AMOUNTS.map(({ name }) => [name, atLeast])) as Record<never, never>),
  cpuArchitecture: F.text("Such as `amd64`, in any case."),
  resourceName: F.text("The node lists this resource. It is what `resourceCapacity` and `resourceAllocatable` mean."),
  selector: F.map("The node's labels fit it.", {
    matchLabel: F.node("map", "Labels that it must have. The name is singular here."),
    matchExpressions: F.node("list", "As in a LabelSelector."),
  }),
  taint: F.map("The node has a taint with this key and effect.", {
    key: F.text("The taint's key."),
    effect: F.text("The taint's effect."),
    value: F.text("Not compared."),
  }),
};

const fields = {
  filters: F.map("Which nodes count. All that are given must hold.", filterFields),
  ignoreIfNoFiles: F.boolean("Give no warning when the nodes were not collected."),
};

type Filters = SettingsOf<typeof fields>["filters"];

type Minimum = ReturnType<typeof atLeast.read>;

const minimumOf = (filters: Filters, name: string): Minimum => (filters as DataMap)[name] as Minimum;

/** A node with its amounts as numbers. A standard one that it lacks is 0, and any other is null. */
function withAmounts(node: DataMap, { resourceName }: Filters, context: Context): DataMap {
  const amounts = AMOUNTS.map(({ name, part, key }) => {
    const written = context.typed(node).get("status", part, key ?? resourceName);
    const amount = written.exists ? readNumber(written.value) : key ? 0 : null;
    if (amount === undefined) throw written.damaged("is not a quantity");
    return [name, amount];
  });
  return withFields(node, Object.fromEntries(amounts));
}

function nodeFilter(filters: Filters): (node: DataMap) => boolean {
  const { cpuArchitecture, resourceName, selector, taint } = filters;
  const labels = Object.fromEntries(selector.matchLabel.fields().map((label) => [label.key, label.spelling]));
  const requirements = readSelector({ matchLabels: labels, matchExpressions: selector.matchExpressions.value });
  const isTaint = (found: unknown): boolean =>
    dig(found, "key") === taint.key && (dig(found, "effect") ?? "") === taint.effect;
  const hasEnough = (node: DataMap, name: string): boolean => {
    const minimum = minimumOf(filters, name);
    return !minimum || compareNumbers((node[name] ?? 0) as Numeric, minimum.amount) >= 0;
  };
  return (node) =>
    selects(requirements, dig(node, "metadata", "labels")) &&
    (!(taint.key || taint.effect) || digList(node, "spec", "taints").some(isTaint)) &&
    (!cpuArchitecture ||
      digText(node, "status", "nodeInfo", "architecture")?.toLowerCase() === cpuArchitecture.toLowerCase()) &&
    (!resourceName ||
      ["capacity", "allocatable"].some((part) => dig(node, "status", part, resourceName) !== undefined)) &&
    AMOUNTS.every(({ name, key }) => (!key && !resourceName) || hasEnough(node, name));
}

const countDistinct = defineFunction({
  name: "countDistinct",
  doc: "How many different values a label has among the nodes.",
  input: P.list,
  params: [["label", P.text]],
  returns: T.count,
  run: (nodes, label, budget) =>
    new Set(nodes.flatMap((node) => digKnown(node, budget, "metadata", "labels", label) ?? [])).size,
});

const nodeCondition = defineFunction({
  name: "nodeCondition",
  doc: "The status of a condition on each node that has it.",
  input: P.list,
  params: [["type", P.text]],
  returns: T.list(T.word(["True", "False", "Unknown"])),
  run: (nodes, type) =>
    nodes
      .flatMap((node) => digList(node, "status", "conditions"))
      .flatMap((condition) => (dig(condition, "type") === type ? (digText(condition, "status") ?? "") : [])),
});

const nodeForms = either(
  // Troubleshoot takes any bare word for `count`.
  compared("[count()]", String.raw`(?:count\(\)|\w+)?`, INTEGER, (_, make) => make.call("count", undefined)),
  compared("sum|min|max(amount)", String.raw`(?<how>sum|min|max)\((?<amount>\w+)\)`, QUANTITY, (pieces, make) => {
    const total = make.call(pieces.how!.text, undefined, make.name(pieces.amount!));
    // The least of no nodes is an error with `==` too.
    return /[<>]/.test(pieces.operator!.text) || pieces.how!.text === "sum" ? total : make.call("number", total);
  }),
  compared("countDistinct(label)", String.raw`countDistinct\((?<label>[\w./-]+)\)`, INTEGER, ({ label }, make) =>
    make.call("countDistinct", undefined, make.text(label!)),
  ),
  shorthand(
    "nodeCondition(Type) ==|!= Status",
    String.raw`nodeCondition\((?<type>[\w./-]+)\)\s*(?<operator>${EQUALITY})\s*(?<status>\w+)`,
    ({ type, operator, status }, make) => {
      const statuses = make.call("nodeCondition", undefined, make.text(type!));
      return make.anyIs(statuses, operator!, make.text(status!));
    },
  ),
);

const nodeShorthand: Shorthand = {
  ...nodeForms,
  openings: [
    "count()",
    ...["min", "max", "sum"].flatMap((how) => AMOUNTS.map(({ name }) => `${how}(${name})`)),
    "nodeCondition(Ready)",
  ],
};

function wordForCount(when: string): Advice | undefined {
  const word = /^\s*(\w+)\s*[<>=!]/.exec(when)?.[1];
  if (word === undefined || word === "count") return undefined;
  const name = AMOUNTS.some(({ name }) => name === word) ? word : "cpuCapacity";
  return {
    message: `Troubleshoot reads any bare word as \`count\`, so this counts the nodes and ignores \`${word}\``,
    hint: `write \`count()\`, \`min(${name})\` or \`sum(${name})\``,
  };
}

const amount: Type = { kind: "number", minimum: 0 };
const NODES: LateType = (kinds) => {
  const node = T.object("Node")(kinds);
  return T.list({
    ...node,
    fields: { ...node.fields, ...Object.fromEntries(AMOUNTS.map(({ name }) => [name, amount])) },
    open: !node.fields,
  });
};

const TEMPLATE_TEXTS = [...AMOUNTS.map(({ goName }) => goName), "CPUArchitecture", "ResourceName"];

export const nodeResources = defineAnalyzer({
  kind: "nodeResources",
  scope: "cluster",
  doc: `Counts the nodes that pass its filters, or adds up what they have. Each node has the amounts ${AMOUNTS.map(({ name }) => `\`${name}\``).join(", ")}.`,
  example: `checkName: Memory
outcomes:
  - fail: {when: min(memoryCapacity) < 8Gi and count() < 3, message: A small cluster needs 8Gi on each node}
  - pass: {message: "{{ .NodeCount }} nodes have enough memory"}`,
  fields,
  title: "Node Resources",
  kinds: () => kindIn("Node"),
  warnsIfMissing: true,
  rules: {
    subject: T.documented(NODES, "The nodes that pass the filters."),
    shorthand: nodeShorthand,
    functions: [countDistinct, nodeCondition],
    lint: { trapIn: wordForCount },
    template: T.map({ NodeCount: T.count, ...Object.fromEntries(TEMPLATE_TEXTS.map((name) => [name, T.text])) }),
  },
  inTroubleshoot: {
    ...readsOnly(
      "min(memoryCapacity) < 8Gi",
      String.raw`(?:WORD\s+)?OP\s+WORD`,
      String.raw`nodeCondition\S+\s+!==?\s+WORD`,
    ),
    differsIn: (outcome) => outcome.when.includes("!=") && "reads this `!=` as `==`",
    differsAt({ node }) {
      const keys = node
        .get("filters")
        .fields()
        .map(({ key }) => String(key));
      const isDropped = keys.includes("taint") && keys.some((key) => /Architecture|Capacity|Allocatable/.test(key));
      const message = "drops the filters on architecture and amounts beside a taint";
      return isDropped && { at: ["filters", "taint"], message };
    },
  },
  subjects({ filters, ignoreIfNoFiles }, context) {
    const batches = context.batches("Node");
    if (batches.length === 0) {
      const message = "No node resources were collected, unable to analyze node resources";
      return { status: ignoreIfNoFiles ? "unmatched" : "warn", message };
    }
    const all = context.read(batches).map((one) => withAmounts(one, filters, context));
    const nodes = all.filter(nodeFilter(filters));
    const data = (): unknown =>
      goRecord("NodeResourceMsg", {
        ...Object.fromEntries(AMOUNTS.map(({ name, goName }) => [goName, minimumOf(filters, name)?.text ?? ""])),
        CPUArchitecture: filters.cpuArchitecture,
        ResourceName: filters.resourceName,
        NodeCount: goInt(nodes.length),
      });
    return { facts: { value: nodes }, data };
  },
});
