import { hc } from "hono/client";
import type { Api } from "../../worker/api-types.ts";
import { Failure } from "../terminal/terminal.ts";
import { DEFAULT_PORT, HOST } from "./address.ts";
import { send } from "./send.ts";

export interface Connection {
  origin: string;
  /** A call that does not succeed throws a Failure. */
  api: ReturnType<typeof hc<Api>>["api"]["v1"];
}

/** Without a token, the calls are made as a visitor. */
export function connect(origin: string, token?: string): Connection {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  return { origin, api: hc<Api>(origin, { headers, fetch: send }).api.v1 };
}

function originOfUser(): string {
  const address = process.env.TERMBOARD_URL?.trim() || `http://${HOST}:${DEFAULT_PORT}`;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Failure(`TERMBOARD_URL is "${address}", but it must be a whole address, such as https://example.org.`);
  }
  return new URL(address).origin;
}

/** Connects to TERMBOARD_URL with TERMBOARD_TOKEN, which must be set. */
export function connectAsUser(): Connection {
  const origin = originOfUser();
  const token = process.env.TERMBOARD_TOKEN?.trim();
  if (!token) {
    throw new Failure("Set TERMBOARD_TOKEN to your team's token, or to the organiser's that `termboard serve` names.");
  }
  if (/[^ -~]/.test(token)) throw new Failure("TERMBOARD_TOKEN holds a character that no token has; copy it again.");
  return connect(origin, token);
}

export function connectAsVisitor(): Connection {
  return connect(originOfUser());
}

/** Connects with the token if there is one, for calls that visitors may make too. */
export function connectAsAnyone(): Connection {
  return process.env.TERMBOARD_TOKEN?.trim() ? connectAsUser() : connectAsVisitor();
}

/** The typed client puts a parameter into the path as it is, where a slash or a dot could lead to another call. */
export function pathPart(idOrName: string): string {
  if (/^\.{0,2}$/.test(idOrName)) throw new Failure(`"${idOrName}" cannot stand in an address. Give the id.`);
  return encodeURIComponent(idOrName);
}
