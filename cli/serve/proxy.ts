/**
 * The public port, which stands in front of Miniflare. Miniflare is a development tool: it hands any stored object to
 * whoever asks at its own paths or with its own headers, and it believes the address and the protocol that a client
 * claims. The proxy refuses those paths, drops those headers, and tells the Worker itself who is asking.
 */

import { once } from "node:events";
import {
  Agent,
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  request,
  type ServerResponse,
  STATUS_CODES,
} from "node:http";
import { isIP, Socket } from "node:net";
import { finished, pipeline } from "node:stream/promises";
import type { Problem } from "../../worker/api-types.ts";
import { causeOf, Failure } from "../terminal/terminal.ts";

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

function isWellAddressed({ url = "", headers }: IncomingMessage): boolean {
  return url.startsWith("/") && PLAIN_HOST.test(headers.host ?? "");
}

/** Looks anywhere in the path, so that it does not matter how dots and slashes get resolved later. */
function asksForRuntime({ url = "" }: IncomingMessage): boolean {
  return RUNTIME_PATH.test(decode(url.replace(/\?.*/, "")));
}

/** Filters the headers of a request or a response. `Host` stays, so that the Worker sees the public origin. */
function passableHeaders({ headers }: IncomingMessage): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(
      ([name]) => !RUNTIME_HEADER.test(name) && !FORWARDED_HEADER.test(name) && !ONE_CONNECTION_ONLY.has(name),
    ),
  );
}

/** What the operator says about a reverse proxy in front of the server. */
export interface Forwarding {
  publicUrl?: URL;
  trustProxy?: boolean;
}

/** Only the last entry comes from the reverse proxy. Those before it came with the request, and anyone can forge them. */
function forwardedAddress({ headers }: IncomingMessage): string | undefined {
  const last = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isIP(last) ? last : undefined;
}

/** Tells the Worker who is asking, and at which origin. Miniflare makes the URL from the Host and the protocol. */
function visitHeaders(incoming: IncomingMessage, { publicUrl, trustProxy }: Forwarding): OutgoingHttpHeaders {
  return {
    "cf-connecting-ip": (trustProxy && forwardedAddress(incoming)) || incoming.socket.remoteAddress,
    ...(publicUrl && { host: publicUrl.host, "x-forwarded-proto": publicUrl.protocol.replace(":", "") }),
  };
}

type Done = (error?: Error | null) => void;

/**
 * A socket that goes on reading after a write has failed. workerd hangs up as soon as it has refused an upload, and an
 * ordinary socket would then be destroyed by its next write, with the refusal still unread. A connection that is
 * really lost still fails, on the reading side.
 */
class ReplySocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: Done): void {
    super._write(chunk, encoding, () => done());
  }

  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: Done): void {
    super._writev?.(chunks, () => done());
  }
}

/** How long requests under way get to finish once the server is told to stop. */
const GRACE_MS = 5_000;

interface PublicPort {
  url: string;
  close(): Promise<void>;
}

interface Route extends Forwarding {
  worker: URL;
}

function refuse(response: ServerResponse, status: number, code: string, detail: string): void {
  const problem: Problem = { type: "about:blank", title: STATUS_CODES[status] ?? "", status, code, detail };
  response.writeHead(status, { "content-type": "application/problem+json" }).end(JSON.stringify(problem));
}

/** workerd closes a connection that has been idle for five seconds, so these are given up sooner. */
const keptConnections = new Agent({ keepAlive: true, timeout: 2_000 });

/** Only such a request shares a connection, since it can be sent again if that connection has just been closed. */
function isPlainRead({ method, headers }: IncomingMessage): boolean {
  return method === "GET" && !headers["content-length"] && !headers["transfer-encoding"];
}

function ask(route: Route, incoming: IncomingMessage, response: ServerResponse): Promise<IncomingMessage> {
  const [host, port] = [route.worker.hostname, Number(route.worker.port)];
  const isRead = isPlainRead(incoming);
  return new Promise((resolve, reject) => {
    const outgoing = request({
      method: incoming.method,
      path: incoming.url,
      headers: { ...passableHeaders(incoming), ...visitHeaders(incoming, route) },
      ...(isRead
        ? { host, port, agent: keptConnections }
        : { createConnection: () => new ReplySocket().setNoDelay().connect(port, host) }),
    });
    outgoing.on("response", resolve).on("error", (error) => {
      const isAwaited = !response.headersSent && !response.destroyed;
      if (outgoing.reusedSocket && isAwaited) resolve(ask(route, incoming, response));
      else reject(error);
    });
    if (isRead) outgoing.end();
    else incoming.pipe(outgoing);
    response.once("close", () => outgoing.destroy());
  });
}

/**
 * The Worker may refuse an upload without reading it. Closing on a client that is still sending would lose it the
 * refusal, so the rest is read and dropped. Node's limit on the time for a request bounds that.
 */
async function dropUnread(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  incoming.unpipe().resume();
  if (!response.shouldKeepAlive) await finished(incoming);
}

async function forward(route: Route, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    const reply = await ask(route, incoming, response);
    response.writeHead(reply.statusCode ?? 502, passableHeaders(reply));
    await pipeline(reply, response, { end: false });
    await dropUnread(incoming, response);
    response.end();
  } catch {
    incoming.unpipe().resume();
    if (response.headersSent) response.destroy();
    else refuse(response, 502, "unavailable", "The server is restarting. Try again in a moment.");
  }
}

/** Takes the public port, and passes on to the Worker what may be passed on. */
export async function openProxy(route: Route, host: string, port: number): Promise<PublicPort> {
  const server = createServer((incoming, response) => {
    if (!isWellAddressed(incoming)) refuse(response, 400, "bad_address", "Send a plain Host header and a path.");
    else if (asksForRuntime(incoming)) refuse(response, 404, "not_found", "There is nothing at this address.");
    else void forward(route, incoming, response);
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw new Failure(`Cannot listen on port ${port}: ${causeOf(error)}. Choose another with --port.`);
  });
  const address = server.address();
  return {
    url: `http://${host}:${typeof address === "object" ? address?.port : port}`,
    async close() {
      setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
      await once(server.close(), "close");
    },
  };
}
