import { getMultipartBoundary, type MultipartPart, parseMultipart } from "@remix-run/multipart-parser";
import type { InputFile } from "../../core/formats/files/input-file.ts";

// `request.formData()` holds each file twice while it reads, and a `File` gives only copies of its bytes. For the largest
// zip, either would fill an isolate. So a body is read into one buffer, and its files are handed on as they lie there.

const GROWTH = 4;
/** Of all that is no file. As text it could take five times its bytes. */
const MOST_TEXT_BYTES = 1024 * 1024;

/** Stands for a file in a form, with its name and size. To the runtime it is empty: read it through `inputFile`. */
export class ReceivedFile extends File {
  readonly input: InputFile;
  readonly #size: number;

  constructor(name: string, bytes: Uint8Array) {
    super([], name);
    this.input = { name: name.slice(-200).toWellFormed(), bytes };
    this.#size = bytes.length;
  }

  override get size(): number {
    return this.#size;
  }

  override slice(start?: number, end?: number): Blob {
    return new Blob([this.input.bytes.slice(start, end)]);
  }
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

/** In steps that end at `room`. Declaring a length and sending nothing takes no memory, and the last copy is small. */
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
    form.append(name, isText ? decode(bytes) : new ReceivedFile(filename, bytes));
  }
  return form;
}

/** The body without its parts' contents, which are views of it. */
function outlineOf(body: Uint8Array, parts: MultipartPart[]): Uint8Array[] {
  const contents = parts.flatMap(({ content }) => content);
  const starts = [0, ...contents.map(({ byteOffset, length }) => byteOffset - body.byteOffset + length)];
  const ends = [...contents.map(({ byteOffset }) => byteOffset - body.byteOffset), body.length];
  return starts.map((start, index) => body.subarray(start, ends[index]));
}

/** A page's form has the files that it received, and any that it made itself. */
export async function asReceived(given: FormData): Promise<FormData> {
  const form = new FormData();
  for (const [field, value] of given) {
    const isReady = typeof value === "string" || value instanceof ReceivedFile;
    form.append(field, isReady ? value : new ReceivedFile(value.name, await value.bytes()));
  }
  return form;
}
