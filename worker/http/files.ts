import { create as attachment } from "content-disposition";
import type { InputFile } from "../../core/formats/input-file.ts";

export async function inputFile(file: File): Promise<InputFile> {
  return { name: file.name.slice(-200), bytes: await file.bytes() };
}

/** Always an attachment, so that a browser never renders what a user uploaded. */
export function download(body: BodyInit, name: string, mediaType = "application/octet-stream"): Response {
  return new Response(body, { headers: { "Content-Type": mediaType, "Content-Disposition": attachment(name) } });
}
