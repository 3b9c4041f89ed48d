// A site is one expression or template in a rule file. It is parsed and checked when somebody first asks.
import { KwhenError, throwFirstError, type Diagnostic } from "../base/diagnostics/error.js";
import { attemptWithin, limitsOf } from "../base/diagnostics/limits.js";
import { wholeSpan, type Source } from "../base/diagnostics/source.js";
import { lazy } from "../base/values/memo.js";
import type { YamlNode } from "../base/yaml/node.js";
import { checkTemplate } from "../dialects/template/check.js";
import type { TemplateTree } from "../dialects/template/syntax/tree.js";
import { compileTemplate, type Template, type TemplateOptions } from "../dialects/template/template.js";
import { check, type Checked } from "../eval/check.js";
import { environmentOf, Program, type CompileOptions } from "../eval/program.js";
import { T, toType, type KindTypes, type Type, type TypeSpec } from "../eval/types.js";
import type { Node } from "../parser/ast.js";
import { parseLeniently } from "../parser/parse.js";

export interface ExpressionEnvironment extends CompileOptions {
  /** What the tool itself makes of the checker's findings: it may add to them, or give them better hints. */
  readonly review?: (found: CheckedExpression) => readonly Diagnostic[];
}

export interface CheckedExpression extends Checked {
  /** As it was parsed. After a syntax error, it has the parts that did parse. */
  readonly written: Node;
}

export class ExpressionSite {
  readonly kind = "expression";
  readonly node: YamlNode | undefined;
  readonly source: Source;
  readonly environment: ExpressionEnvironment;
  private readonly lowered: Node | KwhenError | undefined;

  /** `lowered` is what came of reading the text in another spelling than the language's, such as a shorthand. */
  constructor(
    node: YamlNode | undefined,
    source: Source,
    environment: ExpressionEnvironment,
    lowered?: Node | KwhenError,
  ) {
    this.node = node;
    this.source = source;
    this.environment = environment;
    this.lowered = lowered;
  }

  private refused(error: KwhenError): CheckedExpression {
    // The check is made again once the source has loaded what it asked for.
    if (error.code === "not-loaded") throw error;
    const span = wholeSpan(this.source);
    error.span ??= span;
    const tree: Node = { type: "missing", span };
    return { tree, written: tree, types: new Map(), diagnostics: [error], readsSubject: false, placeholders: [tree] };
  }

  readonly checked = lazy((): CheckedExpression => {
    const { source, environment, lowered } = this;
    if (lowered instanceof KwhenError) return this.refused(lowered);
    const limits = limitsOf(environment);
    const { tree, diagnostics } = lowered ? { tree: lowered, diagnostics: [] } : parseLeniently(source, limits);
    const checked = attemptWithin(limits, () => check(tree, environmentOf(environment), environment.condition));
    if (checked instanceof KwhenError) return this.refused(checked);
    const found = { ...checked, written: tree, diagnostics: [...diagnostics, ...checked.diagnostics] };
    return { ...found, diagnostics: environment.review?.(found) ?? found.diagnostics };
  });

  get tree(): Node {
    return this.checked().written;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.checked().diagnostics;
  }

  /** What is known of its value. */
  get type(): Type {
    return this.checked().types.get(this.checked().tree) ?? T.any;
  }

  private readonly compiled = lazy((): Program => {
    throwFirstError(this.diagnostics);
    return new Program(this.tree, this.environment, this.checked());
  });

  /** Raises the site's first error. */
  get program(): Program {
    return this.compiled();
  }
}

export interface TemplateEnvironment extends TemplateOptions {
  readonly data: TypeSpec;
  readonly kinds?: KindTypes | undefined;
  /** A name that the data lacks gives nothing, and is no error. */
  readonly isLenient?: boolean;
}

export class TemplateSite {
  readonly kind = "template";
  /** Absent for a template over a whole file. */
  readonly node: YamlNode | undefined;
  readonly source: Source;
  readonly environment: TemplateEnvironment;

  constructor(node: YamlNode | undefined, source: Source, environment: TemplateEnvironment) {
    this.node = node;
    this.source = source;
    this.environment = environment;
  }

  private readonly checked = lazy(() => checkTemplate(this.source, this.environment));
  private readonly compiled = lazy(() => compileTemplate(this.source, this.environment));

  get dataType(): Type {
    return toType(this.environment.data, this.environment.kinds);
  }

  /** After a syntax error, it has the actions that did parse. */
  get tree(): TemplateTree {
    return this.checked().tree;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.checked().diagnostics;
  }

  /** Raises the site's first error. */
  get template(): Template {
    return this.compiled();
  }
}

export type Site = ExpressionSite | TemplateSite;
