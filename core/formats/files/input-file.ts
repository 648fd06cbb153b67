/** Turns the bytes of a user's file into text, and explains what is wrong if they are not text. */
import { type Problem, Refusal } from "../../base/refusal.ts";
import { count, quote } from "../../base/wording.ts";
import { gunzip, isGzip, isZip } from "./archives.ts";
import type { Limits } from "./limits.ts";
import { lineCounter } from "./lines.ts";

type Decoder = InstanceType<typeof TextDecoder>;

export interface InputFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** A file that was joined from several lists them here, each with the line on which it begins. */
  readonly parts?: readonly { name: string; firstLine: number }[];
}

/** Refuses a file that is too large, and unpacks one that is gzipped. */
export function unwrapFile({ name, bytes }: InputFile, limits: Limits): InputFile {
  if (bytes.length > limits.fileBytes) {
    const message = `The file has ${count(bytes.length, "byte")}, and the limit is ${count(limits.fileBytes, "byte")}. Check that it is the right file; \`termboard score\` takes any size offline.`;
    throw new Refusal({ code: "file_too_large", message, file: name });
  }
  return { name, bytes: isGzip(bytes) ? gunzip({ name, bytes, mostBytes: limits.fileBytes }) : bytes };
}

const BYTE_ORDER_MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** The encoding that a file's byte order mark states. As in the Encoding Standard, it overrules a named one. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}

/** The text of a file, without its byte order mark. */
export function decodeFile(input: InputFile, limits: Limits, named = "utf-8"): string {
  const { name: file, bytes } = unwrapFile(input, limits);
  if (isZip({ name: file, bytes })) {
    const message = "The file is a zip, or a document that is saved as one. Give a single file of text here.";
    throw new Refusal({ code: "misplaced_file", message, file });
  }
  const encoding = markedEncoding(bytes) ?? named;
  const decoder = decoderFor(encoding);
  const text = decodeStrictly(decoder, bytes);
  // UTF-16 without a byte order mark can be valid UTF-8, but it is full of NULs.
  if (text === undefined || text.includes("\0")) {
    const line = firstGarbledLine(bytes, encoding);
    throw new Refusal({ ...describeGarbling(decoder.encoding), file, line });
  }
  if (!decoder.encoding.startsWith("utf-") && garblingTest(decoder.encoding)(text)) {
    const message = `Read as ${decoder.encoding}, the text is garbled, because the file is UTF-8. Leave the encoding out, and save any file that goes with this one as UTF-8 too.`;
    throw new Refusal({ code: "wrong_encoding", message, file, line: lineCounter(text)(text.search(/\P{ASCII}/u)) });
  }
  if (!/\S/.test(text)) {
    const message = "The file is empty. Check that it was saved in full, and send it again.";
    throw new Refusal({ code: "empty_file", message, file });
  }
  return text;
}

function decoderFor(encoding: string): Decoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
  } catch {
    const message = `There is no encoding ${quote(encoding)}. Give a name such as utf-8, windows-1252, utf-16le or shift_jis.`;
    throw new Refusal({ code: "unknown_encoding", message });
  }
}

function decodeStrictly(decoder: Decoder, bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function describeGarbling(encoding: string): Problem {
  if (encoding !== "utf-8") {
    return {
      code: "wrong_encoding",
      message: `The file is not ${encoding} text. Name its encoding, or save it as UTF-8.`,
    };
  }
  const message =
    'The file is not UTF-8 text: it may be Windows-1252 or UTF-16 with no byte order mark, or hold binary data such as NUL bytes. Save it as UTF-8, with "Save as" in your editor or with `iconv -f UTF-16 -t UTF-8` (or `-f WINDOWS-1252`).';
  return { code: "not_utf8", message };
}

function firstGarbledLine(bytes: Uint8Array, encoding: string): number {
  const garbled = new TextDecoder(encoding).decode(bytes);
  return lineCounter(garbled)(garbled.search(/[\0\uFFFD]/));
}

/** The characters that an encoding makes of a range of bytes, as a class of a regular expression. */
function readAs(encoding: string, first: number, last: number): string {
  const bytes = Uint8Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  return `[${new TextDecoder(encoding).decode(bytes).replace(/\p{ASCII}/gu, "")}]`;
}

/**
 * Makes a test for UTF-8 that was read in an encoding of one byte a character, so that "é" has become "Ã©". Such an
 * encoding takes any bytes, so only the text shows the mistake: all that it has beyond ASCII has the shape of UTF-8.
 */
export function garblingTest(encoding: string): (text: string) => boolean {
  const next = readAs(encoding, 0x80, 0xbf);
  // The byte 0xdf is left out. In UTF-8 it begins only N'Ko letters, and in Windows-1252 it is the ß of "Spaß…".
  const [ofTwo, ofMore] = [readAs(encoding, 0xc2, 0xde), readAs(encoding, 0xe0, 0xf4)];
  const character = `(?:${ofTwo}${next}|${ofMore}${next}{2,3})`;
  // After two capitals, such a sequence is more likely a real letter and a sign, as in "CAFÉ…".
  const telltale = new RegExp(`(?<![A-Z]{2})${character}`);
  const every = new RegExp(character, "g");
  return (text) => telltale.test(text) && !/\P{ASCII}/u.test(text.replace(every, ""));
}
