/**
 * Reads multipart forms. `request.formData()` holds each file twice while it reads, and a `File` gives only copies of
 * its bytes. For the largest zip, either would fill an isolate. So a body is read into one buffer, and its files are
 * handed on as views of it.
 */

import { getMultipartBoundary, type MultipartPart, parseMultipart } from "@remix-run/multipart-parser";
import type { InputFile } from "../../core/formats/files/input-file.ts";

const GROWTH = 4;
const LONGEST_NAME = 200;
/** This limits a form's headers and text fields together, since text can take five times its bytes. */
const MOST_TEXT_BYTES = 1024 * 1024;

/**
 * A file of a form, which owns its bytes until a route takes them. It is a `File` because Hono's client and validator
 * pass nothing else through a form. The runtime would copy the bytes, so it is not given them: never make this file the
 * body of a real request or response.
 */
class UploadedFile extends File {
  readonly #size: number;
  #bytes?: Uint8Array;

  constructor(name: string, bytes: Uint8Array) {
    super([], name);
    this.#size = bytes.length;
    this.#bytes = bytes;
  }

  view(): InputFile {
    if (!this.#bytes) throw new Error(`${this.name} was read after a route had taken it.`);
    return { name: this.name.slice(-LONGEST_NAME).toWellFormed(), bytes: this.#bytes };
  }

  take(): InputFile {
    const file = this.view();
    this.#bytes = undefined;
    return file;
  }

  // The rest gives the same answers as any other `File`, from a copy of the bytes.

  override get size(): number {
    return this.#size;
  }

  override slice(start?: number, end?: number): Blob {
    return new Blob([this.view().bytes.slice(start, end)]);
  }

  override arrayBuffer(): ReturnType<Blob["arrayBuffer"]> {
    return this.slice().arrayBuffer();
  }

  override bytes(): ReturnType<Blob["bytes"]> {
    return this.slice().bytes();
  }

  override text(): Promise<string> {
    return this.slice().text();
  }

  override stream(): ReturnType<Blob["stream"]> {
    return this.slice().stream();
  }
}

function requireUploaded(file: File): UploadedFile {
  if (file instanceof UploadedFile) return file;
  throw new Error("A route that takes files must have the `upload` middleware.");
}

/** Gives a form's file without copying it. The form keeps the bytes in memory until the request ends. */
export function inputFile(file: File): InputFile {
  return requireUploaded(file).view();
}

/** Moves a file out of its form, so that its memory is freed as soon as the caller lets go of it. */
export function takeFile(file: File): InputFile {
  return requireUploaded(file).take();
}

/**
 * Gives nothing for a body of more than `maxBytes`, and reads none of one that declares so. Throws unless it is a whole
 * multipart form, with little in it but files.
 */
export async function readMultipart(request: Request, maxBytes: number): Promise<FormData | undefined> {
  const body = await readBody(request, maxBytes);
  return body && parseForm(body, request.headers.get("Content-Type") ?? "");
}

async function readBody({ headers, body }: Request, maxBytes: number): Promise<Uint8Array | undefined> {
  const room = Number(headers.get("Content-Length") ?? maxBytes);
  if (!(room <= maxBytes)) return undefined;
  let buffer = new Uint8Array();
  let length = 0;
  for await (const chunk of body ?? []) {
    const end = length + chunk.length;
    if (end > room) return undefined;
    if (end > buffer.length) buffer = grown(buffer, end, room);
    buffer.set(chunk, length);
    length = end;
  }
  return buffer.subarray(0, length);
}

/**
 * Grows a buffer in steps that end at `room`. So a sender that declares a length and sends nothing takes no memory, and
 * the last copy is a small one.
 */
function grown(buffer: Uint8Array, needed: number, room: number): Uint8Array<ArrayBuffer> {
  let size = room;
  while (size / GROWTH >= needed) size /= GROWTH;
  const larger = new Uint8Array(Math.ceil(size));
  larger.set(buffer);
  return larger;
}

function parseForm(body: Uint8Array, type: string): FormData {
  const options = { boundary: getMultipartBoundary(type) ?? "", maxFileSize: body.length };
  const parts = [...parseMultipart(body, options)];
  let room = MOST_TEXT_BYTES;
  function decode(bytes: Uint8Array): string {
    room -= bytes.length;
    if (room < 0) throw new RangeError("The form has too much text.");
    return new TextDecoder().decode(bytes);
  }
  // The parser refuses a header that is not UTF-8, and curl sends a file's name in the encoding of its system.
  const heads = [...parseMultipart(new TextEncoder().encode(outlineOf(body, parts).map(decode).join("")), options)];
  // A file that is the lesser part of the body is copied out. It would keep the others in memory after they are read.
  const bytesOf = (part: MultipartPart): Uint8Array =>
    part.content.length === 1 && 2 * part.size > body.buffer.byteLength ? part.content[0] : part.bytes;
  const form = new FormData();
  for (const [index, { name = "", filename }] of heads.entries()) {
    const bytes = bytesOf(parts[index]);
    // A browser sends a field where no file was chosen as an empty file with no name.
    const isText = filename === undefined || (filename === "" && bytes.length === 0);
    form.append(name, isText ? decode(bytes) : new UploadedFile(filename, bytes));
  }
  return form;
}

/** Gives the body without its parts' contents, which are views of it. */
function outlineOf(body: Uint8Array, parts: MultipartPart[]): Uint8Array[] {
  const contents = parts.flatMap(({ content }) => content);
  const starts = [0, ...contents.map(({ byteOffset, length }) => byteOffset - body.byteOffset + length)];
  const ends = [...contents.map(({ byteOffset }) => byteOffset - body.byteOffset), body.length];
  return starts.map((start, index) => body.subarray(start, ends[index]));
}

/** Converts the files that a page made itself, so that a route can read them like those that were uploaded. */
export async function asReceived(given: FormData): Promise<FormData> {
  const form = new FormData();
  for (const [field, value] of given) {
    const isReady = typeof value === "string" || value instanceof UploadedFile;
    form.append(field, isReady ? value : new UploadedFile(value.name, await value.bytes()));
  }
  return form;
}
