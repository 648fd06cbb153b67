/** Runs the built Worker in Miniflare, with its state in a data folder. */

import { ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { convertV4MiniflareOptions, Log, LogLevel, Miniflare } from "miniflare";
import { causeOf, note } from "../terminal/terminal.ts";
import { loadBundle } from "./bundle.ts";
import { migrate } from "./migrations.ts";

// When Node is killed outright, its workerd lives on and keeps the data folder's databases open. So each workerd gets
// a watchdog: a shell that waits on a pipe from this process, which the system closes however this process ends.

const SHELL = "/bin/sh";

// A process id can be reused, so the command line must still hold $2, which names a port of this very server.
const END_ORPHAN = `trap '' INT TERM HUP
read -r _
{ cat "/proc/$1/cmdline" || ps -ww -o args= -p "$1"; } | grep -qaF -e "$2" && kill -9 "$1"`;

function watch(child: ChildProcess): void {
  const mark = child.spawnargs.find((argument) => argument.startsWith("--external-addr="));
  // A watchdog is a child with the mark too, and watching it would never end.
  if (!mark || child.spawnfile === SHELL) return;
  const watchdog = spawn(SHELL, ["-c", END_ORPHAN, "termboard-watchdog", String(child.pid), mark], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.once("exit", () => watchdog.kill("SIGKILL"));
}

/** Call this before Miniflare starts. Miniflare does not expose its workerd, but Node announces every child process. */
function endWorkerdWithThisProcess(): void {
  // On Windows, Node's children end with it anyway.
  if (process.platform === "win32") return;
  subscribe("child_process", (message) => {
    const child = message instanceof Object && "process" in message && message.process;
    if (child instanceof ChildProcess) child.once("spawn", () => watch(child));
  });
}

/** Miniflare listens where only this machine can reach it. The proxy has the public port. */
const HOST = "127.0.0.1";

/** With these options Miniflare listens on a free port of this machine, and makes no request to Cloudflare. */
export const LOCAL_ONLY = { host: HOST, port: 0, cf: false, telemetry: { enabled: false } };
const SWEEP_EVERY_MS = 15_000;

/** The local queue lives in memory. On this cron the Worker sends every unfinished job again. */
const AFTER_RESTART = "@reboot";

interface Runtime {
  /** Miniflare's own address, which must not be made public. */
  url: URL;
  stop(): Promise<void>;
}

/** Miniflare never fires a cron by itself. A failure is only reported, since the next sweep makes up for it. */
async function fireCron(miniflare: Miniflare, cron: string, stopping?: AbortSignal): Promise<void> {
  try {
    const response = await miniflare.dispatchFetch(
      `http://${HOST}/cdn-cgi/local/scheduled?${new URLSearchParams({ cron })}`,
    );
    const reply = await response.text();
    if (!response.ok) throw new Error(reply);
  } catch (error) {
    // Stopping the server cuts off a sweep that is under way. The next start sends its jobs again.
    if (!stopping?.aborted) note(`The sweep for unfinished jobs failed: ${causeOf(error)}`);
  }
}

/** Starts the built Worker on the data folder, with its database migrated and its cron running. */
export async function startRuntime(dataFolder: string, adminToken: string): Promise<Runtime> {
  const { worker, database, crons } = loadBundle(dataFolder, adminToken);
  endWorkerdWithThisProcess();
  const miniflare: Miniflare = new Miniflare(
    convertV4MiniflareOptions({
      workers: [worker],
      ...LOCAL_ONLY,
      resourcePersistencePath: dataFolder,
      log: new Log(LogLevel.WARN),
      handleStructuredLogs: ({ message }) => note(message),
      unsafeTriggerHandlers: true,
      unsafeHandleRuntimeRestart: () => fireCron(miniflare, AFTER_RESTART),
    }),
  );
  try {
    await migrate(await miniflare.getD1Database(database.binding), database.migrations);
  } catch (error) {
    await miniflare.dispose();
    throw error;
  }
  await fireCron(miniflare, AFTER_RESTART);
  const stopping = new AbortController();
  const timers = crons.map((cron) => setInterval(() => fireCron(miniflare, cron, stopping.signal), SWEEP_EVERY_MS));
  return {
    url: await miniflare.ready,
    async stop() {
      stopping.abort();
      timers.forEach(clearInterval);
      await miniflare.dispose();
    },
  };
}
