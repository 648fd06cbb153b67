import type { InputFile } from "../../core/formats/input-file.ts";

/**
 * Stands for a file in a form, with its name and size. A real `File` gives only copies of its bytes, and the
 * validators keep their own until the request ends. This one's content is read through `inputFile` alone.
 */
export class ReceivedFile extends File {
  readonly input: InputFile;
  readonly #size: number;

  constructor({ name, type }: File, bytes: Uint8Array) {
    super([], name, { type });
    this.input = { name: name.slice(-200).toWellFormed(), bytes };
    this.#size = bytes.length;
  }

  override get size(): number {
    return this.#size;
  }
}

/** Leaves one copy of each file. Hono's own reader would keep the whole body beside the form. */
export async function readForm(request: Request): Promise<FormData> {
  const form = new FormData();
  for (const [field, value] of await request.formData()) {
    form.append(field, typeof value === "string" ? value : new ReceivedFile(value, await value.bytes()));
  }
  return form;
}
