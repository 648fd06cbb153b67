import { resolve } from "node:path";
import { HOST } from "../../client/address.ts";
import { connect } from "../../client/connection.ts";
import { type AdminToken, adminTokenFor, claimDataFolder } from "../../serve/data-folder.ts";
import { type Forwarding, openProxy } from "../../serve/proxy.ts";
import { startRuntime } from "../../serve/runtime.ts";
import { Failure, note, print } from "../../terminal/terminal.ts";
import { loadSample } from "./sample.ts";

export interface ServeOptions extends Forwarding {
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

function announceForwarding({ publicUrl, trustProxy }: Forwarding): void {
  if (!publicUrl) return;
  note(`Browsers must come through your proxy, at ${publicUrl.origin}`);
  if (!trustProxy) note("warning: Without --trust-proxy, all visitors behind the proxy share one rate limit.");
}

/** The organiser may have changed the sample task, and that must not keep the server from starting. */
async function addSample(worker: URL, token: string): Promise<void> {
  try {
    await loadSample(connect(worker.origin, token));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    note(`warning: The sample task was not loaded in full. ${error.message}`);
  }
}

export async function serve({ port, data, sample, ...forwarding }: ServeOptions): Promise<void> {
  const folder = resolve(data);
  const lock = claimDataFolder(folder);
  const admin = adminTokenFor(folder);
  const runtime = await startRuntime(folder, admin.token);
  try {
    // The sample is loaded before the public port opens, so that whoever reaches it finds the sample scored.
    if (sample) await addSample(runtime.url, admin.token);
    const proxy = await openProxy({ ...forwarding, worker: runtime.url }, HOST, port);
    const stopped = stopSignal();
    announce(proxy.url, admin);
    announceForwarding(forwarding);
    await stopped;
    await proxy.close();
  } finally {
    await runtime.stop();
    lock.release();
  }
}
