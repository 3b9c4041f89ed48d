// `kwhen serve` under load: light requests from 8 connections, and /healthz meanwhile, beside heavy requests or none.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { transform } from "esbuild";
import { CLI, times, write } from "./measure.js";

const SECONDS = Number(process.argv[2] ?? 10);
const CONNECTIONS = 8;
const HEALTH_PAUSE = 20;

const read = (path) => fs.readFileSync(`${import.meta.dirname}/../${path}`, "utf8");
const { code } = await transform(read("test/tools/clusterapi/serve/certificate.ts"), { loader: "ts" });
const { cert, key } = (await import(write("certificate.mjs", code))).makeCertificate("bench");

/** One worker, whose two templates the example's PatchSet changes for each volume. */
function requestWith(volumeCount) {
  const volumes = times(volumeCount, (index) => ({ name: `disk-${index}`, size: "10Gi", mount: true }));
  const item = (apiVersion, kind, field, spec) => ({
    uid: kind,
    holderReference: { kind: "MachineDeployment", fieldPath: `spec.template.spec.${field}` },
    object: { apiVersion, kind, spec: { template: { spec } } },
    variables: [{ name: "builtin", value: { machineDeployment: { class: "worker", topologyName: "md-0" } } }],
  });
  const items = [
    item("infrastructure.example.com/v1", "MetalMachineTemplate", "infrastructureRef", { volumes: [] }),
    item("bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfigTemplate", "bootstrap.configRef", {
      preKubeadmCommands: [],
    }),
  ];
  return Buffer.from(JSON.stringify({ variables: [{ name: "volumes", value: volumes }], items }));
}

const [LIGHT, HEAVY, LARGEST] = [requestWith(3), requestWith(20_000), requestWith(400_000)];

const files = ["--tls-cert", write("tls.crt", cert), "--tls-key", write("tls.key", key)];
const patchSet = write("patchset.yaml", read("examples/patch-serve/patchset.yaml"));
const server = spawn(process.execPath, [CLI, "serve", patchSet, ...files, "--port", "0", "-o", "json"], {
  stdio: ["ignore", "pipe", "ignore"],
});
process.on("exit", () => server.kill());
const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
const agent = new https.Agent({ keepAlive: true, ca: cert });

async function post(path, body, signal) {
  const [response] = await once(https.request(url + path, { method: "POST", agent, signal }).end(body), "response");
  return text(response);
}

const generate = (body, signal) =>
  post("/hooks.runtime.cluster.x-k8s.io/v1alpha1/generatepatches/volumes?timeout=10s", body, signal);

/** The milliseconds of each call, until the signal aborts. */
async function repeat(signal, work, pause) {
  const all = [];
  while (!signal.aborted) {
    const start = performance.now();
    await work();
    all.push(performance.now() - start);
    if (pause) await sleep(pause);
  }
  return all;
}

const percentile99 = (all) => `${all.sort((a, b) => a - b)[Math.floor(all.length * 0.99)].toFixed(1)} ms`;

async function measure(heavyBodies, seconds) {
  const signal = AbortSignal.timeout(seconds * 1000);
  const start = performance.now();
  const askLight = async () => assert.match(await generate(LIGHT), /^\{"status":"Success","items":\[\{/);
  const askHeavy = (body) => generate(body, signal).catch((error) => assert(signal.aborted, error));
  const [light, health] = await Promise.all([
    Promise.all(times(CONNECTIONS, () => repeat(signal, askLight))).then((lists) => lists.flat()),
    repeat(signal, async () => assert.equal(await post("/healthz"), "ok\n"), HEALTH_PAUSE),
    ...heavyBodies.map((body) => repeat(signal, () => askHeavy(body))),
  ]);
  const rate = light.length / ((performance.now() - start) / 1000);
  return [rate.toFixed(0), percentile99(light), percentile99(health)];
}

const printRow = (name, cells) => console.log(`  ${name.padEnd(40)}${cells.map((cell) => cell.padStart(16)).join("")}`);
const megabytes = (body) => `${(body.length / 1e6).toFixed(1)} MB`;

await measure([], Math.ceil(SECONDS / 3));
console.log("\nServing light requests");
printRow("", ["a second", "99th percentile", "/healthz, 99th"]);
printRow("alone", await measure([], SECONDS));
printRow(`beside 1 heavy request of ${megabytes(LARGEST)}`, await measure([LARGEST], SECONDS));
printRow(`beside 8 heavy requests of ${megabytes(HEAVY)}`, await measure(Array(8).fill(HEAVY), SECONDS));
agent.destroy();
server.kill();
