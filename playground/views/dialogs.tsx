import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openOwnData } from "../state/actions.js";
import { data, dataProblem, opening } from "../state/data.js";
import { linkTo } from "../state/link.js";
import { draft } from "../state/rules.js";
import { dialog } from "../state/view.js";
import { CopyButton } from "./copy-button.js";
import { Callout } from "./messages.js";

/** Only closing it this way gives the focus back to where it was. */
const closeDialog = (): void => document.querySelector("dialog")?.close();

interface DialogProps {
  readonly title: string;
  readonly action: ComponentChildren;
  readonly children: ComponentChildren;
}

function Dialog({ title, action, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current!.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={() => (dialog.value = undefined)}>
      <h2>{title}</h2>
      {children}
      <div class="actions">
        <button class="button" onClick={closeDialog}>
          Close
        </button>
        {action}
      </div>
    </dialog>
  );
}

const PASTED = "pasted.yaml";

export function PasteDialog(): VNode {
  const text = useSignal(data.peek()?.pasted ?? "");
  const use = async (): Promise<void> => {
    const files = [{ name: PASTED, blob: new Blob([text.value]) }];
    if (await openOwnData({ name: PASTED, files, pasted: text.value })) closeDialog();
  };
  const action = (
    <button class="button primary" disabled={!text.value.trim() || opening.value !== undefined} onClick={use}>
      Use as data
    </button>
  );
  return (
    <Dialog title="Paste YAML" action={action}>
      <p class="muted">Kubernetes objects, as YAML or JSON. They are not stored, and are never part of a link.</p>
      <textarea
        aria-label="Kubernetes objects"
        placeholder={"apiVersion: v1\nkind: Pod\nmetadata:\n  name: web"}
        spellcheck={false}
        autocomplete="off"
        value={text.value}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
      {dataProblem.value?.name === PASTED && <Callout tone="fail" problem={dataProblem.value.problem} />}
    </Dialog>
  );
}

const TOO_LARGE = { message: "These rules are too large for a link.", hint: "Download them, and send the file." };

export function ShareDialog(): VNode {
  const link = useSignal<string | undefined>("");
  useLayoutEffect(() => void linkTo(draft.peek()).then((made) => (link.value = made)), [link]);
  return (
    <Dialog title="Share these rules" action={link.value && <CopyButton class="primary" text={link.value} />}>
      <p class="muted">
        The link holds the rules themselves, so whoever has it can read them.{" "}
        {draft.value.example ? "It opens them on the example's data." : "It holds none of your data."}
      </p>
      {link.value === undefined ? (
        <Callout tone="fail" problem={TOO_LARGE} />
      ) : (
        <input aria-label="Link" readOnly value={link.value} onFocus={({ currentTarget }) => currentTarget.select()} />
      )}
    </Dialog>
  );
}
