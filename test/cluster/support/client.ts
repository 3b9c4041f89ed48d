import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/**
 * One call to a test server, as its administrator unless `token` is given. A `body` that is no text is sent as JSON.
 * Gives `{status, headers, body}` for any status.
 */
export function request(server, method, path, { body, token = server.adminToken, type = "application/json" } = {}) {
  const headers = { authorization: `Bearer ${token}`, accept: "application/json", "content-type": type };
  return new Promise((resolve, reject) => {
    const call = https.request(server.url + path, { method, headers, ca: server.ca }, async (response) => {
      const text = await response.setEncoding("utf8").toArray().catch(reject);
      const isJson = response.headers["content-type"]?.includes("json");
      const { statusCode: status, headers } = response;
      if (text) resolve({ status, headers, body: isJson ? JSON.parse(text.join("")) : text.join("") });
    });
    call.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

/** Whether a path is served yet, by a server that may not even take the call. */
export const answers = async (server, path) => (await request(server, "GET", path).catch(() => {}))?.status === 200;

/** Posts an object that the server must accept, and gives back what it stored. */
export async function create(server, path, object) {
  const { status, body } = await request(server, "POST", path, { body: object });
  if (status !== 201) throw new Error(`POST ${path} gave ${status}: ${body.message ?? body}`);
  return body;
}

export async function waitUntil(what, isDone, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s in vain until ${what}`);
    await sleep(100);
  }
}

/** Creates CRDs and waits until they are served. For five more seconds, the server delays creating their resources. */
export async function installCrds(server, crds) {
  // A conversion webhook would make the server call out.
  for (const crd of crds) await create(server, CRDS, { ...crd, spec: { ...crd.spec, conversion: undefined } });
  for (const { metadata } of crds) {
    await waitUntil(`${metadata.name} is established`, async () => {
      const { body } = await request(server, "GET", `${CRDS}/${metadata.name}`);
      return body.status.conditions?.some(({ type, status }) => type === "Established" && status === "True");
    });
  }
}

/** Why the server refused a write, as `{field, reason, message}`. */
export function errorsIn({ status, body }) {
  if (status < 300) return [];
  if (status === 422) {
    const causes = body.details.causes.map((cause) => ({
      ...cause,
      field: cause.field === "<nil>" ? "" : cause.field,
    }));
    // kwhen gives this one as a warning.
    return causes.filter(({ message }) => !message.includes("some validation rules were not checked"));
  }
  if (status !== 400) throw new Error(`The server gave ${status}: ${body.message ?? body}`);
  const unknown = [...body.message.matchAll(/unknown field "(.*?)"/g)];
  return unknown.length > 0
    ? unknown.map(([message, field]) => ({ field, reason: "UnknownField", message }))
    : [{ reason: "BadRequest" }];
}
