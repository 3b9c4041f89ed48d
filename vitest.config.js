import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/cluster/**", "test/editors/**", "test/executable/**", "test/package/**"],
    // By itself Vitest leaves one core free, which is half of a small machine.
    maxWorkers: "100%",
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    coverage: { include: ["src/**"], reporter: ["text-summary", "html"], thresholds: { lines: 90, branches: 90 } },
  },
});
