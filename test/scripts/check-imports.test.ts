import { expect, test } from "vitest";
import { checkImports } from "../../scripts/check-imports.ts";
import { writeFiles } from "../files.ts";

const importing = (...paths) => paths.map((path) => `import type { Thing } from "${path}";`);
const component = (...paths) => ["---", ...paths.map((path) => `import Thing from "${path}";`), "---", "<p>It's</p>"];
const faultsIn = (files) => checkImports(writeFiles(files)());

test("imports of lower layers, of subfolders and of a folder beside pass", async () => {
  const faults = await faultsIn({
    "core/base/a.ts": [],
    "core/terms/a.ts": importing("../base/a.ts", "./below/a.ts", "zod"),
    "core/terms/below/a.ts": [],
    "worker/index.ts": importing("@astrojs/cloudflare/handler", "./features/boards/a.ts"),
    "worker/api-types.ts": [],
    "worker/features/boards/a.ts": importing("../tasks/a.ts", "cloudflare:workers"),
    "worker/features/tasks/a.ts": importing("../../../core/terms/a.ts"),
    "site/src/pages/[task]/a.astro": component("../../ui/A.astro", "../../../../worker/api-types.ts"),
    "site/src/ui/A.astro": [],
  });
  expect(faults).toEqual([]);
});

test.each([
  ["core/base/a.ts", "../terms/b.ts", "core/terms/b.ts", "no higher layer"],
  ["core/terms/a.ts", "../unlisted/b.ts", "core/unlisted/b.ts", "no higher layer"],
  ["worker/model/a.ts", "../features/tasks/b.ts", "worker/features/tasks/b.ts", "no higher layer"],
  ["site/src/client/a.ts", "../ui/B.astro", "site/src/ui/B.astro", "no higher layer"],
  ["cli/client/a.ts", "../commands/b.ts", "cli/commands/b.ts", "no higher layer"],
  ["worker/features/tasks/a.ts", "../../b.ts", "worker/b.ts", "a folder above it"],
  ["core/terms/below/a.ts", "../b.ts", "core/terms/b.ts", "a folder above it"],
  ["core/a.ts", "../schema/b.ts", "schema/b.ts", "core imports no other part"],
  ["schema/a.ts", "../worker/b.ts", "worker/b.ts", "schema imports core alone"],
  ["worker/a.ts", "../cli/b.ts", "cli/b.ts", "core and schema alone"],
  ["cli/a.ts", "../schema/b.ts", "schema/b.ts", "api-types.ts alone"],
  ["cli/a.ts", "../site/src/b.ts", "site/src/b.ts", "api-types.ts alone"],
  ["site/src/a.ts", "../../worker/b.ts", "worker/b.ts", "api-types.ts alone"],
])("%s may not import %s", async (from, path, to, rule) => {
  expect(await faultsIn({ [from]: importing(path), [to]: [] })).toEqual([
    expect.stringContaining(`${rule}: ${from} → ${to}`),
  ]);
});

test.each([
  ["core/a.ts", "node:fs", "no I/O"],
  ["core/a.ts", "cloudflare:workers", "Cloudflare's runtime"],
  ["site/src/a.ts", "cloudflare:workers", "Cloudflare's runtime"],
  ["worker/a.ts", "@astrojs/cloudflare/handler", "mounts the site"],
])("%s may not import %s", async (from, module, rule) => {
  expect(await faultsIn({ [from]: importing(module) })).toEqual([expect.stringContaining(rule)]);
});

const B = "./b.ts";

test.each([
  ["its front matter", component(B)],
  ["a script", ["<script>", `import("${B}");`, "</script>"]],
  ["a script's address", [`<script src="${B}"></script>`]],
])("a circle of files is found, though it passes an .astro file by %s", async (_, lines) => {
  expect(await faultsIn({ "site/src/ui/A.astro": lines, "site/src/ui/b.ts": importing("./A.astro") })).toEqual([
    expect.stringMatching(/^Files .* circle: .*A\.astro → site\/src\/ui\/b\.ts/),
  ]);
});

test("a circle of folders is found, though it enters by one subfolder and leaves by another", async () => {
  const faults = await faultsIn({
    "worker/features/boards/a.ts": importing("../tasks/in/a.ts"),
    "worker/features/boards/b.ts": [],
    "worker/features/tasks/in/a.ts": [],
    "worker/features/tasks/out/a.ts": importing("../../boards/b.ts"),
  });
  expect(faults).toEqual([expect.stringMatching(/^Folders .* circle: .*tasks\/in\/a\.ts, .*boards\/b\.ts$/)]);
});
