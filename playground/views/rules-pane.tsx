import { openLintPanel } from "@codemirror/lint";
import type { VNode } from "preact";
import { counted } from "../../src/base/diagnostics/wording.js";
import { markCount, rulesView } from "../editor/rules-editor.js";
import { addFile, removeFile } from "../state/actions.js";
import { activeFile, activeName, draft, isStored } from "../state/rules.js";
import { Editor, Tabs } from "./controls.js";
import { IconButton } from "./icon.js";
import { asName } from "./text.js";

function FileTabs(): VNode {
  const { files } = draft.value;
  const active = activeFile.value;
  const tabs = files.map(({ name }) => ({ id: name, label: name }));
  return (
    <div class="pane-head">
      <Tabs label="Rule files" tabs={tabs} selected={active.name} onSelect={(name) => (activeName.value = name)} />
      <IconButton icon="add" label="Add a file" onClick={addFile} />
      {files.length > 1 && (
        <IconButton
          icon="remove"
          label={`Remove ${asName(active.name)}`}
          title="Remove this file"
          onClick={() => removeFile(active)}
        />
      )}
    </div>
  );
}

function Footer(): VNode {
  return (
    <div class="pane-foot">
      {markCount.value > 0 ? (
        <button class="marks" onClick={() => openLintPanel(rulesView)}>
          {counted(markCount.value, "problem")}
        </button>
      ) : (
        <span>{isStored.value && "Kept in this browser"}</span>
      )}
      {isStored.value ? (
        <span class="keys">
          <span>
            <kbd>Ctrl</kbd> <kbd>.</kbd> quick fixes
          </span>
          <span>
            <kbd>Esc</kbd> <kbd>Tab</kbd> leaves the editor
          </span>
        </span>
      ) : (
        <strong role="alert">This browser cannot keep the rules. Download them before you leave.</strong>
      )}
    </div>
  );
}

export function RulesPane(): VNode {
  return (
    <section class="pane rules" aria-label="Rules">
      <FileTabs />
      <Editor view={rulesView} />
      <Footer />
    </section>
  );
}
