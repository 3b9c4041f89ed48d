// Each place in a file that defines or uses a name which its authors chose.
import { fileSpan, findWord, wholeSpan, type Span } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { isData, walkTemplate } from "../../dialects/template/syntax/tree.js";
import { environmentOf } from "../../eval/program.js";
import { declaredField } from "../../eval/types.js";
import { children, type Node } from "../../parser/ast.js";
import type { ExpressionSite, Site, TemplateSite } from "../../rules/sites.js";
import { variableOf } from "../../tools/clusterapi/patch/variable-path.js";
import { allSites } from "./all-sites.js";
import { ancestorsOf, checksIn, nodesIn, type OpenFile } from "./open-file.js";

export interface Occurrence {
  /** The same for all that mean one thing, in any file. */
  readonly symbol: string;
  readonly name: string;
  /** In the piece of the file that has it, so that an edit can be quoted as that needs. */
  readonly span: Span;
  readonly isDefinition: boolean;
  /** It is written as a name in a rule, and not as text. */
  readonly isCode: boolean;
}

type Use = "definition" | "code" | "text";

/** `list` is the key of the list that defines it, or `let`. */
const symbolOf = (list: string, owner: string, name: string): string => `${list} ${owner} ${name}`;

/** Whether it is defined by `let`, and so cannot be used in another file. */
export const isLocal = ({ symbol }: Occurrence): boolean => symbol.startsWith("let ");

export const isClassVariable = ({ symbol }: Occurrence): boolean => symbol.startsWith("variables ");

/** The lists whose items each define a name. */
const LIBRARY_LISTS = ["functions", "analyzers"];
const OWNED_LISTS = ["params", "settings", "variables"];

/** What is in one of the owned lists goes by the name of its owner: a function, an analyzer or a class. */
function symbolIn(list: YamlNode, name: string): string {
  const owner = list.key === "variables" ? ancestorsOf(list).at(-1)!.get("metadata") : list.parent!;
  const key = String(list.key);
  return symbolOf(key, OWNED_LISTS.includes(key) ? owner.get("name").spelling : "", name);
}

class Finder {
  readonly found = new Map<string, Occurrence>();
  private readonly file: OpenFile;

  constructor(file: OpenFile) {
    this.file = file;
  }

  /** A templated file has its documents once for each branch. */
  private add(symbol: string, name: string, within: Span, use: Use): Span | undefined {
    const span = findWord(within, name);
    const [isDefinition, isCode] = [use === "definition", use === "code"];
    if (span) this.found.set(`${fileSpan(span).start} ${span.start}`, { symbol, name, span, isDefinition, isCode });
    return span;
  }

  private addValue(symbol: string, name: string, node: YamlNode, use: Use = "text"): void {
    if (typeof node.value === "string") this.add(symbol, name, wholeSpan(node.asSource()), use);
  }

  /** Of a name that a site is given. */
  private addGiven({ node }: Pick<Site, "node">, name: string, span: Span, use: Use): void {
    const owners = [...ancestorsOf(node), this.file.checkAround(node)?.analyzer.definition?.node ?? []].flat();
    const list = owners
      .flatMap((owner) => OWNED_LISTS.map((key) => owner.get(key)))
      .find((one) => one.items().some((item) => item.get("name").value === name));
    if (list) this.add(symbolIn(list, name), name, span, use);
  }

  private addDefinitions(list: YamlNode): void {
    for (const item of list.items()) {
      const name = item.get("name");
      this.addValue(symbolIn(list, name.spelling), name.spelling, name, "definition");
      if (list.key !== "variables") for (const key of OWNED_LISTS) this.addDefinitions(item.get(key));
    }
  }

