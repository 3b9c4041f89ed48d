// What a collector is made of.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { Fields, ValuesOf } from "../../../rules/fields.js";
import type { Pending, PendingFile, Right } from "../../../sources/collectors.js";

export interface CollectorDeclaration<Own extends Fields = Fields> {
  /** Its settings, besides `collectorName` and `exclude`. */
  readonly fields: Own;
  /** Globs of the files that it may save, from its settings that are text. A last `**` stands for any depth. */
  saves?(texts: Readonly<Record<string, string>>): readonly string[];
  rights?(settings: CollectorSettings<Own>): readonly Right[];
  /** Absent or undefined if only Troubleshoot can run it. `ofKind` has the settings of all such collectors of the run. */
  files?(
    settings: CollectorSettings<Own>,
    ofKind: readonly CollectorSettings<Own>[],
  ): Pending<readonly PendingFile[]> | undefined;
}

export type CollectorSettings<Own extends Fields = Fields> = ValuesOf<Own> & { readonly collectorName: string };

/** Declares a collector. Its `fields` type the settings that its functions get. */
export function defineCollector<Own extends Fields>(declaration: CollectorDeclaration<Own>): CollectorDeclaration {
  return declaration as unknown as CollectorDeclaration;
}

/** A name as one part of an API path, which it cannot leave. */
export function pathPart(name: string): string {
  if (/^[a-z0-9][a-z0-9.-]*$/.test(name)) return name;
  throw new KwhenError("spec", `${quote(name)} is not a name in Kubernetes`, {
    hint: "a name has lower-case letters, digits, hyphens and dots",
  });
}
