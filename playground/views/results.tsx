// The state of the run, and its results with their counts and filters.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../src/base/values/group-by.js";
import type { Status } from "../../src/tools/troubleshoot/result.js";
import type { Problem, ReleaseRow, Result, Run } from "../protocol.js";
import { data, engine, openingName } from "../state/data.js";
import { draft, editDraft } from "../state/rules.js";
import { lastRun, runAgain, runState, stop } from "../state/run.js";
import { countsOf } from "../state/statuses.js";
import { Filter, matcher, Some } from "./controls.js";
import { Icon } from "./icon.js";
import { Callout, Empty, NoData, Waiting } from "./messages.js";
import { ResultRow } from "./result-row.js";
import { asName, asText } from "./text.js";

const FIRST_GROUPS = 60;
/** One outcome that thousands of Pods reach must not bury the others. */
const FIRST_OF_GROUP = 4;

export function RunStatus(): VNode {
  const isWorking = runState.value.type === "running" || engine.isBusy.value;
  return (
    <div class="run-status" data-state={runState.value.type} data-busy={engine.isBusy.value}>
      {isWorking && (
        <div class="working">
          <span class="spinner" />
          <button class="button small" onClick={stop}>
            <Icon name="stop" />
            Stop
          </button>
        </div>
      )}
    </div>
  );
}

function ReleaseTable({ releases }: { readonly releases: readonly ReleaseRow[] }): VNode {
  const columns = ["cluster", "kubernetes", "proxy", "chart", "version"] as const;
  return (
    <div class="releases" role="table" aria-label="Chart versions">
      <div role="row">
        {columns.map((column) => (
          <span role="columnheader">{column}</span>
        ))}
      </div>
      <Some items={releases} first={FIRST_GROUPS}>
        {(release) => (
          <div role="row">
            {columns.map((column) => (
              <span role="cell">{asName(release[column])}</span>
            ))}
          </div>
        )}
      </Some>
    </div>
  );
}

const groupKeyOf = ({ status, title, place }: Result): string => `${status} ${place?.file}:${place?.line} ${title}`;

function ResultList({ results }: { readonly results: readonly Result[] }): VNode {
  const groups = [...groupBy(results, groupKeyOf).values()];
  // An example shows what a result opens to. On the user's data, explaining may take long.
  const isExample = data.value?.example !== undefined;
  // An open result stays open while lines are added above its rule.
  const seen = new Map<string, number>();
  const keyOf = ({ title }: Result): string => `${seen.set(title, (seen.get(title) ?? 0) + 1).get(title)} ${title}`;
  const keys = groups.map(([first]) => keyOf(first!));
  return (
    <Some items={groups} first={FIRST_GROUPS}>
      {(group, groupIndex) => (
        <Some key={keys[groupIndex]} items={group} first={FIRST_OF_GROUP}>
          {(result, index) => (
            <ResultRow
              result={result}
              startsOpen={result.startsOpen ?? (isExample && groupIndex + index === 0 && result.status === "fail")}
            />
          )}
        </Some>
      )}
    </Some>
  );
}

function RunResults({ run }: { readonly run: Run }): VNode {
  const [chosen, filter] = [useSignal<Status | undefined>(undefined), useSignal("")];
  const counts = useMemo(() => countsOf(run.results), [run]);
  const only = counts.find(({ status }) => status === chosen.value);
  const matches = matcher(filter.value);
  const shown = (only ? [only] : counts)
    .flatMap(({ results }) => results)
    .filter(({ title, subject, message }) => matches(title, subject, message));
  return (
    <>
      <div class="toolbar">
        <div class="counts" role="group" aria-label="Show only">
          {counts.map(({ status, phrase }) => (
            <button
              key={status}
              class={`count ${status}`}
              aria-pressed={status === only?.status}
              onClick={() => (chosen.value = status === only?.status ? undefined : status)}
            >
              {phrase}
            </button>
          ))}
        </div>
        <Filter label="Filter results" value={filter.value} onChange={(text) => (filter.value = text)} />
      </div>
      {run.summary && <p class="summary">{asText(run.summary)}</p>}
      {!!run.releases?.length && <ReleaseTable releases={run.releases} />}
      <ResultList results={shown} />
      {shown.length === 0 && (
        <Empty title={counts.length > 0 ? "No result fits the filter" : "The rules gave no result"} />
      )}
      <Some items={run.notes} first={FIRST_OF_GROUP}>
        {(note) => <Callout tone="note" problem={note} />}
      </Some>
    </>
  );
}

function NamespaceField(): VNode {
  return (
    <label class="setting">
      Install in namespace
      <input
        value={draft.value.namespace}
        maxLength={63}
        placeholder="its own"
        spellcheck={false}
        onInput={({ currentTarget }) => editDraft({ namespace: currentTarget.value })}
      />
    </label>
  );
}

function Failure({ problem }: { readonly problem: Problem }): VNode {
  if (problem.code === "no-data") return <NoData />;
  if (problem.code !== "no-rules") return <Callout tone="fail" title="The rules cannot run" problem={problem} />;
  return (
    <Empty icon="rules" title={problem.message}>
      {problem.hint}
    </Empty>
  );
}

const STOPPED_RUN = { message: "Your rules and data are still here. The next edit runs them again." };

export function Results(): VNode {
  const [state, run] = [runState.value, lastRun.value];
  if (openingName.value) return <Waiting text={`Reading ${openingName.value}`} />;
  const isStale = state.type === "failed" || state.type === "stopped";
  return (
    <div class="results" aria-busy={state.type === "running"}>
      {(run?.tools.includes("requirements") || draft.value.namespace) && <NamespaceField />}
      {state.type === "failed" && <Failure problem={state.problem} />}
      {state.type === "stopped" && (
        <Callout tone="warn" title="Stopped" problem={STOPPED_RUN}>
          <button class="button small" onClick={runAgain}>
            Run again
          </button>
        </Callout>
      )}
      {state.type === "running" && !run && <Waiting text="Running the rules" />}
      {run && isStale && <h2 class="stale-heading">From an earlier run</h2>}
      {run && (
        <div class={isStale ? "stale" : "fresh"}>
          <RunResults run={run} />
        </div>
      )}
    </div>
  );
}
