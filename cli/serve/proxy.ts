import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse, STATUS_CODES } from "node:http";
import { finished, pipeline } from "node:stream/promises";
import type { Problem } from "../../worker/api-types.ts";
import { causeOf, Failure } from "../terminal/failure.ts";
import { HOST } from "./address.ts";
import { type Forwarding, visitHeaders } from "./forwarding.ts";
import { asksForRuntime, isWellAddressed, passableHeaders } from "./proxy-rules.ts";
import { ReplySocket } from "./reply-socket.ts";

/** How long requests under way get to finish once the server is told to stop. */
const GRACE_MS = 5_000;

export interface PublicPort {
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

function ask(route: Route, incoming: IncomingMessage, response: ServerResponse): Promise<IncomingMessage> {
  const { worker } = route;
  return new Promise((resolve, reject) => {
    const outgoing = request({
      method: incoming.method,
      path: incoming.url,
      headers: { ...passableHeaders(incoming), ...visitHeaders(incoming, route) },
      createConnection: () => new ReplySocket().setNoDelay().connect(Number(worker.port), worker.hostname),
    });
    incoming.pipe(outgoing.on("response", resolve).on("error", reject));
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
export async function openProxy(route: Route, port: number): Promise<PublicPort> {
  const server = createServer((incoming, response) => {
    if (!isWellAddressed(incoming)) refuse(response, 400, "bad_address", "Send a plain Host header and a path.");
    else if (asksForRuntime(incoming)) refuse(response, 404, "not_found", "There is nothing at this address.");
    else void forward(route, incoming, response);
  });
  await once(server.listen(port, HOST), "listening").catch((error) => {
    throw new Failure(`Cannot listen on port ${port}: ${causeOf(error)}. Choose another with --port.`);
  });
  const address = server.address();
  return {
    url: `http://${HOST}:${typeof address === "object" ? address?.port : port}`,
    async close() {
      setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
      await once(server.close(), "close");
    },
  };
}
