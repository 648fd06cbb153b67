import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "core", include: ["test/core/**/*.test.ts"] } },
      { extends: true, test: { name: "product", include: ["test/{cli,site,product}/**/*.test.ts"] } },
    ],
  },
});
