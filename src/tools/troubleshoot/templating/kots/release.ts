// The files of a KOTS release: which of their documents hold specs, which the settings, and which are the application.
import { KwhenError, throwFirstError } from "../../../../base/diagnostics/error.js";
import type { Limits } from "../../../../base/diagnostics/limits.js";
import type { Source } from "../../../../base/diagnostics/source.js";
import { quote } from "../../../../base/diagnostics/wording.js";
import { isContainer, type DataMap } from "../../../../base/values/data.js";
import { isBlank } from "../../../../base/yaml/objects.js";
import { withDocuments, type Documents } from "../../../../eval/documents.js";
import { mentionsAny } from "../../../../rules/identify.js";
import { documentsOf, loadFiles, refuseProblems, type RuleFile } from "../../../../rules/load.js";
import { markSecrets, splitDocuments } from "../../../../rules/pieces.js";
import { findEmbeddedClusterAction } from "../embedded-cluster.js";
import { findHelmAction } from "../helm.js";
import type { RenderedFiles } from "../partly-rendered.js";
import { KOTS_DOCUMENT, KOTS_TEMPLATE } from "../unrendered.js";
import { Installation } from "./installation.js";
import { CONFIG } from "./kinds.js";
import { kotsRenderer } from "./render.js";
import { findStrayEntries } from "./stray-entries.js";
import { KOTS } from "./tool.js";

/** The text need not be YAML yet, so these go by its looks. A slip in one of them is told by the others. */
const SIGNS_OF_RULES = [
  /apiVersion["']?: *["']?(?:troubleshoot\.|kwhen\/)/,
  /kind["']?: *["']?(?:(?:Host)?Preflight|SupportBundle|Analyzer|RuleLibrary|CustomResourceDefinition)\b/,
  /troubleshoot\.(?:sh|io)\/kind["']?:/,
  /(?:preflight\.yaml|(?:preflight|support-bundle)-spec)["']?:/,
];

const mayHoldRules = ({ text }: Source): boolean => SIGNS_OF_RULES.some((sign) => sign.test(text));

/** KOTS's other kinds, such as HelmChart, need not be YAML before they are rendered. */
function loadSettings(sources: readonly Source[], limits: Limits): RuleFile[] {
  const ofKots = sources.flatMap(splitDocuments).filter(({ text }) => KOTS_DOCUMENT.test(text));
  const isSettings = ({ source, problems }: RuleFile): boolean =>
    mentionsAny(source, KOTS.kinds) || problems.every(({ code }) => code === "spec");
  const files = loadFiles(ofKots, { tools: [KOTS], limits }).filter(isSettings);
  refuseProblems(files);
  for (const document of files.flatMap(({ documents }) => documents)) throwFirstError(document.problems);
  return files;
}

/** KOTS's templates see no values, so the items would keep their defaults without a word. */
function refuseSettingsAmong(values: DataMap, files: readonly RuleFile[], areValuesRead: boolean): void {
  const { apiVersion, kind } = values;
  if (typeof apiVersion === "string" && apiVersion.startsWith("kots.io/") && typeof kind === "string") {
    throw new KwhenError("usage", `KOTS's ${kind} is not a file of values`, {
      hint: "name it beside the specs, without `--values`",
    });
  }
  const items = areValuesRead ? [] : documentsOf(files, CONFIG).flatMap(({ value }) => [...value.keys()]);
  const item = items.find((name) => Object.hasOwn(values, name) && !isContainer(values[name]));
  if (item === undefined) return;
  throw new KwhenError(
    "usage",
    `${quote(item)} is an item of the Config, which \`--set\` and \`--values\` do not set`,
    {
      hint: "give it a value in a ConfigValues, and name that file beside the specs",
    },
  );
}

const notLoaded = (): KwhenError => new KwhenError("not-loaded", "the source is not open yet");

const withSecretKinds = (given: readonly Source[]): Source[] => given.map((source) => markSecrets(source, [KOTS]));

/** Without those that depend on the source. */
export function passwordsOfRelease(given: readonly Source[], namespace: string | undefined, limits: Limits): string[] {
  const documents = (): never => {
    throw notLoaded();
  };
  const files = loadSettings(withSecretKinds(given), limits);
  return new Installation({ files, namespace, limits, documents }, false).passwords();
}

const folderOf = ({ name }: Source): string => name.replace(/[^/\\]*$/, "");

interface ReleaseInputs {
  readonly namespace: string | undefined;
  readonly values: DataMap | undefined;
  readonly limits: Limits;
}

/** The files with their specs rendered, and without the application's own templates. */
export async function renderRelease(
  given: readonly Source[],
  open: () => Documents | Promise<Documents>,
  { namespace, values, limits }: ReleaseInputs,
): Promise<RenderedFiles> {
  const sources = withSecretKinds(given);
  const files = loadSettings(sources, limits);
  const templates = sources.flatMap(splitDocuments).filter(({ text }) => KOTS_TEMPLATE.test(text));
  const notes = findStrayEntries(files, templates);
  throwFirstError(notes);

  const releaseFolders = documentsOf(files, CONFIG).map(({ node }) => folderOf(node.source));
  const wanted = sources.flatMap((source) => {
    // An empty file elsewhere may be a customer's values that failed to be exported.
    if (isBlank(source)) return releaseFolders.some((folder) => folder && folder === folderOf(source)) ? [] : source;
    if (!KOTS_TEMPLATE.test(source.text) && (mayHoldRules(source) || !source.text.includes("{{"))) return source;
    return splitDocuments(source).filter((document) => mayHoldRules(document) || !document.text.includes("{{"));
  });
  const readsValues = (source: Source): boolean => !!(findHelmAction(source) ?? findEmbeddedClusterAction(source));
  if (values) refuseSettingsAmong(values, files, wanted.some(readsValues));
  const renderWith = (documents: () => Documents): Source[] => {
    const render = kotsRenderer({ files, namespace, limits, documents });
    return wanted.map((source) => (KOTS_TEMPLATE.test(source.text) && mayHoldRules(source) ? render(source) : source));
  };

  // An archive is read in one pass only if it is opened after the specs are known.
  let needsSource = false;
  const rendered = renderWith(() => {
    needsSource = true;
    throw notLoaded();
  });
  if (!needsSource) return { sources: rendered, notes };
  const documents = await open();
  return { sources: await withDocuments(documents, () => renderWith(() => documents)), notes };
}
