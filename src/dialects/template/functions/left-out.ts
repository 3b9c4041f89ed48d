import { KwhenError } from "../../../base/diagnostics/error.js";
import { templateFunction, type TemplateFunction } from "./define.js";

export const HOST_READERS = ["env", "expandenv", "getHostByName"];

export function leftOut(names: readonly string[], reason: string): TemplateFunction[] {
  return names.map((name) =>
    templateFunction(name, ["...arguments:any"], reason, () => {
      throw new KwhenError("unsupported-function", `kwhen leaves \`${name}\` out on purpose: ${reason}`, {
        hint: "put the value into the data, or write it out",
      });
    }),
  );
}

/** Where the real tool has one of these, a template that names it is valid, and fails only if the call is reached. */
export const LEFT_OUT_FUNCTIONS: readonly TemplateFunction[] = [
  ...leftOut(HOST_READERS, "it reads the environment or the network"),
  ...leftOut(
    ["randAlpha", "randAlphaNum", "randAscii", "randNumeric", "randBytes", "randInt", "shuffle", "uuidv4"],
    "its result is random, so no preview could match the real one",
  ),
  ...leftOut(
    `bcrypt htpasswd derivePassword encryptAES decryptAES buildCustomCert genPrivateKey genCA genCAWithKey
    genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey`.split(/\s+/),
    "it makes or handles key material",
  ),
];
