// An editor's side of the protocol, for tests and benchmarks.
import { EventEmitter, once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";
import { createMessageConnection } from "vscode-languageserver/node";

export class Editor extends EventEmitter {
  /** By URI. */
  documents = new Map();
  /** All that the server has sent unasked, as `{method, params}`. */
  heard = [];
  /** What it gives when it is asked for them. */
  settings;

  constructor(fromServer, toServer, folder) {
    super();
    this.folder = folder;
    this.connection = createMessageConnection(fromServer, toServer);
    const hear = (method, params) => {
      this.heard.push({ method, params });
      this.emit(method, params);
      return method === "workspace/configuration" ? [this.settings] : null;
    };
    this.connection.onNotification(hear);
    this.connection.onRequest(hear);
    this.connection.listen();
  }

  async start({ capabilities = {}, settings } = {}) {
    this.settings = settings;
    const params = { processId: null, rootUri: this.uri(""), capabilities, initializationOptions: { kwhen: settings } };
    this.server = await this.connection.sendRequest("initialize", params);
    await this.tell("initialized", {});
    return this;
  }

  uri = (name) => (name.startsWith("untitled:") ? name : pathToFileURL(path.resolve(this.folder, name)).href);
  text = (name) => this.documents.get(this.uri(name)).getText();
  tell = (method, params) => this.connection.sendNotification(method, params);
  heardOf = (method) => this.heard.flatMap((one) => (one.method === method ? [one.params] : []));

  /** Where `‸` is in a part of a file's text, or else where that part starts. */
  position(name, part) {
    const start = this.text(name).indexOf(part.replace("‸", ""));
    if (start < 0) throw new Error(`${name} has no ${part}`);
    return this.documents.get(this.uri(name)).positionAt(start + Math.max(0, part.indexOf("‸")));
  }

  textIn = (name, range) => this.documents.get(this.uri(name)).getText(range);

  open(name, text) {
    const uri = this.uri(name);
    this.documents.set(uri, TextDocument.create(uri, "yaml", 1, text));
    return this.tell("textDocument/didOpen", { textDocument: { uri, languageId: "yaml", version: 1, text } });
  }

  close(name) {
    this.documents.delete(this.uri(name));
    return this.tell("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Edits in the order of the file, which are sent as changes from the last to the first. */
  apply(name, edits) {
    const document = this.documents.get(this.uri(name));
    const contentChanges = edits.map(({ range, newText }) => ({ range, text: newText })).toReversed();
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.tell("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  replace(name, old, newText) {
    return this.apply(name, [
      { range: { start: this.position(name, old), end: this.position(name, `${old}‸`) }, newText },
    ]);
  }

  ask(method, name, params = {}) {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uri(name) }, ...params });
  }

  askAt = (method, name, part, params) => this.ask(method, name, { position: this.position(name, part), ...params });

  askOfAll(method, name, params) {
    return this.ask(method, name, {
      range: { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } },
      ...params,
    });
  }

  verdicts = async (name) => (await this.askOfAll("inlayHint", name)).map(({ label }) => label);

  /** The latest for the file's present text, once they pass a test. */
  async diagnostics(name, isWanted = () => true) {
    const { uri, version } = this.documents.get(this.uri(name));
    for (;;) {
      const latest = this.heardOf("textDocument/publishDiagnostics").findLast((one) => one.uri === uri);
      if (latest?.version === version && isWanted(latest.diagnostics)) return latest.diagnostics;
      await once(this, "textDocument/publishDiagnostics");
    }
  }
}
