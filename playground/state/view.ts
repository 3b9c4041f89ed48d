// Where the user is in the page.
import { effect, signal } from "@preact/signals";
import type { KindEntry, ObjectEntry } from "../protocol.js";
import { data } from "./data.js";

export const pane = signal<"results" | "data">("results");
export const dialog = signal<"paste" | "share" | undefined>(undefined);

export type DataPage =
  | { readonly type: "kinds" }
  | { readonly type: "objects"; readonly kind: KindEntry }
  | { readonly type: "object"; readonly kind: KindEntry; readonly object: ObjectEntry }
  | { readonly type: "files" }
  | { readonly type: "file"; readonly path: string };

export const dataPage = signal<DataPage>({ type: "kinds" });

effect(() => {
  void data.value;
  dataPage.value = { type: "kinds" };
});
