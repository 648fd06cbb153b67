import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { isIP } from "node:net";

/** What the operator says about a reverse proxy in front of the server. */
export interface Forwarding {
  publicUrl?: URL;
  trustProxy?: boolean;
}

/** Only the last entry is the proxy's own word. Those before it came with the request, and anyone can write them. */
function forwardedAddress({ headers }: IncomingMessage): string | undefined {
  const last = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return isIP(last) ? last : undefined;
}

/** Tells the Worker who is asking, and at which origin. Miniflare makes the URL from the Host and the protocol. */
export function visitHeaders(incoming: IncomingMessage, { publicUrl, trustProxy }: Forwarding): OutgoingHttpHeaders {
  return {
    "cf-connecting-ip": (trustProxy && forwardedAddress(incoming)) || incoming.socket.remoteAddress,
    ...(publicUrl && { host: publicUrl.host, "x-forwarded-proto": publicUrl.protocol.replace(":", "") }),
  };
}
