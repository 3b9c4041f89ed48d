import { expect, test } from "vitest";
import { ALL_RUNNING, checking, editorWithCommand, podList } from "../cli/lsp/support.js";
import { EXECUTABLE } from "./support.js";

test("the language server shows a verdict, from its worker", async () => {
  const editor = await editorWithCommand({ "pods.json": podList(["Running"]) }, { command: [EXECUTABLE] });
  await editor.open("a.yaml", checking(ALL_RUNNING));
  expect([await editor.verdicts("a.yaml"), editor.stderr]).toEqual([["✓ pass", "✓ chosen"], ""]);
});
