import type { VNode } from "preact";
import { listSome } from "../../src/base/diagnostics/wording.js";
import { deleteEarlier, openEarlier, openExample, openRuleFiles, startEmpty } from "../state/actions.js";
import { downloadReport, downloadRules } from "../state/downloads.js";
import type { Draft } from "../state/draft.js";
import { EXAMPLES } from "../state/examples.js";
import { earlierDrafts } from "../state/rules.js";
import { runState } from "../state/run.js";
import { dialog } from "../state/view.js";
import { FileItem, Menu, MenuItem } from "./controls.js";
import { Icon, IconButton } from "./icon.js";
import { asName } from "./text.js";

function EarlierItem({ earlier }: { readonly earlier: Draft }): VNode {
  const edited = new Date(earlier.editedAt!).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const names = listSome(
    earlier.files.map(({ name }) => name),
    1,
  );
  return (
    <div class="menu-row">
      <MenuItem title={earlier.title} about={`${names}, edited ${edited}`} onClick={() => openEarlier(earlier)} />
      <IconButton
        icon="remove"
        label={`Delete ${asName(earlier.title)}`}
        title="Delete"
        onClick={() => deleteEarlier(earlier)}
      />
    </div>
  );
}

function RulesMenu(): VNode {
  return (
    <Menu label="My rules">
      <MenuItem title="New" about="Start from an empty file" onClick={startEmpty} />
      <FileItem
        title="Open rule files"
        about="Specs, libraries and other rules from your disk"
        onChoose={openRuleFiles}
      />
      <h2>Edited earlier</h2>
      {earlierDrafts.value.map((earlier) => (
        <EarlierItem key={earlier.id} earlier={earlier} />
      ))}
      {earlierDrafts.value.length === 0 && <p class="muted">Rules that you edit stay here when you open others.</p>}
    </Menu>
  );
}

function DownloadMenu(): VNode {
  const hasResults = runState.value.type === "done";
  return (
    <Menu label="Download">
      <MenuItem title="Rules" about="One YAML file, ready for the command" onClick={downloadRules} />
      <MenuItem
        title="Report"
        about={hasResults ? "The results, with their explanations" : "It needs a run that has finished"}
        disabled={!hasResults}
        onClick={downloadReport}
      />
    </Menu>
  );
}

export function Header(): VNode {
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" />
        kwhen <span class="muted">playground</span>
      </h1>
      <nav aria-label="Rules">
        <Menu label="Examples">
          {EXAMPLES.map((example) => (
            <MenuItem title={example.title} about={example.about} onClick={() => openExample(example)} />
          ))}
        </Menu>
        <RulesMenu />
        <span class="privacy muted">
          <Icon name="lock" />
          Nothing leaves your browser
        </span>
        <DownloadMenu />
        <button class="button" onClick={() => (dialog.value = "share")}>
          <Icon name="link" />
          Share
        </button>
      </nav>
    </header>
  );
}
