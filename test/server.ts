import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const BIN = fileURLToPath(new URL("../bin/termboard.js", import.meta.url));

const NODE_COMPILE_CACHE = fileURLToPath(new URL("../node_modules/.cache/compiled", import.meta.url));

const running = new Set();
const folders = [];

// Whatever a test file starts through this module ends with that file.
afterAll(async () => {
  await Promise.all([...running].map((command) => command.end("SIGKILL")));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "termboard-")));
  return folders.at(-1);
}

/** Starts the built `termboard`, with none of the developer's own TERMBOARD_ variables. */
export function spawnCli(args, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TERMBOARD_"));
  const child = spawn(process.execPath, [BIN, ...args], {
    env: { NODE_COMPILE_CACHE, ...Object.fromEntries(inherited), ...env },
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
    /** Gives `{code, stdout, stderr}`. */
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
    url,
    adminToken,
    data,
    pid: command.child.pid,
    output: command.output,
    /** For `runCli`, as the organiser. */
    env: { TERMBOARD_URL: url, TERMBOARD_TOKEN: adminToken },
    /** Calls a path under /api/v1, as the organiser unless `token` says otherwise; null is a visitor. */
    api(path, { token = adminToken, json, form, ...init } = {}) {
      const body = json ? JSON.stringify(json) : form && formOf(form);
      const headers = {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { "content-type": "application/json" }),
        ...init.headers,
      };
      return fetch(`${url}/api/v1${path}`, { method: body ? "POST" : "GET", body, ...init, headers });
    },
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
