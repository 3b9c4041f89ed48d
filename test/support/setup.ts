import fc from "fast-check";

// A fixed seed makes a failure repeat; FUZZ_SEED tries other inputs.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 20), numRuns: 300 });

// No test may find the Pod that it runs in.
delete process.env.KUBERNETES_SERVICE_HOST;
