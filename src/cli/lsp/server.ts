// How the server starts, and hears of changes to files and settings.
import * as lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Limits } from "../../base/diagnostics/limits.js";
import { dig } from "../../base/values/data.js";
import { pathOf } from "./positions.js";
import { answerRequests, CAPABILITIES } from "./requests.js";
import { Session } from "./session.js";

const pathsOf = (places: readonly { readonly uri: string }[]): string[] =>
  places.flatMap(({ uri }) => pathOf(uri) ?? []);

const { Create, Change, Delete } = lsp.WatchKind;
/** A folder that is moved or removed is one event, without any for its files. */
const WATCHERS = [
  { globPattern: "**/*.{yaml,yml,json,tpl,tmpl}", kind: Change },
  { globPattern: "**/*", kind: Create | Delete },
];

function followSettings(connection: lsp.Connection, session: Session, params: lsp.InitializeParams): void {
  const { configuration, didChangeConfiguration } = params.capabilities.workspace ?? {};
  const atStart = dig(params.initializationOptions, "kwhen");
  const read = (pushed?: unknown): void =>
    session.prepare(async () => {
      const asked = configuration ? await connection.workspace.getConfiguration("kwhen").catch(() => null) : null;
      session.configure(asked ?? pushed ?? atStart);
    });
  read();
  connection.onDidChangeConfiguration(({ settings }) => read(dig(settings, "kwhen")));
  if (didChangeConfiguration?.dynamicRegistration)
    connection.client.register(lsp.DidChangeConfigurationNotification.type, { section: "kwhen" }).catch(() => {});
}

function followFiles(
  connection: lsp.Connection,
  session: Session,
  documents: lsp.TextDocuments<TextDocument>,
  { capabilities, workspaceFolders, rootUri }: lsp.InitializeParams,
): void {
  session.setRoots(pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])));
  if (capabilities.workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      session.setRoots([...session.roots.filter((root) => !pathsOf(removed).includes(root)), ...pathsOf(added)]);
    });
  }
  connection.onDidChangeWatchedFiles(({ changes }) => session.readAgain(pathsOf(changes)));
  documents.onDidChangeContent(({ document }) => session.change(document));
  documents.onDidClose(({ document }) => {
    void session.readAgain(pathsOf([document]));
    session.close(document.uri);
  });
  // Of an editor that watches no files, these are the signs that some may have changed.
  const lookOnSave = (): void => {
    for (const on of [documents.onDidOpen, documents.onDidSave]) on(() => session.readAgain());
  };
  if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) lookOnSave();
  else connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers: WATCHERS }).catch(lookOnSave);
}

export function serve(connection: lsp.Connection, version: string, limits: Limits): void {
  const session = new Session(connection, limits);
  const documents = new lsp.TextDocuments(TextDocument);
  connection.onInitialize((params) => {
    const { inlayHint, semanticTokens } = params.capabilities.workspace ?? {};
    session.onRefresh = () => {
      if (inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(() => {});
      if (semanticTokens?.refreshSupport) connection.languages.semanticTokens.refresh().catch(() => {});
    };
    answerRequests(connection, session, params.capabilities);
    connection.onInitialized(() => {
      followSettings(connection, session, params);
      followFiles(connection, session, documents, params);
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: "kwhen", version } };
  });
  documents.listen(connection);
  connection.listen();
}
