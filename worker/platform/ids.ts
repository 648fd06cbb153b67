import { writePieces } from "./bucket.ts";

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function randomHex(bytes: number): string {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)));
}

export function newId(): string {
  return randomHex(10);
}

export async function sha256(content: string | Uint8Array): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

export async function sha256OfPieces(pieces: Iterable<Uint8Array>): Promise<string> {
  const stream = new crypto.DigestStream("SHA-256");
  await writePieces(pieces, stream);
  return hex(new Uint8Array(await stream.digest));
}
