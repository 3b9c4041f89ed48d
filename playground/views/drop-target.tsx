import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { openDataFiles } from "../state/actions.js";
import { droppedFiles } from "../state/dropped.js";
import { Empty } from "./messages.js";

/** Files are data wherever they are dropped. The editor must not get them, as rules are stored and shared. */
export function DropTarget(): VNode | null {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      addEventListener(type, listener, { capture: true });
    };
    listen("dragover", () => (isOver.value = true));
    listen("dragleave", ({ relatedTarget }) => (isOver.value = relatedTarget !== null));
    listen("drop", ({ dataTransfer }) => {
      isOver.value = false;
      void droppedFiles(dataTransfer!).then(openDataFiles);
    });
  }, [isOver]);
  if (!isOver.value) return null;
  return (
    <div class="drop-target">
      <Empty icon="data" title="Drop a support bundle or manifests">
        They are read in your browser, and go nowhere else.
      </Empty>
    </div>
  );
}
