import { defineConfig } from "vitest/config";

// These need release/kwhen, and install the shells, kubectl, Helm and an API server.
export default defineConfig({
  test: {
    include: ["test/executable/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Two files must not install the same program at once.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 900_000,
  },
});
