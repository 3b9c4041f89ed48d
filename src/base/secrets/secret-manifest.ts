// A Secret that is written out in a text. The text need not be YAML, so this goes by its looks.
const DATA_KEY = /^[ \t-]*(?:string)?data(?![\w.-])|[{,"'] ?(?:string)?data\\?["']? ?:/im;
const SECRET_KIND = /kind\W{1,8}Secret(?:List)?\b|stringData/i;
/** kubectl writes `data` before `kind`, which a dump that was cut off then lacks. */
const KINDLESS_DATA = /apiVersion\W{1,8}v1\W{1,80}data\b/;

/** Where a Secret's data may start in one document, or -1. */
export function findSecretData(document: string): number {
  const isSecret = SECRET_KIND.test(document) || KINDLESS_DATA.test(document.slice(document.lastIndexOf("kind") + 1));
  return isSecret ? document.search(DATA_KEY) : -1;
}

export const holdsSecretManifest = (text: string): boolean => text.includes("Secret") && findSecretData(text) >= 0;
