// Each request of the protocol, as a question to the service.
import * as lsp from "vscode-languageserver";
import * as service from "../../authoring/service/index.js";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Span } from "../../base/diagnostics/source.js";
import * as convert from "./convert.js";
import type { Positions } from "./positions.js";
import { untilAborted, type Revision } from "./revision.js";
import type { Session } from "./session.js";

const FIX_ALL = "source.fixAll.kwhen";

export const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: ["quickfix", FIX_ALL], resolveProvider: true },
  completionProvider: { triggerCharacters: [".", "'", '"', "(", "$", "/"] },
  hoverProvider: true,
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  inlayHintProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: [...service.TOKEN_KINDS], tokenModifiers: [] }, full: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const { ContentModified, RequestFailed } = lsp.LSPErrorCodes;
const outdated = (): Error => new lsp.ResponseError(ContentModified, "the file has changed");

interface OfFile {
  readonly textDocument: lsp.TextDocumentIdentifier;
}

type Handler<Params, Result> = (revision: Revision, at: Positions, params: Params) => Result | Promise<Result>;

/** Whether two ranges share a line. A fix is offered anywhere on the line of its mistake. */
const meet = (a: lsp.Range, b: lsp.Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line;

async function fixAll(revision: Revision, at: Positions): Promise<lsp.WorkspaceEdit> {
  return convert.toEdit(convert.changedLines(at.text, await revision.fixedText()), at);
}

async function codeActions(
  revision: Revision,
  { textDocument: { uri }, range, context: { only } }: lsp.CodeActionParams,
  resolvesEdits: boolean,
): Promise<lsp.CodeAction[]> {
  const { positions: at, version } = revision.edited;
  const isWanted = (kind: string): boolean => only?.some((one) => `${kind}.`.startsWith(`${one}.`)) ?? true;
  const problems = await revision.problemsSoon();
  const here = isWanted("quickfix") ? problems.filter((problem) => meet(at.range(problem), range)) : [];
  const actions = here.flatMap((problem) => convert.toQuickFix(problem, at));
  const isClear = ({ fix }: service.Problem): boolean => fix?.isClear === true;
  const title = "Fix all that has one clear answer";
  if (only && isWanted(FIX_ALL) && problems.some(isClear))
    return [...actions, { title, kind: FIX_ALL, edit: await fixAll(revision, at) }];
  if (only || !here.some(isClear) || problems.filter(isClear).length < 2) return actions;
  // Editors ask at each move of the cursor, and to fix all takes rounds of lint.
  const how = resolvesEdits ? { data: { textDocument: { uri }, version } } : { edit: await fixAll(revision, at) };
  return [...actions, { title, kind: "quickfix", ...how }];
}

export function answerRequests(connection: lsp.Connection, session: Session, client: lsp.ClientCapabilities): void {
  const takesSnippets = client.textDocument?.completion?.completionItem?.snippetSupport === true;
  const resolvesEdits = client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit") === true;

  const answering =
    <Params extends OfFile, Result>(handler: Handler<Params, Result>) =>
    async (params: Params): Promise<NonNullable<Result> | null> => {
      const revision = await session.revisionOf(params.textDocument.uri);
      try {
        return (revision && (await handler(revision, revision.edited.positions, params))) ?? null;
      } catch (error) {
        if (revision?.signal.aborted) throw outdated();
        if (!(error instanceof KwhenError)) throw error;
        throw new lsp.ResponseError(RequestFailed, [error.message, error.hint ?? []].flat().join(": "));
      }
    };

  const toLocation = (span: Span): lsp.Location => {
    const at = session.positionsOf(span.source);
    return { uri: at.uri, range: at.range(span) };
  };

  // A revision outlives a change to a file that only uses its names.
  const withAllFiles = ({ edited, workspace }: Revision): service.OpenFile =>
    service.openFile(edited.source, { ...workspace, files: session.files });

  connection.onCodeAction(
    answering((revision, _, params) => untilAborted(codeActions(revision, params, resolvesEdits), revision.signal)),
  );
  connection.onCodeActionResolve(async (action) => {
    const resolve = answering((revision, at, { version }: OfFile & { version: number }) => {
      if (version !== revision.edited.version) throw outdated();
      return fixAll(revision, at);
    });
    return action.data ? { ...action, edit: (await resolve(action.data)) ?? {} } : action;
  });
  connection.onCompletion(
    answering(async (revision, at, { position }) => {
      const { answer, isPartial } = await revision.answerSoon("completions", at.offset(position));
      const isIncomplete = isPartial || answer.length >= service.MOST_COMPLETIONS;
      return answer.length > 0 ? { isIncomplete, items: convert.toCompletions(answer, at, takesSnippets) } : null;
    }),
  );
  connection.onHover(
    answering(async (revision, at, { position }) => {
      const { answer } = await revision.answerSoon("hover", at.offset(position));
      return answer && convert.toHover(answer, at);
    }),
  );
  connection.onSignatureHelp(
    answering(({ edited, workspace }, at, { position }) => {
      const help = service.signatureAt(edited.source, at.offset(position), workspace);
      return help && convert.toSignatureHelp(help);
    }),
  );
  connection.languages.inlayHint.on(
    answering(async ({ verdicts, signal }, at, { range }) => {
      const hints = (await untilAborted(verdicts(), signal)).map((hint) => convert.toInlayHint(hint, at));
      return hints.filter(({ position }) => meet({ start: position, end: position }, range));
    }),
  );
  connection.onDefinition(
    answering((revision, at, { position }) =>
      service.definitionsAt(withAllFiles(revision), at.offset(position)).map(toLocation),
    ),
  );
  connection.onReferences(
    answering((revision, at, { position, context }) => {
      const all = service.referencesAt(withAllFiles(revision), at.offset(position));
      return all.filter(({ isDefinition }) => context.includeDeclaration || !isDefinition).map(toLocation);
    }),
  );
  connection.onPrepareRename(
    answering(({ file }, at, { position }) => {
      const found = service.renameableAt(file(), at.offset(position));
      return found && { range: at.range(found), placeholder: found.name };
    }),
  );
  const rename = answering((revision, at, { position, newName }: lsp.RenameParams) => {
    const changes: Record<string, lsp.TextEdit[]> = {};
    for (const { span, text } of service.renameAt(withAllFiles(revision), at.offset(position), newName)) {
      const { uri, range } = toLocation(span);
      (changes[uri] ??= []).push({ range, newText: text });
    }
    return { changes };
  });
  // An edit for a file as it was would damage it, and not every editor tells of changes on disk.
  connection.onRenameRequest((params) => session.readAgain().then(() => rename(params)));
  connection.onDocumentSymbol(
    answering(({ file }, at) => service.outlineOf(file()).map((entry) => convert.toSymbol(entry, at))),
  );
  connection.languages.semanticTokens.on(
    answering(({ file }, at) => {
      const tokens = service.colorsOf(file());
      return tokens.length > 0 ? convert.toSemanticTokens(tokens, at) : null;
    }),
  );
}
