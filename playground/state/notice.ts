import { signal } from "@preact/signals";

/** What has just happened, or could not be done. It stays until it is closed or another comes. */
export interface Notice {
  readonly text: string;
  readonly isError?: boolean;
  readonly undo?: (() => void) | undefined;
}

export const notice = signal<Notice | undefined>(undefined);

export function refuse(text: string): void {
  notice.value = { text, isError: true };
}
