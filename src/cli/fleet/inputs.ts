// The specs of a run and their values, as they were read. Parsed values cannot pass between threads.
import { scryptSync } from "node:crypto";
import type { Source } from "../../base/diagnostics/source.js";
import { fingerprint } from "../../sources/collected-record.js";
import { readSources } from "../../sources/node/inputs.js";
import { FleetAnalyzer } from "../../tools/troubleshoot/fleet/analyzer.js";
import type { Shard } from "../../tools/troubleshoot/fleet/shard.js";
import type { Heading } from "../../tools/troubleshoot/fleet/stored.js";
import { readHelmValues, readValueFiles } from "../helm-values.js";
import { readLibraries } from "../libraries.js";
import type { SpecInputOptions } from "../options.js";
import { readVariables } from "../values.js";

export interface FleetInputOptions extends SpecInputOptions {
  readonly baseline?: string[];
  readonly only?: string[];
  readonly skip?: string[];
}

export interface FleetInputs {
  readonly specs: readonly Source[];
  readonly baseline: readonly Source[] | undefined;
  readonly libraries: readonly Source[];
  readonly valueFiles: readonly Source[];
  readonly options: FleetInputOptions;
}

export async function readFleetInputs(specs: readonly string[], options: FleetInputOptions): Promise<FleetInputs> {
  const { limits } = options;
  return {
    specs: await readSources(specs, limits),
    baseline: options.baseline && (await readSources(options.baseline, limits)),
    ...(await readLibraries(options)),
    valueFiles: await readValueFiles(options.values ?? [], limits),
    options,
  };
}

export function analyzerFor({ specs, baseline, libraries, valueFiles, options }: FleetInputs): FleetAnalyzer {
  const { namespace, only, skip, set = [], limits } = options;
  const [variables, values] = [readVariables(options), readHelmValues(valueFiles, set, limits)];
  return new FleetAnalyzer(specs, baseline, { libraries, variables, values, namespace, only, skip, limits });
}

const textsOf = (files: readonly Source[] | undefined): string[] | undefined => files?.map(({ text }) => text);

/** For what may hold a password: each guess at it takes as long as this does. */
const slowFingerprint = (value: unknown, salt: string): string =>
  scryptSync(fingerprint(value), salt, 16, { N: 2 ** 14, r: 8, p: 1 }).toString("hex");

/** `names` are those of all shards, in order. A later release must give the same, or it could resume no stored run. */
export function headingOf(inputs: FleetInputs, names: readonly string[], shard: Shard): Heading {
  const { var: variables = [], set = [], namespace, only = [], skip = [] } = inputs.options;
  const specs = [...[inputs.specs, inputs.baseline, inputs.libraries].map(textsOf), only.toSorted(), skip.toSorted()];
  return {
    specs: slowFingerprint(specs, "kwhen fleet specs"),
    values: slowFingerprint([variables.toSorted(), textsOf(inputs.valueFiles), set, namespace], "kwhen fleet values"),
    sources: fingerprint(names).slice(0, 32),
    sourceCount: names.length,
    shard,
    hasBaseline: inputs.baseline !== undefined,
  };
}
