// Where the user is in the page.
import { batch, effect, signal } from "@preact/signals";
import type { KindEntry, ObjectEntry, Place } from "../protocol.js";
import { data } from "./data.js";
import { activeName, draft } from "./rules.js";

export const pane = signal<"results" | "data">("results");
export const dialog = signal<"paste" | "share" | undefined>(undefined);

export type DataPage =
  | { readonly type: "kinds" }
  | { readonly type: "objects"; readonly kind: KindEntry }
  | { readonly type: "object"; readonly kind: KindEntry; readonly object: ObjectEntry }
  | { readonly type: "files" }
  | { readonly type: "file"; readonly path: string; readonly place?: Place };

export const dataPage = signal<DataPage>({ type: "kinds" });

effect(() => {
  void data.value;
  dataPage.value = { type: "kinds" };
});

/** A place for the editor of the rules to go to. */
export const revealed = signal<Place | undefined>(undefined);

/** What shows a place, unless it is in no file of the rules or the data. */
export function revealerOf(place: Place): (() => void) | undefined {
  const holdsIt = ({ name }: { readonly name: string }): boolean => name === place.file;
  const inRules = (): void => {
    activeName.value = place.file;
    revealed.value = place;
  };
  const inData = (): void => {
    // A file in a folder goes by its path from there.
    dataPage.value = { type: "file", path: place.file.slice(place.file.indexOf("/") + 1), place };
    pane.value = "data";
  };
  const reveal = draft.value.files.some(holdsIt) ? inRules : data.value?.files.some(holdsIt) ? inData : undefined;
  return reveal && (() => batch(reveal));
}
