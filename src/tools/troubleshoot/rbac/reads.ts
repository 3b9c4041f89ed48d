// What an analyzer may read on any cluster: what it declares, and what its expressions call in every branch.
import type { Span } from "../../../base/diagnostics/source.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import { check as checkTree } from "../../../eval/check.js";
import { matchArguments } from "../../../eval/define.js";
import { environmentOf } from "../../../eval/program.js";
import { T, type KindTypes, type Type } from "../../../eval/types.js";
import { union } from "../../../eval/union.js";
import { children, type Node } from "../../../parser/ast.js";
import type { ExpressionSite } from "../../../rules/sites.js";
import type { Check } from "../check.js";
import type { KindRead } from "../declaration.js";

export type Read = { readonly span?: Span } & (
  | ({ readonly type: "objects"; readonly isNamespaceComputed?: boolean } & KindRead)
  | { readonly type: "files"; readonly glob: string }
  /** An expression is checked against this kind's schema. */
  | { readonly type: "schema"; readonly kind: string }
  /** Only a run can tell what this function reads. */
  | { readonly type: "computed"; readonly name: string; readonly what: "kind" | "path" }
);

/** A type that has the value's texts, which the checker then follows as it does those that a rule spells out. */
function typeOfValue(value: unknown): Type {
  if (typeof value === "string") return { kind: "text", literals: [value] };
  if (Array.isArray(value)) return T.list(union(value.map(typeOfValue)));
  return isMap(value) ? T.map(typesOfValues(value)) : T.any;
}

const typesOfValues = (values: DataMap): Record<string, Type> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, typeOfValue(value)]));

function notingSchemas(kinds: KindTypes, note: (kind: string) => void): KindTypes {
  return {
    typeOf: (kind, namespace) => (note(kind), kinds.typeOf(kind, namespace)),
    ofKind: (wanted) => (note(`${wanted.kind}.${wanted.group}`), kinds.ofKind(wanted)),
    nearKind: (kind) => kinds.nearKind(kind),
  };
}

function readsOfSite(site: ExpressionSite, variables: DataMap, settings: DataMap): Read[] {
  const declared = site.environment.variables ?? {};
  // An analyzer's own names hide the caller's.
  const visible = Object.fromEntries(Object.entries(variables).filter(([name]) => declared[name] === "any"));
  const known = typesOfValues({ ...visible, ...settings });
  const schemas: Read[] = [];
  const kinds = notingSchemas(site.environment.kinds!, (kind) =>
    schemas.push({ type: "schema", kind, span: site.tree.span }),
  );
  const environment = environmentOf({ ...site.environment, kinds, variables: { ...declared, ...known } });
  const { tree, types } = checkTree(site.tree, environment, site.environment.condition);
  const textsOf = (node: Node | undefined): readonly string[] | undefined => node && types.get(node)?.literals;

  function readsOfCall(node: Node): Read[] {
    const called = node.type === "call" && environment.functions.get(node.name);
    if (!called || !called.reads) return [];
    const { span } = node;
    const [first, second] = matchArguments(called, node.args) ?? [];
    const texts = called.reads === "owners" ? undefined : textsOf(first);
    if (!texts)
      return [{ type: "computed", name: called.name, what: called.reads === "files" ? "path" : "kind", span }];
    if (called.reads === "files") return texts.map((glob) => ({ type: "files", glob, span }));
    const namespaces = textsOf(second);
    const isNamespaceComputed = second && !namespaces;
    return texts.flatMap((kind) =>
      (namespaces ?? [undefined]).map((namespace) => ({ type: "objects", kind, namespace, isNamespaceComputed, span })),
    );
  }

  // Each call of a function that the rule defines has its own copy of the body.
  const readsIn = (node: Node): Read[] =>
    node.type === "define" ? readsIn(node.body) : [...readsOfCall(node), ...children(node).flatMap(readsIn)];
  return [...readsIn(tree), ...schemas];
}

export function expressionsOf({ analyzer, sites, outcomes }: Check): ExpressionSite[] {
  const ofOutcomes = outcomes.flatMap(({ condition, messageExpression }) => [
    condition?.form === "expression" ? condition.site : undefined,
    messageExpression,
  ]);
  const all = new Set([...sites, ...(analyzer.definition?.sites ?? []), ...ofOutcomes]);
  return [...all].filter((site) => site?.kind === "expression").filter(({ environment }) => !environment.isShorthand);
}

export function readsOf(check: Check, variables: DataMap): Read[] {
  const { analyzer, settings, reads, node } = check;
  const span = node.keySpan;
  // Only a library's analyzer has its settings as names.
  const names = analyzer.definition ? Object.keys(analyzer.fields ?? {}) : [];
  const named = Object.fromEntries(names.map((name) => [name, settings[name]]));
  const kinds = [analyzer.kinds?.(settings) ?? [], analyzer.product ?? []].flat();
  return [
    ...kinds.map(({ kind, namespace }): Read => ({ type: "objects", kind, namespace, span })),
    ...reads.map((glob): Read => ({ type: "files", glob, span })),
    ...expressionsOf(check).flatMap((site) => readsOfSite(site, variables, named)),
  ];
}
