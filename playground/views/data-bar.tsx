// Which data the rules run on, and the ways to get other data.
import type { VNode } from "preact";
import { checkClusterHealth, openDataFiles, openOwnData } from "../state/actions.js";
import { data, dataProblem, engine, opening, openingName, type Data } from "../state/data.js";
import { chosenFiles } from "../state/dropped.js";
import { dialog } from "../state/view.js";
import { FileItem, Menu, MenuItem } from "./controls.js";
import { Icon, IconButton } from "./icon.js";
import { Callout } from "./messages.js";
import { asName } from "./text.js";

function describe({ example, sourceType, kubernetes }: Data): string {
  const type = sourceType === "bundle" ? "support bundle" : "manifests";
  return [`${example ? "Example" : "Your"} ${type}`, kubernetes && `Kubernetes ${kubernetes}`]
    .filter(Boolean)
    .join(" · ");
}

function Source(): VNode {
  const progress = engine.progress.value;
  const name = openingName.value ?? data.value?.name ?? "No data";
  const isReading = openingName.value !== undefined || progress !== undefined;
  const about = data.value ? describe(data.value) : "Drop a support bundle or manifests on this page";
  return (
    <div class="source">
      <Icon name="data" />
      <strong>{asName(name)}</strong>
      {isReading ? (
        <span class="reading muted">
          {progress === undefined ? (
            <progress key="unknown" aria-label="Reading the data" />
          ) : (
            <progress aria-label="Reading the data" value={progress} />
          )}
          Reading{progress !== undefined && ` ${Math.floor(progress * 100)}%`}
        </span>
      ) : (
        <span class="muted">{asName(about)}</span>
      )}
    </div>
  );
}

function OpenFailure(): VNode | null {
  if (!dataProblem.value || dialog.value === "paste") return null;
  const { name, problem } = dataProblem.value;
  return (
    <Callout tone="fail" title={`Could not open ${name}`} problem={problem}>
      <IconButton icon="close" label="Close this message" onClick={() => (dataProblem.value = undefined)} />
    </Callout>
  );
}

export function DataBar(): VNode {
  const open = (files: File[]): Promise<void> => openDataFiles(chosenFiles(files));
  return (
    <section class="data-bar" aria-label="Source of the data">
      <Source />
      <div class="actions">
        <Menu label="Open data">
          <FileItem
            title="A bundle or manifests"
            about="A .tar.gz, or YAML and JSON files. Or drop them here"
            onChoose={open}
          />
          <FileItem title="A folder" about="An unpacked bundle, or a folder of manifests" takesFolder onChoose={open} />
          <MenuItem
            title="Paste YAML"
            about="Such as the output of kubectl get -o yaml"
            onClick={() => (dialog.value = "paste")}
          />
          {data.value && (
            <MenuItem title="Close the data" about="Keep only the rules" onClick={() => openOwnData(undefined)} />
          )}
        </Menu>
        <button
          class="button primary"
          disabled={!data.value || opening.value !== undefined}
          onClick={checkClusterHealth}
        >
          <Icon name="health" />
          Check cluster health
        </button>
      </div>
      <OpenFailure />
    </section>
  );
}
