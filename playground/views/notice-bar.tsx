import type { VNode } from "preact";
import { notice } from "../state/notice.js";
import { IconButton } from "./icon.js";
import { asName } from "./text.js";

export function NoticeBar(): VNode {
  const shown = notice.value;
  const close = (): void => void (notice.value = undefined);
  const undo = (): void => {
    close();
    shown!.undo!();
  };
  return (
    <div role="status" aria-label="Notice">
      {shown && (
        <div class={`notice ${shown.isError ? "fail" : "note"}`}>
          <p>{asName(shown.text)}</p>
          {shown.undo && (
            <button class="button small" onClick={undo}>
              Undo
            </button>
          )}
          <IconButton icon="close" label="Close this notice" onClick={close} />
        </div>
      )}
    </div>
  );
}
