// From kinds to objects to fields, and from paths to a file's text.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../src/base/diagnostics/wording.js";
import { ask, data, openingName } from "../state/data.js";
import { dataPage, type DataPage } from "../state/view.js";
import { Asking } from "./asking.js";
import { Filter, matcher, moveWithArrows, Some, Tabs } from "./controls.js";
import { Fields, FileText } from "./data-contents.js";
import { Icon } from "./icon.js";
import { Callout, Empty, NoData, Waiting } from "./messages.js";
import { asName } from "./text.js";

const FIRST_ROWS = 200;

/** The button that was pressed goes with its page, so the focus moves to the way back. */
function go(page: DataPage): void {
  dataPage.value = page;
  document.querySelector<HTMLElement>(".trail")?.focus();
}

interface Choice {
  readonly label: string;
  readonly about?: string;
  readonly page: DataPage;
}

function Choices({ noun, choices }: { readonly noun: string; readonly choices: readonly Choice[] }): VNode {
  const filter = useSignal("");
  const matches = matcher(filter.value);
  const shown = choices.filter(({ label, about }) => matches(label, about));
  if (choices.length === 0) return <Empty title={`There are no ${noun}s here`} />;
  return (
    <>
      <div class="toolbar">
        <span class="muted">{counted(shown.length, noun)}</span>
        <Filter label={`Filter ${noun}s`} value={filter.value} onChange={(text) => (filter.value = text)} />
      </div>
      <div class="scrolling choices" role="group" aria-label={`${noun}s`} onKeyDown={moveWithArrows}>
        <Some items={shown} first={FIRST_ROWS}>
          {({ label, about, page }, index) => (
            <button class="choice" tabIndex={index === 0 ? 0 : -1} onClick={() => go(page)}>
              <span>{asName(label || "(no name)")}</span> <span class="muted">{about && asName(about)}</span>
              <Icon name="right" />
            </button>
          )}
        </Some>
      </div>
    </>
  );
}

function Page({ page }: { readonly page: DataPage }): VNode {
  switch (page.type) {
    case "kinds":
      return (
        <Asking question={() => ask("kinds")}>
          {(kinds) => (
            <Choices
              noun="kind"
              choices={kinds.map((kind) => ({ label: kind.kind, about: kind.group, page: { type: "objects", kind } }))}
            />
          )}
        </Asking>
      );
    case "objects":
      return (
        <Asking question={() => ask("objects", page.kind.fullName)}>
          {({ objects, gap }) => (
            <>
              {gap && <Callout tone="warn" title="Some may be missing" problem={gap} />}
              <Choices
                noun="object"
                choices={objects.map((object) => ({
                  label: object.name,
                  about: object.namespace,
                  page: { ...page, type: "object", object },
                }))}
              />
            </>
          )}
        </Asking>
      );
    case "object":
      return <Asking question={() => ask("fields", page.object)}>{(rows) => <Fields rows={rows} />}</Asking>;
    case "files":
      return (
        <Asking question={() => ask("paths")}>
          {(paths) => (
            <Choices noun="file" choices={paths.map((path) => ({ label: path, page: { type: "file", path } }))} />
          )}
        </Asking>
      );
    case "file":
      return <Asking question={() => ask("fileText", page.path)}>{(file) => <FileText {...page} {...file} />}</Asking>;
  }
}

const ROOTS = [
  { id: "kinds", label: "Objects" },
  { id: "files", label: "Files" },
] as const;

/** The pages from below the root down to this one. */
function trailTo(page: DataPage): Choice[] {
  if (page.type === "file") return [{ label: page.path, page }];
  if (!("kind" in page)) return [];
  const kind: Choice = { label: page.kind.kind, page: { type: "objects", kind: page.kind } };
  return page.type === "object" ? [kind, { label: page.object.name, page }] : [kind];
}

export function DataBrowser(): VNode {
  if (openingName.value) return <Waiting text={`Reading ${openingName.value}`} />;
  if (!data.value) return <NoData />;
  const page = dataPage.value;
  const root = page.type === "files" || page.type === "file" ? "files" : "kinds";
  return (
    <div class="browser">
      <nav class="trail" aria-label="Place in the data" tabIndex={-1}>
        <Tabs label="Objects or files" tabs={ROOTS} selected={root} onSelect={(type) => (dataPage.value = { type })} />
        {trailTo(page).map((step, index, all) => (
          <>
            <Icon name="right" />
            {index === all.length - 1 ? (
              <strong>{asName(step.label)}</strong>
            ) : (
              <button class="link" onClick={() => go(step.page)}>
                {asName(step.label)}
              </button>
            )}
          </>
        ))}
      </nav>
      <Page key={JSON.stringify(page)} page={page} />
    </div>
  );
}
