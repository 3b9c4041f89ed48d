import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

/** A page that is served without TLS has no clipboard, and then there is no button. */
export function CopyButton({
  text,
  class: className,
}: {
  readonly text: string;
  readonly class: string;
}): VNode | null {
  const copied = useSignal("");
  if (!navigator.clipboard) return null;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    copied.value = text;
  };
  return (
    <button class={`button ${className}`} aria-live="polite" onClick={copy}>
      {copied.value === text ? "Copied" : "Copy"}
    </button>
  );
}
