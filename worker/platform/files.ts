import { create as attachment } from "content-disposition";

/** A name from a user must not choose the folder, or make a hidden file such as `.profile` there. */
const plainName = (name: string): string => name.replace(/^\.|[/\\\p{Cc}\p{Bidi_Control}]/gu, "_");

/** Always an attachment, so that a browser never renders what a user uploaded. */
export function download(body: BodyInit, name: string, mediaType = "application/octet-stream"): Response {
  return new Response(body, {
    headers: { "Content-Type": mediaType, "Content-Disposition": attachment(plainName(name)) },
  });
}
