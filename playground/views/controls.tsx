// The controls that several views use.
import type { EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import type { ComponentChild, ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { groupDigits } from "../../src/base/diagnostics/wording.js";
import { Icon } from "./icon.js";
import { asName } from "./text.js";

/** For a group of buttons that is one stop for Tab. Gives the button that it moved to. */
export function moveWithArrows(event: KeyboardEvent): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button:enabled")];
  const at = buttons.indexOf(event.target as HTMLElement);
  const targets: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowRight: at + 1,
    ArrowUp: at - 1,
    ArrowLeft: at - 1,
    Home: 0,
    End: buttons.length - 1,
  };
  const next = buttons[targets[event.key] ?? -1];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

interface TabsProps<Id> {
  readonly label: string;
  readonly tabs: readonly { readonly id: Id; readonly label: string }[];
  readonly selected: Id;
  onSelect(id: Id): void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>): VNode {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = list;
    const tab = current!.querySelector<HTMLElement>("[aria-selected=true]")!;
    current!.scrollLeft = tab.offsetLeft - (current!.clientWidth - tab.offsetWidth) / 2;
  }, [selected]);
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      ref={list}
      onKeyDown={(event) => moveWithArrows(event)?.click()}
    >
      {tabs.map(({ id, label: text }) => (
        <button
          key={id}
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {asName(text)}
        </button>
      ))}
    </div>
  );
}

const MENU_MARGIN = 8;

export function Menu({ label, children }: { readonly label: string; readonly children: ComponentChildren }): VNode {
  const id = useId();
  const [button, menu] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  const place = (): void => {
    const { bottom, left } = button.current!.getBoundingClientRect();
    menu.current!.style.setProperty("--top", `${bottom + scrollY + MENU_MARGIN / 2}px`);
    menu.current!.style.setProperty("--left", `${left}px`);
  };
  return (
    <div class="menu-holder" onKeyDown={(event) => menu.current!.matches(":popover-open") && moveWithArrows(event)}>
      <button class="button" ref={button} popovertarget={id} onClick={place}>
        {label}
        <Icon name="down" />
      </button>
      <div
        class="menu"
        id={id}
        ref={menu}
        popover="auto"
        role="group"
        aria-label={label}
        onClick={() => menu.current!.hidePopover()}
      >
        {children}
      </div>
    </div>
  );
}

interface MenuItemProps {
  readonly title: string;
  readonly about: string;
  readonly disabled?: boolean;
  onClick(): unknown;
}

export function MenuItem({ title, about, ...button }: MenuItemProps): VNode {
  return (
    <button class="menu-item" {...button}>
      <strong>{asName(title)}</strong>
      <span class="muted">{asName(about)}</span>
    </button>
  );
}

interface FileItemProps extends Pick<MenuItemProps, "title" | "about"> {
  readonly takesFolder?: boolean;
  onChoose(files: File[]): unknown;
}

export function FileItem({ takesFolder = false, onChoose, ...item }: FileItemProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (input.current!.webkitdirectory = takesFolder), [takesFolder]);
  const choose = (): void => {
    const files = [...input.current!.files!];
    // So that choosing the same file again is a change.
    input.current!.value = "";
    if (files.length > 0) onChoose(files);
  };
  return (
    <>
      <MenuItem {...item} onClick={() => input.current!.click()} />
      <input type="file" multiple hidden aria-label={item.title} ref={input} onChange={choose} />
    </>
  );
}

interface FilterProps {
  readonly label: string;
  readonly value: string;
  onChange(value: string): void;
}

export function Filter({ label, value, onChange }: FilterProps): VNode {
  return (
    <input
      class="filter"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

/** Whether the texts together hold each word of a filter, in any case. */
export function matcher(filter: string): (...texts: (string | undefined)[]) => boolean {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  return (...texts) => words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
}

interface SomeProps<Item> {
  readonly items: readonly Item[];
  readonly first: number;
  children(item: Item, index: number): ComponentChild;
}

const MORE_AT_ONCE = 100;

/** The first items of a list, and more on request, so that no list makes the page slow. */
export function Some<Item>({ items, first, children }: SomeProps<Item>): VNode {
  const shown = useSignal(first);
  const left = items.length - shown.value;
  return (
    <>
      {items.slice(0, shown.value).map(children)}
      {left > 0 && (
        <button class="more" onClick={() => (shown.value += Math.max(first, MORE_AT_ONCE))}>
          Show more ({groupDigits(left)} left)
        </button>
      )}
    </>
  );
}

export function Editor({ view }: { readonly view: EditorView }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current!.replaceChildren(view.dom), [view]);
  return <div class="editor" ref={holder} />;
}
