// What the user can do to the rules and the data as a whole. Whatever replaces rules offers a way back.
import { batch } from "@preact/signals";
import { counted } from "../../src/base/diagnostics/wording.js";
import type { DataFile, TextFile } from "../protocol.js";
import { chosenData, engine, openData, opening, type DataChoice } from "./data.js";
import { LARGEST_RULES, MOST_FILES, newDraft, ruleFile, type Draft } from "./draft.js";
import { CLUSTER_HEALTH, dataOf, exampleWithId, FIRST_EXAMPLE, rulesOf, type Example } from "./examples.js";
import { holdsRules, rulesIn } from "./link.js";
import { notice, refuse } from "./notice.js";
import { activeName, draft, editDraft, emptyDraft, forgetDraft, setDraft } from "./rules.js";
import { followChanges } from "./run.js";
import { latestDraft } from "./storage.js";
import { pane } from "./view.js";

function show(rules: Draft, choice: DataChoice | undefined): void {
  batch(() => {
    setDraft({ ...rules, example: choice?.example });
    if (choice?.files !== chosenData()?.files) void openData(choice);
    // A run of the old rules is of no use any more.
    else if (engine.isBusy.peek() && !opening.peek()) engine.stop();
  });
}

/** Rules that name no example run on the data that is open. */
async function dataFor({ example: id }: Draft): Promise<DataChoice | undefined> {
  const example = exampleWithId(id);
  return example ? dataOf(example) : chosenData();
}

function replaceRules(rules: Draft, choice: DataChoice | undefined, text: string): void {
  const before = [draft.peek(), chosenData()] as const;
  show(rules, choice);
  const kept = before[0].editedAt ? " Your edits are kept under “My rules”." : "";
  notice.value = { text: text + kept, undo: () => show(...before) };
}

export async function openExample(example: Example): Promise<void> {
  const [rules, choice] = await Promise.all([rulesOf(example), dataOf(example)]);
  replaceRules(newDraft(example.title, rules), choice, `Opened “${example.title}” with its data.`);
}

export async function checkClusterHealth(): Promise<void> {
  const rules = newDraft(CLUSTER_HEALTH.title, await rulesOf(CLUSTER_HEALTH));
  replaceRules(rules, chosenData(), "Opened the rules of cluster health.");
  pane.value = "results";
}

/** The user's own data stays open. */
export async function openEarlier(earlier: Draft): Promise<void> {
  const own = chosenData()?.example ? undefined : chosenData();
  replaceRules(earlier, own ?? (await dataFor(earlier)), `Opened “${earlier.title}”.`);
}

export function deleteEarlier(earlier: Draft): void {
  forgetDraft(earlier);
  notice.value = { text: `Deleted “${earlier.title}”.`, undo: () => void openEarlier(earlier) };
}

export const startEmpty = (): void => replaceRules(emptyDraft(), chosenData(), "Started new rules.");

export async function openRuleFiles(chosen: readonly File[]): Promise<void> {
  if (chosen.length > MOST_FILES || chosen.reduce((sum, { size }) => sum + size, 0) > LARGEST_RULES) {
    return refuse(`Rules may be ${MOST_FILES} files and 2 MiB in all. A bundle is opened with “Open data”.`);
  }
  const files = await Promise.all(chosen.map(async (file) => ruleFile(file.name, await file.text())));
  const binary = files.find(({ text }) => text.includes("\0"));
  if (binary) return refuse(`${binary.name} is not text. A bundle is opened with “Open data”.`);
  const title = files[0]!.name;
  replaceRules(newDraft(title, { files, namespace: "" }), chosenData(), `Opened ${counted(files.length, "file")}.`);
}

export function addFile(): void {
  const { files } = draft.peek();
  if (files.length >= MOST_FILES) return refuse(`Rules may be ${MOST_FILES} files at most.`);
  let number = files.length + 1;
  while (files.some(({ name }) => name === `rules-${number}.yaml`)) number++;
  editDraft({ files: [...files, { name: `rules-${number}.yaml`, text: "" }] });
  activeName.value = `rules-${number}.yaml`;
}

export function removeFile(file: TextFile): void {
  const without = (): TextFile[] => draft.peek().files.filter(({ name }) => name !== file.name);
  editDraft({ files: without() });
  notice.value = { text: `Removed ${file.name}.`, undo: () => editDraft({ files: [...without(), file] }) };
}

export async function openOwnData(choice: DataChoice | undefined): Promise<boolean> {
  const isOpen = await openData(choice);
  if (isOpen) {
    // After a reload, an example's data must not stand in for the user's.
    setDraft({ ...draft.peek(), example: undefined });
    notice.value = undefined;
  }
  return isOpen;
}

export async function openDataFiles(files: readonly DataFile[]): Promise<void> {
  const tops = [...new Set(files.map(({ name }) => name.split("/")[0]!))];
  if (tops.length === 0) return refuse("There is no file in that.");
  await openOwnData({ name: tops.length === 1 ? tops[0]! : counted(files.length, "file"), files });
}

async function openLink(): Promise<void> {
  const fragment = location.hash;
  if (!holdsRules(fragment)) return;
  // A reload must not open it again over what has been edited since.
  history.replaceState(null, "", location.pathname + location.search);
  const shared = await rulesIn(fragment);
  if (!shared) return refuse("That link is cut off, too large or not from this playground. Nothing was changed.");
  const rules = newDraft("Shared rules", shared);
  replaceRules(rules, await dataFor(rules), "Opened the rules of a link.");
}

export async function start(): Promise<void> {
  const first =
    latestDraft() ?? newDraft(FIRST_EXAMPLE.title, { ...(await rulesOf(FIRST_EXAMPLE)), example: FIRST_EXAMPLE.id });
  show(first, await dataFor(first));
  followChanges();
  addEventListener("hashchange", () => void openLink());
  await openLink();
}
