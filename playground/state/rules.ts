// The rules in the editor, and those that were there before.
import { batch, computed, signal } from "@preact/signals";
import type { TextFile } from "../protocol.js";
import { newDraft, type Draft } from "./draft.js";
import { onStoredElsewhere, removeDraft, storedDrafts, storeDraft } from "./storage.js";

export const emptyDraft = (): Draft =>
  newDraft("New rules", { files: [{ name: "rules.yaml", text: "" }], namespace: "" });

export const draft = signal(emptyDraft());
export const isStored = signal(true);
export const activeName = signal("");
export const activeFile = computed(() => {
  const { files } = draft.value;
  return files.find(({ name }) => name === activeName.value) ?? files[0]!;
});

/** With those that storage refused, which then last as long as the page does. */
const edited = signal(storedDrafts().filter(({ editedAt }) => editedAt));
export const earlierDrafts = computed(() =>
  edited.value.filter(({ id }) => id !== draft.value.id).sort((a, b) => b.editedAt! - a.editedAt!),
);

const othersThan = ({ id }: Draft): Draft[] => edited.peek().filter((other) => other.id !== id);

function keep(kept: Draft): void {
  if (kept.editedAt) edited.value = [kept, ...othersThan(kept)];
}

export function setDraft(next: Draft): void {
  const previous = draft.peek();
  batch(() => {
    if (previous.id !== next.id) {
      // Rules that were not edited can be had again from where they came.
      if (!previous.editedAt) removeDraft(previous);
      activeName.value = "";
    }
    draft.value = next;
    keep(next);
    isStored.value = storeDraft(next);
  });
}

export function editDraft(change: Partial<Pick<Draft, "files" | "namespace">>): void {
  setDraft({ ...draft.peek(), ...change, editedAt: Date.now() });
}

export function editFile(file: TextFile): void {
  editDraft({ files: draft.peek().files.map((other) => (other.name === file.name ? file : other)) });
}

export function forgetDraft(forgotten: Draft): void {
  removeDraft(forgotten);
  edited.value = othersThan(forgotten);
}

onStoredElsewhere((stored) => {
  if (!stored) return;
  keep(stored);
  if (stored.id === draft.peek().id) draft.value = stored;
});
