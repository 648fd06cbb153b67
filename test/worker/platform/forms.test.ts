import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inputFile, readMultipart } from "../../../worker/platform/forms.ts";
import { call, ORIGIN, ok, refusal, storedObjects } from "../installation.ts";
import { createTask, file, PERFECT } from "../shared-task.ts";

const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", " ", ";", "=", "%", "--", "\r\n", "\0"), size: "+1" });
const name = fc.string({ unit: fc.constantFrom(..."aé😀 ;=%'/."), minLength: 1 });
const upload = fc.oneof(fc.tuple(fc.uint8Array(), text, name), fc.constant(["", "", ""]));
const parts = fc.array(fc.tuple(fc.constantFrom("file", "team"), fc.oneof(text, upload)));

function inChunks(bytes, size) {
  return ReadableStream.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => bytes.slice(index * size, (index + 1) * size)),
  );
}

test("a form gives what the runtime's own reader gives, however its body is cut up", async () => {
  const property = fc.asyncProperty(parts, fc.constantFrom(3, 50, 1e6), fc.boolean(), async (given, size, declares) => {
    const form = new FormData();
    for (const [field, value] of [["system", "tern"], ...given]) {
      form.append(field, typeof value === "string" ? value : new File(value.slice(0, 2), value[2]));
    }
    const sent = new Response(form);
    const bytes = await sent.clone().bytes();
    const headers = new Headers(sent.headers);
    if (declares) headers.set("Content-Length", bytes.length);
    const read = await readMultipart(
      new Request(ORIGIN, { method: "POST", headers, body: inChunks(bytes, size) }),
      1e6,
    );
    const expected = [...(await sent.formData())].map(async ([field, value]) => [
      field,
      typeof value === "string" ? value : { name: value.name, bytes: await value.bytes() },
    ]);
    expect([...read].map(([field, value]) => [field, typeof value === "string" ? value : inputFile(value)])).toEqual(
      await Promise.all(expected),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const headers = { "Content-Type": "multipart/form-data; boundary=b" };
const part = (disposition, content) => `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${content}\r\n`;
const formWith = (fileName) =>
  `${part("name=system", "tern")}${part(`name=file; filename="${fileName}"`, PERFECT)}--b--`;

test("an upload that is cut off is refused, even after the last line of its file", async () => {
  const task = await createTask();
  const token = await task.team("Gulls");
  const body = formWith("output.txt");
  const before = await storedObjects();
  for (const end of [0, 20, -200, -8, -7, -4, -2, -1]) {
    const cut = { body: body.slice(0, end), headers };
    expect(await refusal(`POST ${task.set}/submissions`, token, cut)).toEqual([400, "invalid_request"]);
  }
  expect(await storedObjects()).toEqual(before);
  expect((await call(`POST ${task.set}/submissions`, token, { body, headers })).status).toBe(202);
});

test("a file is taken whatever the encoding of its name", async () => {
  const task = await createTask();
  const token = await task.team("Gulls");
  const body = new TextEncoder().encode(formWith("r?sultat.txt")).map((byte) => (byte === 0x3f ? 0xe9 : byte));
  const { id } = await ok(`POST ${task.set}/submissions`, token, { body, headers });
  expect(await ok(`GET /submissions/${id}/file`, token)).toBe(PERFECT);
});

test("megabytes that are no file are refused, in a field or after the form", async () => {
  const task = await createTask();
  const token = await task.team("Gulls");
  const text = "a".repeat(2 ** 21);
  for (const body of [`${part("name=file", text)}--b--`, `${formWith("output.txt")}\r\n${text}`]) {
    const reply = await call(`POST ${task.set}/submissions`, token, { body, headers });
    expect([reply.status, reply.body.detail]).toEqual([400, expect.stringContaining("file=@PATH")]);
  }
});

test("a test set's files may have 30 MB together", async () => {
  const task = await createTask();
  const large = file(new Uint8Array(8 * 2 ** 20));
  const { status, body } = await task.import({ testset: undefined, source: large, reference: [large, large, large] });
  expect([status, body.detail]).toEqual([413, expect.stringContaining("at most 30 MB")]);
});
