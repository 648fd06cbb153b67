/** Bundles the CLI and the library. Finding and loading hundreds of files would take longer than scoring an output does. */
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { ROOT } from "../bin/node-version.js";

const STAND_IN = "stand-in";

/** These build tables as they load, or load much of Node, and most runs never use them. */
const SELDOM_USED = /^(?:franc-min|entities\/decode|fflate|crc-32|papaparse|saxes|jsonc-parser|node:child_process)$/;

/** Writes a module that works each export out when it is read. */
function withGetters(names: string[], expressionOf: (name: string) => string): string {
  return `module.exports = {${names.map((name) => `get ${name}() { return ${expressionOf(name)}; }`).join(",\n")}};`;
}

/** Loads a seldom used library only when one of its exports is read. Each language's function words wait likewise. */
const onFirstUse: Plugin = {
  name: "on-first-use",
  setup(build) {
    for (const filter of [SELDOM_USED, /^stopword$/]) {
      build.onResolve({ filter }, ({ path, kind }) =>
        kind === "import-statement" ? { path, namespace: STAND_IN } : null,
      );
    }
    build.onLoad({ filter: SELDOM_USED, namespace: STAND_IN }, async ({ path }) => {
      const library = await import(path);
      const names = Object.keys(library.default ?? library);
      return { contents: withGetters(names, (name) => `require("${path}").${name}`), resolveDir: ROOT };
    });
    build.onLoad({ filter: /^stopword$/, namespace: STAND_IN }, async ({ path }) => {
      const { default: lists } = await import(path);
      const names = Object.keys(lists).filter((name) => Array.isArray(lists[name]));
      const contents = withGetters(names, (name) => `${JSON.stringify(lists[name].join("|"))}.split("|")`);
      return { contents };
    });
  },
};

/** Puts WebAssembly beside the bundle, which then need not decode it from text. */
function wasmBeside(outdir: string): Plugin {
  return {
    name: "wasm-beside",
    setup(build) {
      build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
        copyFileSync(path, join(outdir, basename(path)));
        return { contents: `export default require("node:fs").readFileSync(__dirname + "/${basename(path)}");` };
      });
    },
  };
}

/** Gives the files that went in. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const esbuild = await import("esbuild");
  const { metafile } = await esbuild.build({
    ...options,
    absWorkingDir: ROOT,
    metafile: true,
    bundle: true,
    // Miniflare stays outside, since it reads files that lie beside its code.
    external: ["miniflare"],
    // The entry points that these two have for Node would make it load its whole HTTP client, and its worker threads.
    alias: { "#stemmer": join(ROOT, "core/language/snowball-workerd.ts"), fflate: "fflate/browser" },
    mainFields: ["module", "main"],
    platform: "node",
    target: "node22",
    // Without this, a pattern with `\p` becomes a call of `new RegExp`, which is made again each time it is reached.
    supported: { "regexp-unicode-property-escapes": true, ...options.supported },
    logLevel: "silent",
  });
  await esbuild.stop();
  return Object.keys(metafile.inputs)
    .map((path) => path.replace(`${STAND_IN}:stopword`, "node_modules/stopword/"))
    .filter((path) => !path.startsWith(`${STAND_IN}:`));
}

/** Bundles a module with its libraries, and gives the files that went in. */
export function bundleForNode(entry: string, outdir: string): Promise<string[]> {
  return bundle({
    entryPoints: [entry],
    outdir,
    format: "esm",
    loader: { ".wasm": "binary" },
    // Libraries in CommonJS need `require` for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
}

/** ASCII is read without decoding. esbuild escapes strings itself, but leaves patterns and comments as they are. */
function inAscii(code: string): string {
  return code.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Writes the CLI as one function under its hash, for bin/run-bundle.js. A command's modules run when it imports them. */
export async function bundleCli(outdir: string): Promise<string[]> {
  const outfile = join(outdir, "main.js");
  mkdirSync(outdir, { recursive: true });
  const inputs = await bundle({
    entryPoints: ["cli/main.ts"],
    outfile,
    format: "cjs",
    define: { "import.meta.dirname": "__dirname" },
    supported: { "dynamic-import": false },
    plugins: [onFirstUse, wasmBeside(outdir)],
  });
  const code = `(function (require, __dirname) {\n${inAscii(readFileSync(outfile, "utf8"))}})\n`;
  writeFileSync(outfile, `// ${createHash("sha256").update(code).digest("hex")}\n${code}`);
  return inputs;
}
