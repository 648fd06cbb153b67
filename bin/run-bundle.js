/**
 * Runs the CLI's bundle, and keeps the code that V8 compiled for each command until the next run of that command. Node's
 * own cache is taken before a file runs, so it lacks every function's body, and compiling those takes longer than most
 * commands do.
 */
import { ROOT } from "./node-version.js";

// An `import` of one of Node's modules would load every part that it otherwise leaves until needed.
const fs = process.getBuiltinModule("node:fs");
const { createRequire, enableCompileCache } = process.getBuiltinModule("node:module");
const { dirname, join } = process.getBuiltinModule("node:path");
const { Script } = process.getBuiltinModule("node:vm");

const BUNDLE = join(ROOT, "dist/cli/main.js");
const CACHE = join(ROOT, "node_modules/.cache/termboard/compiled");

/** A run that fails or only gives help compiles little of its command. Its code serves whichever command has none yet. */
const COMMON_FILE = join(CACHE, "common.bin");

/**
 * @param {string[]} args
 * @returns {string}
 */
function cacheFileFor(args) {
  const [command = ""] = args;
  const isHelp = !/^[a-z]+$/.test(command) || args.includes("--help") || args.includes("-h");
  return isHelp ? COMMON_FILE : join(CACHE, `${command}.bin`);
}

/**
 * @param {string} path
 * @param {Buffer} stamp
 * @returns {Buffer | undefined}
 */
function readCache(path, stamp) {
  try {
    const bytes = fs.readFileSync(path);
    return stamp.equals(bytes.subarray(-stamp.length)) ? bytes.subarray(0, -stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} path
 * @param {() => Buffer} makeBytes
 * @returns {void}
 */
function writeCache(path, makeBytes) {
  const draft = `${path}.${process.pid}`;
  try {
    fs.mkdirSync(CACHE, { recursive: true });
    // Making the bytes takes time, which a read-only installation would spend in vain on every run.
    fs.accessSync(CACHE, fs.constants.W_OK);
    fs.writeFileSync(draft, makeBytes());
    fs.renameSync(draft, path);
  } catch {
    // The command does without the cache where it cannot write.
  }
}

/** @returns {void} */
export function runBundle() {
  if (!fs.existsSync(BUNDLE)) {
    console.error("Termboard is not built yet. Run `npm run build` in its folder.");
    process.exitCode = 1;
    return;
  }
  const source = fs.readFileSync(BUNDLE, "latin1");
  // V8 tells sources apart by their length alone, so a cache ends in the bundle's first line, which is its hash.
  const stamp = Buffer.from(source.slice(0, source.indexOf("\n")));
  const ownFile = cacheFileFor(process.argv.slice(2));
  const own = readCache(ownFile, stamp);
  const script = new Script(source, { filename: BUNDLE, cachedData: own ?? readCache(COMMON_FILE, stamp) });
  const isCached = script.cachedDataRejected === false;
  process.on("exit", (code) => {
    const isNeeded = !isCached || (code === 0 && !own);
    if (!isNeeded) return;
    writeCache(code === 0 ? ownFile : COMMON_FILE, () => Buffer.concat([script.createCachedData(), stamp]));
  });
  // Node's own cache serves Miniflare, which is not in the bundle.
  enableCompileCache(CACHE);
  script.runInThisContext()(createRequire(BUNDLE), dirname(BUNDLE));
}
