// A CRD as the front end reads it, for lint and the editor: with all that the server would say of it.
import { isContainer } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { Masks } from "../../../rules/masks.js";
import { Reader } from "../../../rules/reader.js";
import type { RuleKind, Tool } from "../../../rules/tool.js";
import type { Fault, Faults } from "../faults.js";
import { asRequest } from "../request.js";
import { spanOf, withField } from "../result.js";
import { compileCrd, isPatchOfCrd } from "./definition.js";
import { CRD, CRD_GROUP, CRD_KIND } from "./model.js";

const isAboutUnknownField = ({ reason }: Fault): boolean => reason === "UnknownField" || reason === "IgnoredField";

function report(
  { errors, warnings }: Faults,
  node: YamlNode,
  reader: Reader,
  isCertain: (fault: Fault) => boolean = () => true,
): void {
  for (const [severity, faults] of [
    ["error", errors],
    ["warning", warnings],
  ] as const) {
    for (const fault of faults.filter(isCertain)) {
      const code = isAboutUnknownField(fault) ? "unknown-field" : "refused-crd";
      reader.report(code, withField(fault), spanOf(fault, node), fault.hint, severity);
    }
  }
}

/** Whether a template writes any of a value but its descriptions, which often only quote one. */
function isTemplated(node: YamlNode, masks: Masks): boolean {
  if (!masks.touches(node)) return false;
  if (!isContainer(node.value)) return node.key !== "description";
  const isTemplatedField = (field: YamlNode): boolean => masks.overlaps(field.keySpan) || isTemplated(field, masks);
  return (
    masks.reshapes(node) ||
    node.fields().some(isTemplatedField) ||
    node.items().some((item) => isTemplated(item, masks))
  );
}

/** Templates mostly write a CRD's labels and its webhook. Only a schema that they leave alone can be judged. */
function checkTemplated(node: YamlNode, reader: Reader): void {
  const schemas = node
    .get("spec", "versions")
    .items()
    .map((version) => version.get("schema"));
  const versions = schemas.map((schema) => {
    if (!isTemplated(schema, reader.masks)) return { schema: schema.value ?? null };
    const message = "a template writes a part of this schema, so it was not checked";
    reader.report("not-linted", message, schema.keySpan, "render it, and lint the output", "info");
    return {};
  });
  const faults = compileCrd({ apiVersion: `${CRD_GROUP}/v1`, spec: { versions } }, reader.settings);
  report(
    faults,
    node,
    reader,
    ({ path: { steps } }) => steps[3] === "schema" && "schema" in versions[steps[2] as number]!,
  );
}

function checkPatch(node: YamlNode, reader: Reader): void {
  const isSlip = (fault: Fault): boolean => isAboutUnknownField(fault) && typeof fault.hint === "object";
  report(compileCrd(node.value, reader.settings), node, reader, isSlip);
  const message = "this has no `spec.group` and no `spec.names`, so it was taken for a patch and not checked";
  reader.report("not-linted", message, node.get("kind").span, "lint the CRD that comes of it", "info");
}

function check(node: YamlNode, reader: Reader): void {
  // The server's check reads a copy, which tells the editor nothing of the file's own maps.
  if (reader.settings.onFields) CRD.read(node, new Reader(reader.settings));
  if (isTemplated(node, reader.masks)) checkTemplated(node, reader);
  else if (isPatchOfCrd(node.value)) checkPatch(node, reader);
  else report(asRequest(compileCrd(node.value, { limits: reader.settings.limits }), node), node, reader);
}

export const CUSTOM_RESOURCE_DEFINITION: RuleKind<void> = {
  group: CRD_GROUP,
  kind: CRD_KIND,
  fields: { ...CRD, read: check },
};

export const CRDS: Tool = { kinds: [CUSTOM_RESOURCE_DEFINITION] };
