// KOTS's functions beside Sprig's.
import { KwhenError } from "../../../../base/diagnostics/error.js";
import { onText, templateFunction, type TemplateFunction } from "../../../../dialects/template/functions/define.js";
import { extendDialect, TROUBLESHOOT_DIALECT, type Dialect } from "../../../../dialects/template/index.js";
import { decodeOrEmpty, plainFunctions } from "./plain-functions.js";
import { sourceFunctions, type SourceAccess } from "./source-functions.js";

/** What the functions ask of an installation. Each throws if the inputs do not say. */
export interface Answers extends SourceAccess {
  /** Undefined for a name that is no item. */
  item(name: string): string | undefined;
  filename(name: string): string;
  licenseField(name: string): string;
  namespace(): string;
}

/** By what they depend on. */
const UNANSWERABLE = {
  "the installation's registry": `HasLocalRegistry LocalRegistryAddress LocalRegistryHost LocalRegistryNamespace
    LocalRegistryImagePullSecret LocalImageName ImagePullSecretName LicenseDockerCfg`,
  "the installation": `IsAirgap Sequence Cursor ChannelName VersionLabel IsRequired ReleaseNotes ReplicatedRegistryDomain
    ReplicatedProxyDomain KotsVersion HTTPProxy HTTPSProxy NoProxy PrivateCACert IdentityServiceEnabled
    IdentityServiceIssuerURL IdentityServiceClientID IdentityServiceClientSecret IdentityServiceRestrictedGroups
    IdentityServiceRoles`,
  chance: "RandomString RandomBytes KubeSeal TLSCert TLSKey TLSCACert TLSCertFromCA TLSKeyFromCA",
  "the time at which KOTS renders it": "Now NowFmt now ago",
};

function unanswerable(name: string, cause: string): TemplateFunction {
  const message = `\`${name}\` depends on ${cause}, which kwhen cannot know`;
  return templateFunction(name, ["...arguments:any"], message, () => {
    const hint = "put it in the `default` of a Config item, and give that item a value in a ConfigValues";
    throw new KwhenError("kots-template", message, { hint });
  });
}

export function kotsDialect(answers: Answers): Dialect {
  const comparison = (name: string, wantsEqual: boolean): TemplateFunction =>
    templateFunction(name, ["name:string", "text:string"], "False for a name that is no item.", (item, text) => {
      const value = answers.item(item);
      return value !== undefined && (value === text) === wantsEqual;
    });
  return extendDialect({ ...TROUBLESHOOT_DIALECT, name: "KOTS's templates" }, [
    onText("ConfigOption", "An item's value.", (name) => answers.item(name) ?? ""),
    onText("ConfigOptionData", "An item's value, decoded from base64.", (name) =>
      decodeOrEmpty(answers.item(name) ?? ""),
    ),
    onText("ConfigOptionFilename", "The name of an item's file.", (name) => answers.filename(name)),
    comparison("ConfigOptionEquals", true),
    comparison("ConfigOptionNotEquals", false),
    onText("LicenseFieldValue", "A field or an entitlement of the License.", (name) => answers.licenseField(name)),
    templateFunction("Namespace", [], "KOTS's own namespace.", () => answers.namespace()),
    ...plainFunctions(),
    ...sourceFunctions(answers),
    ...Object.entries(UNANSWERABLE).flatMap(([cause, names]) =>
      names.split(/\s+/).map((name) => unanswerable(name, cause)),
    ),
  ]);
}
