// How types flow through a JSONPath that is written in the rule.
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../base/diagnostics/limits.js";
import { isSingular, type Filter, type Query, type Selector } from "../parser/jsonpath-ast.js";
import { parseJsonPath } from "../parser/jsonpath-grammar.js";
import type { TypedCall } from "./define.js";
import { declaredField, elementOf, T, type Type } from "./types.js";
import { union } from "./union.js";

/** The queries in a filter. */
function queriesIn(filter: Filter): Query[] {
  if (filter.type === "query") return [filter];
  if (filter.type === "compare") return [filter.left, filter.right].flatMap(queriesIn);
  if (filter.type === "literal") return [];
  return ("operand" in filter ? [filter.operand] : "operands" in filter ? filter.operands : filter.args).flatMap(
    queriesIn,
  );
}

export function typeOfJsonPath(root: Type, { literals }: Type, call: TypedCall): Type {
  const text = literals?.length === 1 ? literals[0]! : undefined;
  const path =
    text === undefined ? undefined : attempt(() => parseJsonPath({ name: "(JSONPath)", text }, DEFAULT_LIMITS));
  if (!path || path instanceof KwhenError) return T.any;

  const select = (type: Type, selector: Selector): Type => {
    // As in the language, a name in brackets is never checked.
    if (selector.type === "name") {
      const isChecked = text!.includes(`.${selector.name}`) && (type.origins || declaredField(type, selector.name));
      return isChecked ? call.field(type, selector.name, 0) : T.any;
    }
    const element = elementOf(type);
    if (selector.type === "filter") for (const query of queriesIn(selector.test)) follow(query, element);
    return element;
  };
  const follow = ({ isRelative, segments }: Query, current: Type): Type =>
    segments.reduce(
      (type, { descends, selectors }) => union(selectors.map((selector) => select(descends ? T.any : type, selector))),
      isRelative ? current : root,
    );
  const found = follow(path.query, root);
  if (path.wantsLength) return T.count;
  return isSingular(path.query) ? union([found, { kind: "null" }]) : T.list(found);
}
