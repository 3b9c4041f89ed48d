// Starts the server that is packed beside this file, with VS Code's own Node.
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

let client;

export function activate(context) {
  const server = { module: context.asAbsolutePath("server/kwhen.js"), args: ["lsp"], transport: TransportKind.stdio };
  const documentSelector = ["yaml", "helm"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("kwhen", "kwhen", server, { documentSelector });
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
