/**
 * JSON as UTF-8, without the whole text in between, which takes twice the room of its bytes as soon as it has one
 * character beyond Latin-1. Lists are written a few items at a time: once to count the bytes, and once into place.
 */
const ITEMS_PER_PIECE = 20;

/** The bytes of `JSON.stringify(value)`, for plain data, with as many spare bytes before and after them as asked. */
export function jsonBytes(value: object, { before = 0, after = 0 } = {}): Uint8Array {
  const encoder = new TextEncoder();
  const length = piecesOf(value).reduce((sum, piece) => sum + encoder.encode(piece).length, 0);
  const bytes = new Uint8Array(before + length + after);
  let offset = before;
  for (const piece of piecesOf(value)) offset += encoder.encodeInto(piece, bytes.subarray(offset)).written;
  return bytes;
}

function* piecesOf(value: unknown): Generator<string> {
  if (typeof value !== "object" || value === null) {
    yield JSON.stringify(value ?? null);
  } else if (!Array.isArray(value)) {
    yield "{";
    const entries = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [key, field]] of entries.entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* piecesOf(field);
    }
    yield "}";
  } else {
    yield "[";
    for (let start = 0; start < value.length; start += ITEMS_PER_PIECE) {
      if (start > 0) yield ",";
      // The items of a short list, such as a test set's conditions, may be large themselves.
      if (value.length > ITEMS_PER_PIECE)
        yield JSON.stringify(value.slice(start, start + ITEMS_PER_PIECE)).slice(1, -1);
      else yield* eachOf(value);
    }
    yield "]";
  }
}

function* eachOf(items: unknown[]): Generator<string> {
  for (const [index, item] of items.entries()) {
    if (index > 0) yield ",";
    yield* piecesOf(item);
  }
}
