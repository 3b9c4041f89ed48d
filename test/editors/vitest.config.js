import { defineConfig } from "vitest/config";

// These need release/kwhen.vsix, and install Neovim.
export default defineConfig({
  test: { include: ["test/editors/*.test.ts"], setupFiles: ["test/support/setup.ts"], testTimeout: 900_000 },
});
