/**
 * Runs the built `termboard`, as a command or as a server. What a test file starts here ends with that file.
 *
 * To keep the suite fast:
 *
 * - Use `sharedServer()`, with task slugs that no other file has. Its sample task is for
 *   reading only. `await startServer()` costs two seconds, and is for a test that needs a server to itself.
 * - Test a rule at the lowest level that shows it. A call to D1 costs about 1.5 ms of CPU time, and a command 200 ms.
 * - Call `expectAccessible` once for each kind of page. It runs axe-core, which takes most of a second.
 * - Undo any change to a global or a module. Test files share their modules, so list one that calls `vi.mock` under
 *   `MOCKING_FILES` in vitest.config.ts.
 */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";

export const BIN = fileURLToPath(new URL("../bin/termboard.js", import.meta.url));

const CACHE = fileURLToPath(new URL("../node_modules/.cache/tests", import.meta.url));
const SNAPSHOT = join(CACHE, `node-${process.version}.blob`);

/**
 * Some builds of Node, such as conda-forge's, compile Node's own modules anew at each start, which is a third of a
 * command's time. A snapshot of an empty program has them compiled, as the official builds do.
 */
export function flagsForNode() {
  if (process.config.variables.node_use_node_code_cache) return [];
  if (!existsSync(SNAPSHOT)) {
    const draft = join(CACHE, String(process.pid));
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${draft}.cjs`, "");
    execFileSync(process.execPath, ["--snapshot-blob", draft, "--build-snapshot", `${draft}.cjs`]);
    renameSync(draft, SNAPSHOT);
  }
  return [`--snapshot-blob=${SNAPSHOT}`];
}

const running = new Set();
const folders = [];

/** Ends every process and removes every folder that this module has made. setup.ts calls it after each test file. */
export async function cleanUp() {
  await Promise.all([...running].map((command) => command.end("SIGKILL")));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "termboard-")));
  return folders.at(-1);
}

/** Starts the built `termboard`, with none of the developer's own TERMBOARD_ variables. */
export function spawnCli(args, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TERMBOARD_"));
  const child = spawn(process.execPath, [...flagsForNode(), BIN, ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const command = {
    child,
    output,
    /** This resolves to `{code, stdout, stderr}` when the command has ended. */
    done: once(child, "close").then(([code]) => {
      running.delete(command);
      return { code, ...output };
    }),
    end(signal) {
      child.kill(signal);
      return command.done;
    },
  };
  running.add(command);
  return command;
}

/** Runs `termboard` to its end, and gives `{code, stdout, stderr}`. */
export const runCli = (args, env = {}) => spawnCli(args, env).done;

function announcedUrl({ child, output, done }) {
  return new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const url = output.stdout.match(/(http:\S+)\n/)?.[1];
      if (url) resolve(url);
    });
    done.then(({ code, stderr }) => reject(new Error(`termboard serve ended with ${code}:\n${stderr}`)));
  });
}

/** Compressing a reply and unpacking it is a good part of a request's cost. Browsers and commands still ask for it. */
export const UNCOMPRESSED = { "accept-encoding": "identity" };

function clientOf(url, adminToken) {
  return {
    url,
    adminToken,
    /** With these variables, `runCli` acts as the organiser. */
    env: { TERMBOARD_URL: url, TERMBOARD_TOKEN: adminToken },
    /** Calls a path under /api/v1, as the organiser unless `token` says otherwise; null is a visitor. */
    api(path, { token = adminToken, json, form, ...init } = {}) {
      const body = json ? JSON.stringify(json) : form && formOf(form);
      const headers = {
        ...UNCOMPRESSED,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { "content-type": "application/json" }),
        ...init.headers,
      };
      return fetch(`${url}/api/v1${path}`, { method: body ? "POST" : "GET", body, ...init, headers });
    },
  };
}

/**
 * Gives the one server that the tests share, and so saves the two seconds of a start.
 * Other files use it at the same time, so give your tasks slugs that no other file has, and only read its sample task.
 * Start a server of your own to restart it, to read its log, to depend on its list of tasks, or to sign in or register
 * more than a few times.
 */
export function sharedServer() {
  const { url, adminToken } = inject("sharedServer");
  return clientOf(url, adminToken);
}

/** Starts the real `termboard serve`, and waits until it is ready. Pass a server's `data` again to restart it. */
export async function startServer({
  data = scratchFolder(),
  sample = false,
  adminToken = "organiser-token-for-the-tests-only",
  port = 0,
  options = [],
} = {}) {
  const args = ["serve", "--port", String(port), "--data", data, ...(sample ? ["--sample"] : []), ...options];
  const command = spawnCli(args, { TERMBOARD_ADMIN_TOKEN: adminToken });
  const url = await announcedUrl(command);
  return {
    ...clientOf(url, adminToken),
    data,
    pid: command.child.pid,
    output: command.output,
    stop: () => command.end("SIGTERM"),
    /** Kills Node alone, as a crash would. */
    kill: () => command.end("SIGKILL"),
  };
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) form.append(name, value);
  return form;
}
