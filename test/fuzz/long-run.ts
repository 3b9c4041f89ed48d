// Fuzzes for minutes of CPU time, and prints each kind of fault once. scripts/fuzz.js bundles and starts it.
import vm from "node:vm";
import fc from "fast-check";
import { tryInput } from "./target.js";
import { TARGETS } from "./targets/index.js";

const SLOW_CPU_SECONDS = 1;
const HANG_MILLISECONDS = 60_000;

function cpuSeconds(since) {
  const { user, system } = process.cpuUsage(since);
  return (user + system) / 1e6;
}

/** Only `vm` can stop code that never yields. It watches until the first `await`, so only a promise is awaited. */
const watched = { script: new vm.Script("work()"), context: vm.createContext() };

async function fuzz(name, minutes, firstSeed) {
  const target = TARGETS[name];
  const kinds = new Set();
  const counts = { tried: 0, taken: 0, faults: 0 };
  let [seed, current, currentStart] = [firstSeed];
  const fault = (kind) => {
    counts.faults++;
    if (!kinds.has(kind)) console.log(`${name}, seed ${seed}: ${kind}\n  ${JSON.stringify(current)}`);
    kinds.add(kind);
  };
  const describe = (error) => String(error.stack).split("\n").slice(0, 3).join("\n");
  watched.context.work = async () => {
    for (current of fc.sample(target.inputs, { seed, numRuns: (target.runs ?? 1000) / 5 })) {
      currentStart = process.cpuUsage();
      counts.tried++;
      try {
        const taken = tryInput(target, current);
        counts.taken += Number(taken instanceof Promise ? await taken : taken);
      } catch (error) {
        fault(describe(error));
      }
      if (cpuSeconds(currentStart) > (target.slowSeconds ?? SLOW_CPU_SECONDS))
        fault(`it took ${cpuSeconds(currentStart).toFixed(0)} s`);
    }
  };
  const start = process.cpuUsage();
  for (; cpuSeconds(start) < minutes * 60; seed++) {
    try {
      await watched.script.runInContext(watched.context, { timeout: HANG_MILLISECONDS });
    } catch (error) {
      // The timeout goes by the clock, which also runs while a busy machine makes this process wait.
      const wasWaiting = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" && cpuSeconds(currentStart) < SLOW_CPU_SECONDS;
      if (!wasWaiting) fault(describe(error));
    }
  }
  const { tried, taken, faults } = counts;
  console.log(
    `${name}: ${tried} inputs in ${cpuSeconds(start).toFixed(0)} s of CPU, ${taken} ran to the end, ${faults} faults`,
  );
  if (faults > 0) process.exitCode = 1;
}

const [chosen = "all", minutes = "10"] = process.argv.slice(2);
if ((chosen !== "all" && !Object.hasOwn(TARGETS, chosen)) || !(Number(minutes) > 0)) {
  console.error(`usage: npm run fuzz -- [all|${Object.keys(TARGETS).join("|")}] [MINUTES]`);
  process.exit(2);
}
const seed = Number(process.env.FUZZ_SEED ?? Math.floor(Math.random() * 2 ** 30));
for (const name of chosen === "all" ? Object.keys(TARGETS) : [chosen]) await fuzz(name, Number(minutes), seed);
