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

/** Takes JSON in pieces that may be cut anywhere, and parses the items of its outermost lists as they come. */
class ListParser<Item> {
  /** The JSON so far, in which each outermost list holds only its own number. */
  #outline = "";
  #unparsed = "";
  #lists = 0;
  /** How many brackets and braces are open, counted from an outermost list's own. */
  #depth = 0;
  #inString = false;
  #isEscaped = false;

  /** Gives the items that this piece completes, some at a time, with the number of their list. */
  *parse(text: string): Generator<{ list: number; items: Item[] }> {
    let start = 0;
    const take = (end: number): string => {
      const taken = this.#unparsed + text.slice(start, end);
      [this.#unparsed, start] = ["", end + 1];
      return taken;
    };
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (this.#inString) {
        at = this.#passString(text, at);
      } else if (character === '"') {
        this.#inString = true;
      } else if (this.#depth === 0) {
        if (character !== "[") continue;
        this.#outline += `${take(at)}[${this.#lists++}]`;
        this.#depth = 1;
      } else {
        if (character === "[" || character === "{") this.#depth++;
        else if (character === "]" || character === "}") this.#depth--;
        const isDue = this.#depth === 1 && character === "," && this.#unparsed.length + at - start > PIECE_CHARACTERS;
        if (this.#depth === 0 || isDue) yield { list: this.#lists - 1, items: JSON.parse(`[${take(at)}]`) };
      }
    }
    this.#unparsed += text.slice(start);
  }

  /** Goes on within a string, and gives the place of its closing quote, or else the text's end. */
  #passString(text: string, from: number): number {
    for (let start = from + Number(this.#isEscaped); ; ) {
      const quote = text.indexOf('"', start);
      const end = quote < 0 ? text.length : quote;
      let backslashes = 0;
      while (end - backslashes > start && text[end - backslashes - 1] === "\\") backslashes++;
      const isEscaped = backslashes % 2 === 1;
      if (quote < 0 || !isEscaped) {
        [this.#inString, this.#isEscaped] = [quote < 0, isEscaped];
        return end;
      }
      start = quote + 1;
    }
  }

  /** Parses what lay outside the lists, and puts these lists in their places. */
  finish<Value>(lists: Item[][]): Value {
    if (this.#depth > 0) throw new SyntaxError("The JSON ends within a list.");
    return JSON.parse(this.#outline + this.#unparsed, (_, value) => (Array.isArray(value) ? lists[value[0]] : value));
  }
}

type Texts = AsyncIterable<string> | Iterable<string>;

/** Gives what `JSON.parse` would for the texts joined. `onItem` sees each item of the outermost lists at once. */
export async function parseJsonPieces<Value, Item>(texts: Texts, onItem?: (item: Item) => void): Promise<Value> {
  const parser = new ListParser<Item>();
  const lists: Item[][] = [];
  for await (const text of texts) {
    for (const { list, items } of parser.parse(text)) {
      lists[list] ??= [];
      for (const item of items) {
        lists[list].push(item);
        onItem?.(item);
      }
    }
  }
  return parser.finish(lists);
}

/** Gives the items of the outermost lists in turn, and keeps none of them. */
export async function* streamJsonItems<Item>(texts: Texts): AsyncGenerator<Item> {
  const parser = new ListParser<Item>();
  for await (const text of texts) for (const { items } of parser.parse(text)) yield* items;
  parser.finish([]);
}
