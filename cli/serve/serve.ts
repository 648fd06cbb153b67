import { resolve } from "node:path";
import { note, print } from "../terminal.ts";
import { type AdminToken, adminTokenFor, claimDataFolder } from "./data-folder.ts";
import { openProxy } from "./proxy.ts";
import { startRuntime } from "./runtime.ts";

export interface ServeOptions {
  port: number;
  data: string;
  sample?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

/** Replaces Miniflare's handlers, which exit at once and so cut off uploads under way. */
function stopSignal(): Promise<unknown> {
  return new Promise((stop) => {
    for (const signal of STOP_SIGNALS) process.removeAllListeners(signal).on(signal, stop);
  });
}

/** The token itself stays out of the output, which often ends up in a log. */
function announce(url: string, { file }: AdminToken): void {
  const token = file ? `$(cat '${file.replaceAll("'", "'\\''")}')` : "$TERMBOARD_ADMIN_TOKEN";
  print(`Termboard is ready at ${url}`);
  note(`
The organiser's token is in ${file ?? "TERMBOARD_ADMIN_TOKEN"}. Sign in with it on the site, or in a shell:
  export TERMBOARD_URL=${url} TERMBOARD_TOKEN="${token}"
Ctrl-C stops the server.`);
}

export async function serve({ port, data, sample }: ServeOptions): Promise<void> {
  const folder = resolve(data);
  const lock = claimDataFolder(folder);
  const admin = adminTokenFor(folder);
  const runtime = await startRuntime(folder, admin.token);
  try {
    const proxy = await openProxy(runtime.url, port);
    const stopped = stopSignal();
    announce(proxy.url, admin);
    await stopped;
    await proxy.close();
  } finally {
    await runtime.stop();
    lock.release();
  }
}
