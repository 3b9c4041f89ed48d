import type { VNode } from "preact";

const PATHS = {
  down: "m4 6 4 4 4-4",
  right: "m6 4 4 4-4 4",
  close: "m4 4 8 8m0-8-8 8",
  remove: "M3 4.5h10M6 4.5v-2h4v2m-5.5 0 .5 9h6l.5-9",
  add: "M8 3v10M3 8h10",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  data: "M2 5l6-3 6 3v6l-6 3-6-3zm0 0 6 3 6-3M8 8v6",
  health: "M1.5 8h3l2-5 3 10 2-5h3",
  stop: "M4 4h8v8H4z",
  lock: "M3.5 7h9v6.5h-9zm2 0V5a2.5 2.5 0 0 1 5 0v2",
  rules: "M4 2h5l3 3v9H4zm2 6h4m-4 3h4",
};

export type IconName = keyof typeof PATHS;

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  /** What the pointer shows, if not the label. */
  readonly title?: string;
  onClick(): unknown;
}

export function IconButton({ icon, label, title = label, onClick }: IconButtonProps): VNode {
  return (
    <button class="icon-button" aria-label={label} title={title} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function Icon({ name }: { readonly name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
