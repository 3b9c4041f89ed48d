export interface ImageReference {
  readonly registry: string;
  readonly repository: string;
  /** Null if the reference has only a digest. */
  readonly tag: string | null;
  readonly digest: string | null;
}

const REFERENCE = /^([^\s@]+?)(?::(\w[\w.+-]*))?(?:@(\w[\w+.-]*:\w+))?$/;
const LONGEST_REFERENCE = 1024;
const DOCKER_HUB = "docker.io";

/** A container image's name, with Docker's defaults filled in. Undefined for text that is none. */
export function parseImage(text: string): ImageReference | undefined {
  const [, name, tag, digest = null] = (text.length <= LONGEST_REFERENCE && REFERENCE.exec(text)) || [];
  if (!name) return undefined;
  const parts = name.split("/");
  const host = parts.length > 1 && /[.:A-Z*]|^localhost$/.test(parts[0]!) ? parts.shift()! : DOCKER_HUB;
  if (parts.some((part) => part === "" || part.includes(":"))) return undefined;
  const registry = host === "index.docker.io" ? DOCKER_HUB : host;
  if (registry === DOCKER_HUB && parts.length === 1) parts.unshift("library");
  return { registry, repository: parts.join("/"), tag: tag ?? (digest ? null : "latest"), digest };
}
