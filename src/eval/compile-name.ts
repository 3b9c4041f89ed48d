// A bare name is that of a `let`, of a variable, or else of a field of `.`.
import { guarded, KwhenError } from "../base/diagnostics/error.js";
import type { Span } from "../base/diagnostics/source.js";
import { isMap } from "../base/values/data.js";
import { plain } from "../base/values/literal.js";
import { isNumeric } from "../base/values/number.js";
import { isMark } from "../base/values/removed.js";
import { Version } from "../base/values/version.js";
import { keyOf, type NodeOf } from "../parser/ast.js";
import { depthOf, type Binding, type Code, type NodeCompiler, type Scope } from "./code.js";
import { unknownNameHint } from "./environment.js";
import type { Run } from "./frame.js";
import { readDuration, readTime, toVersion } from "./kinds.js";
import type { Type } from "./types.js";

/** Text that a host passes for a variable of one of these kinds is read as one. */
const READ_VARIABLE: Partial<Record<Type["kind"], (text: string) => unknown>> = {
  version: Version.installed,
  duration: readDuration,
  time: readTime,
};

export function findBinding(key: string, { binding }: Scope): Binding | undefined {
  while (binding && keyOf(binding) !== key) binding = binding.outer.binding;
  return binding;
}

function readVariable(name: string, { kind, optional }: Type, span: Span): Run {
  const read = READ_VARIABLE[kind];
  return (_, { variables }) => {
    const value = variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined && !optional) {
      const hint = "pass it among the variables";
      throw new KwhenError("unknown-name", `no value was given for \`${name}\``, { span, hint });
    }
    // As a number, 1.9 would be above 1.22.
    if (kind === "version" && isNumeric(value)) guarded(span, toVersion)(value);
    return (read && typeof value === "string" && !isMark(value) && read(value)) || (value ?? null);
  };
}

export function compileName(compiler: NodeCompiler, node: NodeOf<"name">, scope: Scope): Code {
  const { name, span } = node;
  const binding = findBinding(keyOf(node), scope);
  if (binding) {
    return binding.code.constant ? binding.code : { ...binding.code, run: compiler.closures.slot(binding.slot) };
  }
  const { environment } = compiler;
  const declared = environment.variables.get(keyOf(node));
  if (declared) return { run: readVariable(name, declared, span) };
  return {
    spelledDepth: depthOf(scope) - 1,
    run(operand) {
      const current = plain(operand);
      if (isMap(current) && Object.hasOwn(current, name)) return current[name] ?? null;
      const known = [...environment.variables.keys(), ...(isMap(current) ? Object.keys(current) : [])];
      for (let other = scope.binding; other; other = other.outer.binding) known.push(other.name);
      const hint = unknownNameHint(name, known, environment);
      throw new KwhenError("unknown-name", `there is nothing called \`${name}\` here`, { span, hint });
    },
  };
}
