// What the server takes in a CRD's update, though it may break those who use the stored one.
import type { Fault } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { findNarrowings } from "../schema/narrowing.js";
import type { CompiledSchema } from "../schema/compiled.js";
import type { CrdSpec, Version } from "./model.js";
import { schemaOf, type StoredCrd } from "./update.js";

const VERSIONS = FieldPath.root.child("spec").child("versions");

function breaking(path: FieldPath, message: string, hint: string): Fault {
  return { path, reason: "BreakingChange", message, hint };
}

export function* findBreakingChanges(
  { versions = [] }: CrdSpec,
  schemas: ReadonlyMap<Version, CompiledSchema>,
  { spec: old, storedVersions }: StoredCrd,
): Generator<Fault> {
  for (const before of old.versions ?? []) {
    const { name = "" } = before;
    const index = versions.findIndex((one) => one.name === name);
    const [version, path] = [versions[index], index < 0 ? VERSIONS : VERSIONS.key(index)];
    if (before.served && !version?.served) {
      const hint = "clients and manifests that name it will fail";
      yield breaking(version ? path.child("served") : path, `${name} is no longer served`, hint);
    }
    if (!version || !((before.served && version.served) || storedVersions.includes(name))) continue;
    for (const subresource of ["status", "scale"] as const) {
      if (!before.subresources?.[subresource] || version.subresources?.[subresource]) continue;
      const message = `${name} no longer has the ${subresource} subresource`;
      yield breaking(path.child("subresources"), message, "clients that write to it will fail");
    }
    const [oldSchema, schemaPath] = [schemaOf(before), path.child("schema").child("openAPIV3Schema")];
    for (const found of oldSchema ? findNarrowings(oldSchema, schemas.get(version)!, schemaPath) : []) {
      yield breaking(found.path, `in ${name}, ${found.message}`, found.hint);
    }
  }
}
