import type { Node, PathStep } from "./ast.js";
import { writeText } from "./text.js";

/** Loosest first. */
const LEVEL = {
  binding: 0,
  or: 1,
  and: 2,
  not: 3,
  test: 4,
  default: 5,
  sum: 6,
  product: 7,
  negate: 8,
  pipe: 9,
  primary: 10,
};

function levelOf(node: Node): number {
  switch (node.type) {
    case "if":
    case "let":
    case "define":
      return LEVEL.binding;
    case "logic":
      return LEVEL[node.operator];
    case "compare":
    case "in":
    case "range":
      return LEVEL.test;
    case "arithmetic":
      return node.operator === "+" || node.operator === "-" ? LEVEL.sum : LEVEL.product;
    case "not":
    case "default":
    case "negate":
    case "pipe":
      return LEVEL[node.type];
    case "call":
    case "apply":
      return node.input ? LEVEL.pipe : LEVEL.primary;
    default:
      return LEVEL.primary;
  }
}

function operand(node: Node, level: number): string {
  return levelOf(node) < level ? `(${print(node)})` : print(node);
}

export function printField(name: string): string {
  return /^[A-Za-z_]\w*(?:-\w+)*$/.test(name) ? `.${name}` : `[${writeText(name)}]`;
}

function printStep(step: PathStep): string {
  return step.type === "field" ? printField(step.name) : `[${step.type === "each" ? "*" : print(step.index)}]`;
}

function printPath(target: Node, steps: readonly PathStep[]): string {
  const rest = steps.map(printStep).join("");
  if (target.type === "current") return rest.startsWith(".") ? rest : `.${rest}`;
  // Without parentheses the steps would join the inner path, and `.x` would join a numeral.
  const needsParentheses = target.type === "path" || target.type === "numeral";
  return (needsParentheses ? `(${print(target)})` : operand(target, LEVEL.primary)) + rest;
}

const isFromDot = (node: Node): boolean => (node.type === "path" ? node.target : node).type === "current";

/** Source text that parses to the same tree. */
export function print(node: Node): string {
  const level = levelOf(node);
  switch (node.type) {
    case "constant":
      return typeof node.value === "string" ? writeText(node.value) : String(node.value);
    case "numeral":
      return node.spelling;
    case "interpolation": {
      const texts = node.texts.map((text) => JSON.stringify(text).slice(1, -1));
      return `"${texts[0]}${node.values.map((value, index) => `\\(${print(value)})${texts[index + 1]}`).join("")}"`;
    }
    case "list":
      return `[${node.items.map(print).join(", ")}]`;
    case "map": {
      const printKey = (key: string): string => (/^[A-Za-z_]\w*$/.test(key) ? key : writeText(key));
      return `{${node.entries.map(({ key, value }) => `${printKey(key)}: ${print(value)}`).join(", ")}}`;
    }
    case "missing":
      return "…";
    case "current":
      return ".";
    case "root":
      return "$";
    case "name":
      return node.name;
    case "path":
      return printPath(node.target, node.steps);
    case "call":
    case "apply": {
      // A bare `$` there would start a JSONPath.
      const guard = (text: string): string => (node.name === "jsonpath" && text.startsWith("$") ? `(${text})` : text);
      const args = node.args.map((arg) => guard(print(arg))).join(", ");
      return node.input
        ? `${operand(node.input, level)} | ${node.name}${args && `(${args})`}`
        : `${node.name}(${args})`;
    }
    case "pipe":
      return `${operand(node.input, level)} | ${isFromDot(node.body) ? print(node.body) : `(${print(node.body)})`}`;
    case "negate":
      return `-${operand(node.operand, level)}`;
    case "arithmetic":
      return `${operand(node.left, level)} ${node.operator} ${operand(node.right, level + 1)}`;
    case "default":
      return `${operand(node.left, level)} ?? ${operand(node.right, level + 1)}`;
    case "compare":
      return `${operand(node.left, level + 1)} ${node.operator} ${operand(node.right, level + 1)}`;
    case "in":
      return `${operand(node.left, level + 1)} ${node.negated ? "not in" : "in"} ${operand(node.right, level + 1)}`;
    case "range": {
      const isBare = ["name", "path", "current", "root", "call", "apply"].includes(node.subject.type);
      return `${isBare ? print(node.subject) : `(${print(node.subject)})`} ${node.range}`;
    }
    case "not":
      return `not ${operand(node.operand, level)}`;
    case "logic":
      return node.operands.map((part) => operand(part, level + 1)).join(` ${node.operator} `);
    case "if":
      return `if ${print(node.condition)} then ${print(node.then)} else ${print(node.otherwise)}`;
    case "let":
      return `let ${node.name} = ${print(node.value)}; ${print(node.body)}`;
    case "define": {
      const parameters = node.parameters.map(({ name }) => name).join(", ");
      return `let ${node.name}(${parameters}) = ${print(node.value)}; ${print(node.body)}`;
    }
  }
}
