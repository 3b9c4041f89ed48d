// An expression that gives text for people: a message, or the name of a subject.
import { attempt, diagnostic, KwhenError } from "../../base/diagnostics/error.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { toText } from "../../eval/functions/text.js";
import { kindOf } from "../../eval/kinds.js";
import type { CompileOptions, Program } from "../../eval/program.js";
import { describeKind, describeType } from "../../eval/types.js";
import type { Reader } from "../../rules/reader.js";
import { ExpressionSite, type CheckedExpression } from "../../rules/sites.js";

/** Undefined if the field is empty, or a template of the file's writes it. */
export function textSite(node: YamlNode, options: CompileOptions, reader: Reader): ExpressionSite | undefined {
  if (!node.spelling || reader.masks.touches(node)) return undefined;
  const review = ({ tree, types, diagnostics }: CheckedExpression): CheckedExpression["diagnostics"] => {
    const type = types.get(tree);
    // YAML takes the quotes of `"\(.a) is down"` for its own.
    const hint = `text needs quotes inside YAML's: write ${node.key}: '"\\(.metadata.name) is down"'`;
    const [first] = diagnostics;
    if (first?.code === "syntax" && !/['"]/.test(node.spelling))
      return [diagnostic("error", first.code, first.message, { span: first.span, hint })];
    if (type?.kind !== "list" && type?.kind !== "map") return diagnostics;
    const message = `\`${node.key}\` must give text, but gives ${describeType(type)}`;
    return [
      ...diagnostics,
      diagnostic("error", "type", message, { span: tree.span, hint: "use `join(', ')` or `toJson`" }),
    ];
  };
  return reader.keep(new ExpressionSite(node, node.asSource(), { ...options, condition: false, review }));
}

export function evaluateText(site: ExpressionSite, ...given: Parameters<Program["evaluate"]>): string {
  const value = site.program.evaluate(...given);
  const text = attempt(() => toText(value));
  if (!(text instanceof KwhenError)) return text;
  const message = `\`${site.node!.key}\` must give text, but gives ${describeKind(kindOf(value))}`;
  throw new KwhenError("type", message, { span: site.tree.span, hint: text.hint });
}
