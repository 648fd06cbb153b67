import { create as attachment } from "content-disposition";
import type { InputFile } from "../../core/formats/input-file.ts";

export async function inputFile(file: File): Promise<InputFile> {
  return { name: file.name.slice(-200).toWellFormed(), bytes: await file.bytes() };
}

/** A name from a user must not choose the folder, or make a hidden file such as `.profile` there. */
const plainName = (name: string): string => name.replace(/^\.|[/\\\p{Cc}\p{Bidi_Control}]/gu, "_");

/** Always an attachment, so that a browser never renders what a user uploaded. */
export function download(body: BodyInit, name: string, mediaType = "application/octet-stream"): Response {
  return new Response(body, {
    headers: { "Content-Type": mediaType, "Content-Disposition": attachment(plainName(name)) },
  });
}
