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

/** These have hundreds of modules, which workerd would fetch from Vite one by one, so Vite bundles them first. */
const LARGE_LIBRARIES = [
  "zod",
  "@hono/zod-openapi",
  "hono",
  "hono/body-limit",
  "hono/cookie",
  "hono/http-exception",
  "drizzle-orm",
  "drizzle-orm/d1",
  "drizzle-orm/sqlite-core",
];

export default defineConfig({
  test: {
    // By default one core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "core", isolate: false, include: ["test/core/**/*.test.ts"] } },
      {
        extends: true,
        plugins: [insideWorkerd],
        test: {
          name: "worker",
          isolate: false,
          include: ["test/worker/**/*.test.ts"],
          setupFiles: "test/worker/setup.ts",
          deps: { optimizer: { ssr: { enabled: true, include: LARGE_LIBRARIES } } },
        },
      },
      { extends: true, test: { name: "product", include: ["test/{cli,site,scripts,product}/**/*.test.ts"] } },
    ],
  },
});