  addExpression(site: ExpressionSite): void {
    const { variables, ownFunctions } = environmentOf(site.environment);
    // A function is in scope under its name and a parenthesis, as a value may have the same name.
    const visit = (node: Node, scope: ReadonlyMap<string, string>): void => {
      const { span } = node;
      let start = span.start + "let".length;
      const define = (name: string, key = name): [string, string] => {
        const written = findWord({ ...span, start }, name) ?? span;
        const symbol = symbolOf("let", fileSpan(span).source.name, `${fileSpan(span).start} ${written.start}`);
        start = this.add(symbol, name, written, "definition")?.end ?? start;
        return [key, symbol];
      };
      if (node.type === "let" || node.type === "define") {
        const named = define(node.name, node.type === "let" ? node.name : `${node.name}(`);
        const parameters = node.type === "define" ? node.parameters.map(({ name }) => define(name)) : [];
        visit(node.value, new Map([...scope, ...parameters]));
        return visit(node.body, new Map([...scope, named]));
      }
      if (node.type === "name" && scope.has(node.name)) this.add(scope.get(node.name)!, node.name, span, "code");
      else if (node.type === "name" && variables.has(node.name)) this.addGiven(site, node.name, span, "code");
      if (node.type === "call" && (scope.has(`${node.name}(`) || ownFunctions.has(node.name)))
        this.add(scope.get(`${node.name}(`) ?? symbolOf("functions", "", node.name), node.name, node.nameSpan, "code");
      for (const child of children(node)) visit(child, scope);
    };
    visit(site.tree, new Map());
  }

  addTemplate(site: TemplateSite): void {
    const addKey = (name: unknown, span: Span, use: Use): void => {
      if (typeof name === "string" && declaredField(site.dataType, name)) this.addGiven(site, name, span, use);
    };
    walkTemplate(site.tree, (node, surroundings) => {
      if (node.kind === "field" && isData(node.base, surroundings))
        addKey(node.names[0]!.name, node.names[0]!.span, "code");
      // As in `index . "name"` and `hasKey $ "name"`.
      const [map, key] = node.kind === "command" ? node.args : [];
      if (map && isData(map, surroundings) && key?.kind === "literal") addKey(key.value, key.span, "text");
    });
  }

  /** A Cluster gives values to the variables of the class that it names. */
  private addTopology(topology: YamlNode): void {
    const owner = topology.get("classRef", "name").spelling || topology.get("class").spelling;
    const lists = [...nodesIn(topology)].filter(
      ({ key, parent }) =>
        (key === "variables" && parent === topology) || (key === "overrides" && parent!.key === "variables"),
    );
    for (const name of lists.flatMap((list) => list.items().map((item) => item.get("name"))))
      this.addValue(symbolOf("variables", owner, name.spelling), name.spelling, name);
  }

  addDocuments(): void {
    for (const document of this.file.rules.documents) {
      const { node, kind } = document;
      const lists = kind.isShared ? LIBRARY_LISTS : kind.isJudgedWhole ? ["variables"] : [];
      for (const key of lists) this.addDefinitions(node.get("spec", key));
      for (const { analyzer, node: settings } of checksIn(document)) {
        const declared = analyzer.definition?.node.get("settings");
        if (!declared) continue;
        this.add(symbolOf("analyzers", "", analyzer.kind), analyzer.kind, settings.keySpan, "text");
        for (const { key, keySpan } of settings.fields())
          if (Object.hasOwn(analyzer.fields!, key))
            this.add(symbolIn(declared, String(key)), String(key), keySpan, "text");
      }
      if (kind.kind === "CustomResourceDefinition") continue;
      for (const inner of nodesIn(node)) {
        const { key, parent, spelling } = inner;
        if (key === "topology") this.addTopology(inner);
        else if (key === "analyzer" && parent!.parent?.key === "expect")
          this.addValue(symbolOf("analyzers", "", spelling), spelling, inner);
        else if (key === "variable" ? parent!.key === "valueFrom" : key === "with_items" && /^\w+-/.test(spelling))
          this.addGiven({ node: inner }, variableOf(spelling), wholeSpan(inner.asSource()), "text");
      }
    }
  }
}

/** In the order of the file. */
export function occurrencesIn(file: OpenFile): Occurrence[] {
  const finder = new Finder(file);
  finder.addDocuments();
  for (const { site } of allSites(file)) {
    if (site.kind === "template") finder.addTemplate(site);
    else finder.addExpression(site);
  }
  return [...finder.found.values()].sort((a, b) => fileSpan(a.span).start - fileSpan(b.span).start);
}
