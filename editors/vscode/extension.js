// Starts the server that is packed beside this file, with VS Code's own Node.
import { CompletionItemKind, languages, SnippetString } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import STARTS from "./snippets.json";

const SOURCE = {
  "kwhen-from": { description: "Show verdicts on a bundle", body: ["# kwhen-from: ${1:bundle.tar.gz}"] },
};

let client;

/** After a key that starts a new line, offer what goes there. After a call, show its parameters. */
async function provideCompletionItem(document, position, context, token, next) {
  const list = await next(document, position, context, token);
  for (const item of list?.items ?? []) {
    const snippet = item.insertText?.value;
    const action = snippet?.includes("\n") ? "triggerSuggest" : "triggerParameterHints";
    if (snippet) item.command = { title: "", command: `editor.action.${action}` };
  }
  return list;
}

/** Snippets that the manifest declares would be offered on every line of all YAML. */
function provideCompletionItems(document, position) {
  const isEmpty = /^\w*$/.test(document.getText().replaceAll(/#.*/g, "").trim());
  const isAtTop = position.line === 0 && /^[\w-]*$/.test(document.lineAt(0).text);
  return Object.entries({ ...(isEmpty && STARTS), ...(isAtTop && SOURCE) }).map(([label, { description, body }]) => ({
    label: { label, description },
    kind: CompletionItemKind.Snippet,
    insertText: new SnippetString(body.join("\n")),
  }));
}

export function activate(context) {
  const server = { module: context.asAbsolutePath("server/kwhen.js"), args: ["lsp"], transport: TransportKind.stdio };
  const documentSelector = ["yaml", "helm"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  context.subscriptions.push(languages.registerCompletionItemProvider("yaml", { provideCompletionItems }));
  client = new LanguageClient("kwhen", "kwhen", server, { documentSelector, middleware: { provideCompletionItem } });
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
