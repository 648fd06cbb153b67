/**
 * A test set or an output as JSON, with neither its whole text nor all its bytes in memory. Either would be as large as
 * the data again, and the text takes two bytes a character as soon as one is beyond Latin-1. Only lists are long, so
 * they are written and parsed some items at a time.
 */
const ITEMS_PER_TEXT = 20;
const PIECE_CHARACTERS = 65_536;

/** Bytes that are made only as they are taken. */
export interface Pieces extends Iterable<Uint8Array> {
  byteLength(): number;
}

/** The bytes of `JSON.stringify(value)`, for plain data. */
export function jsonPieces(value: object): Pieces {
  return {
    [Symbol.iterator]: () => encoded(textsOf(value)),
    byteLength: () => encoded(textsOf(value)).reduce((sum, { length }) => sum + length, 0),
  };
}

function* encoded(texts: Iterable<string>): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  let piece = "";
  for (const text of texts) {
    if (piece.length > PIECE_CHARACTERS) {
      yield encoder.encode(piece);
      piece = "";
    }
    piece += text;
  }
  yield encoder.encode(piece);
}

function* textsOf(value: unknown): Generator<string> {
  if (typeof value !== "object" || value === null) {
    yield JSON.stringify(value ?? null);
  } else if (!Array.isArray(value)) {
    yield "{";
    const entries = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [key, field]] of entries.entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* textsOf(field);
    }
    yield "}";
  } else {
    yield "[";
    for (let start = 0; start < value.length; start += ITEMS_PER_TEXT) {
      if (start > 0) yield ",";
      // The items of a short list, such as a test set's conditions, may be large themselves.
      if (value.length > ITEMS_PER_TEXT) yield JSON.stringify(value.slice(start, start + ITEMS_PER_TEXT)).slice(1, -1);
      else yield* eachOf(value);
    }
    yield "]";
  }
}

function* eachOf(items: unknown[]): Generator<string> {
  for (const [index, item] of items.entries()) {
    if (index > 0) yield ",";
    yield* textsOf(item);
  }
}

/**
 * Gives what `JSON.parse` would for the texts joined. The outermost lists are parsed as they come, and the rest last.
 * `onItem` sees each of their items as soon as it is there.
 */
export async function parseJsonPieces<Value, Item>(
  texts: AsyncIterable<string> | Iterable<string>,
  onItem?: (item: Item) => void,
): Promise<Value> {
  const lists: Item[][] = [];
  /** The JSON so far, with each list holding only its number. */
  let outline = "";
  let unparsed = "";
  /** Of brackets and braces, from a list's own. */
  let depth = 0;
  let inString = false;
  let isEscaped = false;
  for await (const text of texts) {
    let start = 0;
    const take = (end: number): string => {
      const taken = unparsed + text.slice(start, end);
      [unparsed, start] = ["", end + 1];
      return taken;
    };
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (inString) {
        inString = isEscaped || character !== '"';
        isEscaped = !isEscaped && character === "\\";
      } else if (character === '"') {
        inString = true;
      } else if (depth === 0) {
        if (character !== "[") continue;
        outline += `${take(at)}[${lists.push([]) - 1}]`;
        depth = 1;
      } else {
        if (character === "[" || character === "{") depth++;
        else if (character === "]" || character === "}") depth--;
        const isDue = depth === 1 && character === "," && unparsed.length + at - start > PIECE_CHARACTERS;
        if (depth > 0 && !isDue) continue;
        for (const item of JSON.parse(`[${take(at)}]`)) {
          lists[lists.length - 1].push(item);
          onItem?.(item);
        }
      }
    }
    unparsed += text.slice(start);
  }
  if (depth > 0) throw new SyntaxError("The JSON ends within a list.");
  return JSON.parse(outline + unparsed, (_, value) => (Array.isArray(value) ? lists[value[0]] : value));
}
