import { spawn } from "node:child_process";
import { PassThrough } from "node:stream";
import { onTestFinished } from "vitest";
import { createConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { serve } from "../../../src/cli/lsp/server.js";
import { CLI, ENVIRONMENT, folderWith } from "../../support/cli.js";
import { Editor } from "./editor.js";

/** The server runs in this process, where it cannot start a worker. */
export function editorOn(files = {}, options = {}) {
  const [toServer, fromServer] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(fromServer)), "0", DEFAULT_LIMITS);
  return new Editor(fromServer, toServer, folderWith(files)).start(options);
}

/** `editor.child` is the built command. */
export async function editorWithCommand(files = {}, { command = [process.execPath, CLI], more = [], ...options } = {}) {
  const [program, ...args] = command;
  const child = spawn(program, [...args, "lsp", "--stdio", ...more], { env: ENVIRONMENT });
  onTestFinished(() => void child.kill("SIGKILL"));
  const editor = Object.assign(new Editor(child.stdout, child.stdin, folderWith(files)), { child, stderr: "" });
  child.stderr.on("data", (text) => (editor.stderr += text));
  return editor.start(options);
}

export const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);
export const none = (diagnostics) => diagnostics.length === 0;
export const some = (diagnostics) => diagnostics.length > 0;

export const podList = (phases) => ({
  apiVersion: "v1",
  kind: "PodList",
  items: phases.map((phase, index) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `web-${index}`, namespace: "shop" },
    status: { phase },
  })),
});

export const checking = (
  condition,
  from = "pods.json",
) => `${from && `# kwhen-from: ${from}\n`}apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - expression:
        value: resources('Pod')
        outcomes:
          - pass:
              when: ${condition}
              message: fine
          - fail:
              message: not fine
`;

export const ALL_RUNNING = "all(.status.phase == 'Running')";
