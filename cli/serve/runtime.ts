import { convertV4MiniflareOptions, Log, LogLevel, Miniflare } from "miniflare";
import { causeOf } from "../terminal/failure.ts";
import { note } from "../terminal/terminal.ts";
import { HOST } from "./address.ts";
import { loadBundle } from "./bundle.ts";
import { migrate } from "./migrations.ts";
import { endWorkerdWithThisProcess } from "./watchdog.ts";

const SWEEP_EVERY_MS = 15_000;

/** The local queue lives in memory. On this cron the Worker sends every unfinished job again. */
const AFTER_RESTART = "@reboot";

export interface Runtime {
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
    const outcome = await response.text();
    if (!response.ok) throw new Error(outcome);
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
      host: HOST,
      port: 0,
      resourcePersistencePath: dataFolder,
      cf: false,
      telemetry: { enabled: false },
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
