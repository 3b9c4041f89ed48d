import type { VNode } from "preact";
import { dialog, pane } from "../state/view.js";
import { Tabs } from "./controls.js";
import { DataBar } from "./data-bar.js";
import { DataBrowser } from "./data-browser.js";
import { PasteDialog, ShareDialog } from "./dialogs.js";
import { DropTarget } from "./drop-target.js";
import { ExpressionLine } from "./expression-line.js";
import { Header } from "./header.js";
import { NoticeBar } from "./notice-bar.js";
import { Results, RunStatus } from "./results.js";
import { RulesPane } from "./rules-pane.js";

const PANES = [
  { id: "results", label: "Results" },
  { id: "data", label: "Data" },
] as const;

function OutputPane(): VNode {
  return (
    <section class="pane output" aria-label="Results and data">
      <div class="pane-head">
        <Tabs label="Results or data" tabs={PANES} selected={pane.value} onSelect={(id) => (pane.value = id)} />
        <RunStatus />
      </div>
      <div class="pane-body" role="tabpanel" aria-label="Results" hidden={pane.value !== "results"}>
        <Results />
      </div>
      {pane.value === "data" && (
        <div class="pane-body" role="tabpanel" aria-label="Data">
          <DataBrowser />
        </div>
      )}
      <ExpressionLine />
    </section>
  );
}

export function App(): VNode {
  return (
    <>
      <Header />
      <DataBar />
      <NoticeBar />
      <main>
        <RulesPane />
        <OutputPane />
      </main>
      {dialog.value === "paste" && <PasteDialog />}
      {dialog.value === "share" && <ShareDialog />}
      <DropTarget />
    </>
  );
}
