import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";

const insideWorkerd = cloudflareTest(async () => ({
  main: "worker/backend.ts",
  wrangler: { configPath: "wrangler.toml" },
  miniflare: {
    assets: { directory: "site/public", binding: "ASSETS" },
    bindings: { MIGRATIONS: await readD1Migrations("migrations") },
  },
}));

export default defineConfig({
  test: {
    // By default one core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "core", isolate: false, include: ["test/core/**/*.test.ts"] } },
      { extends: true, plugins: [insideWorkerd], test: { name: "worker", include: ["test/worker/**/*.test.ts"] } },
      { extends: true, test: { name: "product", include: ["test/{cli,site,scripts,product}/**/*.test.ts"] } },
    ],
  },
});
