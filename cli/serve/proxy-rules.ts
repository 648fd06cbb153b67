// Miniflare is a development tool: it hands any stored object to whoever asks at its own paths or with its own
// headers, and it believes the address and the protocol that a client claims. These rules keep all that from the
// public port.
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";

const RUNTIME_PATH = /cdn-cgi|__cf_local/i;
const RUNTIME_HEADER = /^(mf|cf)-/;
const FORWARDED_HEADER = /^(forwarded$|x-forwarded-|x-real-ip$)/;
const ONE_CONNECTION_ONLY = new Set(["connection", "expect", "keep-alive", "proxy-connection", "te", "upgrade"]);

// workerd joins the Host and the path into a URL, so anything more than a host here could bring in a path.
const PLAIN_HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i;

/** Undoes any number of rounds of percent-encoding, and never throws. */
function decode(path: string): string {
  return path.replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function isWellAddressed({ url = "", headers }: IncomingMessage): boolean {
  return url.startsWith("/") && PLAIN_HOST.test(headers.host ?? "");
}

/** Anywhere in the path, so that it does not matter how dots and slashes get resolved later. */
export function asksForRuntime({ url = "" }: IncomingMessage): boolean {
  return RUNTIME_PATH.test(decode(url.replace(/\?.*/, "")));
}

/** For requests and responses alike. `Host` stays, so that the Worker sees the public origin. */
export function passableHeaders({ headers }: IncomingMessage): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(
      ([name]) => !RUNTIME_HEADER.test(name) && !FORWARDED_HEADER.test(name) && !ONE_CONNECTION_ONLY.has(name),
    ),
  );
}
