// `npm run test:models` runs the tests that need PyPI and pretrained models. They are no part of `npm test`.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/models/*.test.ts"],
    globalSetup: "test/models/python.ts",
    setupFiles: "test/setup.ts",
    // Each file keeps every core busy.
    fileParallelism: false,
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
  },
});
