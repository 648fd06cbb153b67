import { join } from "node:path";
import { ROOT } from "../bin/node-version.js";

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
    // The stemmer's entry for Node looks at `Request`, and so makes Node load its whole HTTP client.
    alias: { "#stemmer": join(ROOT, "core/terms/snowball-workerd.ts") },
    loader: { ".wasm": "binary" },
    mainFields: ["module", "main"],
    // For the libraries in CommonJS, which require modules of Node.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    platform: "node",
    target: "node22",
    format: "esm",
    logLevel: "silent",
  });
  await esbuild.stop();
  return Object.keys(metafile.inputs);
}
