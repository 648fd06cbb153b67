import { join } from "node:path";
import type { Plugin } from "esbuild";
import { ROOT } from "../bin/node-version.js";

const BUILTIN = "builtin";

/** Writes a module that re-exports one of Node's, in such a way that the bundler can drop each unused export. */
function standInFor(builtin: string): string {
  const exports = Object.keys(process.getBuiltinModule(builtin) ?? {}).map(
    (name) => `const $${name} = /* @__PURE__ */ read("${name}"); export { $${name} as ${name} };`,
  );
  return `const whole = require("${builtin}"); const read = (name) => whole[name]; export default whole; ${exports.join("")}`;
}

/** Importing one of Node's modules reads all its exports, and so loads every part that it would have left until needed. */
const usedExportsOnly: Plugin = {
  name: BUILTIN,
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: BUILTIN } : null,
    );
    build.onLoad({ filter: /./, namespace: BUILTIN }, ({ path }) => ({ contents: standInFor(path) }));
  },
};

/** Bundles an entry point with its libraries, and gives the files that went in. */
export async function bundleForNode(entry: string, outdir: string): Promise<string[]> {
  const esbuild = await import("esbuild");
  const { metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outdir,
    metafile: true,
    bundle: true,
    splitting: true,
    // Finding and loading the libraries' hundreds of files would take longer than scoring an output does.
    // Miniflare stays outside, since it reads files that lie beside its code.
    external: ["miniflare"],
    // The entry points that these two have for Node would make it load its whole HTTP client, and its worker threads.
    alias: { "#stemmer": join(ROOT, "core/language/snowball-workerd.ts"), fflate: "fflate/browser" },
    loader: { ".wasm": "binary" },
    mainFields: ["module", "main"],
    plugins: [usedExportsOnly],
    // Libraries in CommonJS need `require` for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    platform: "node",
    target: "node22",
    format: "esm",
    logLevel: "silent",
  });
  await esbuild.stop();
  return Object.keys(metafile.inputs).filter((path) => !path.startsWith(`${BUILTIN}:`));
}
