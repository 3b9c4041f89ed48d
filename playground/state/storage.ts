// Each set of rules has a key of its own, so that two tabs never write over each other's.
import { toDraft, type Draft } from "./draft.js";

const DRAFT_PREFIX = "kwhen-playground:rules:";
const LATEST_KEY = "kwhen-playground:latest";

/** Storage may be forbidden or full, and may hold anything. */
function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const draftAt = (key: string): Draft | undefined => unlessRefused(() => toDraft(JSON.parse(localStorage[key])));

/** A tab comes back to its own rules, and a new one starts from the latest of any. */
export function latestDraft(): Draft | undefined {
  const draftNamedIn = (storage: Storage): Draft | undefined => draftAt(DRAFT_PREFIX + storage.getItem(LATEST_KEY));
  return unlessRefused(() => draftNamedIn(sessionStorage) ?? draftNamedIn(localStorage));
}

export function storedDrafts(): Draft[] {
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  return keys.flatMap((key) => (key.startsWith(DRAFT_PREFIX) && draftAt(key)) || []);
}

/** Tells whether it was stored. */
export function storeDraft(draft: Draft): boolean {
  const store = (): true => {
    localStorage.setItem(DRAFT_PREFIX + draft.id, JSON.stringify(draft));
    for (const storage of [localStorage, sessionStorage]) storage.setItem(LATEST_KEY, draft.id);
    return true;
  };
  return unlessRefused(store) ?? false;
}

export function removeDraft({ id }: Draft): void {
  unlessRefused(() => localStorage.removeItem(DRAFT_PREFIX + id));
}

export function onStoredElsewhere(listener: (draft: Draft | undefined) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(DRAFT_PREFIX) && listener(draftAt(key)));
}
