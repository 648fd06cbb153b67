import { availableParallelism } from "node:os";
import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const insideWorkerd = cloudflareTest(async () => ({
  main: "worker/backend.ts",
  wrangler: { configPath: "wrangler.toml" },
  miniflare: {
    assets: { directory: "dist/client", binding: "ASSETS" },
    bindings: { MIGRATIONS: await readD1Migrations("migrations") },
  },
}));

/** These have hundreds of modules, which workerd would fetch from Vite one by one, so Vite bundles them first. */
const LARGE_LIBRARIES = [
  ...["zod", "@hono/zod-openapi"],
  ...["hono", "hono/body-limit", "hono/cookie", "hono/http-exception"],
  ...["drizzle-orm", "drizzle-orm/d1", "drizzle-orm/sqlite-core"],
];

/** These mock modules or the environment, so each gets a process of its own. */
const MOCKING_FILES = ["test/cli/client/ask-first.test.ts", "test/scripts/deploy.test.ts"];

/** Each of these takes more than a minute. Vitest would go by a file's size until it has timed a run. */
const LONGEST_FILES = /who-sees-what|import-wmt25/;
const PROJECT_ORDER = ["product", "mocking", "worker", "core"];

/** Starts the long files first and the short ones last, so that no core stands idle at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const place = ({ moduleId, project }: TestSpecification) =>
      LONGEST_FILES.test(moduleId) ? -1 : PROJECT_ORDER.indexOf(project.name);
    return (await super.sort(files)).toSorted((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  test: {
    // Tests often wait, for a server or between two tries, so one more worker than cores keeps the cores busy.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    // A worker keeps its modules from file to file, since importing them takes longer than most files do.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        // Node runs these files itself. Under Vite each use of an import is a call, which slows the hot loops.
        test: {
          name: "core",
          include: ["test/core/**/*.test.ts"],
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      {
        extends: true,
        plugins: [insideWorkerd],
        test: {
          name: "worker",
          include: ["test/worker/**/*.test.ts"],
          setupFiles: "test/worker/setup.ts",
          deps: { optimizer: { ssr: { enabled: true, include: LARGE_LIBRARIES } } },
        },
      },
      {
        extends: true,
        test: { name: "mocking", include: MOCKING_FILES, setupFiles: "test/setup.ts", isolate: true },
      },
      {
        extends: true,
        test: {
          name: "product",
          include: ["test/{cli,product,scripts,site}/**/*.test.ts"],
          exclude: MOCKING_FILES,
          globalSetup: "test/global-setup.ts",
          setupFiles: "test/setup.ts",
        },
      },
    ],
  },
});
