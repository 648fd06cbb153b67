/** Makes each piece only when the stream has taken the last, and closes it. */
export async function writePieces(pieces: Iterable<Uint8Array>, stream: WritableStream<Uint8Array>): Promise<void> {
  const writer = stream.getWriter();
  for (const piece of pieces) await writer.write(piece);
  await writer.close();
}
