// A scripted server, for what the real one does only on a bad day.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { inSample } from "../../files.ts";
import { runCli } from "../../server.ts";

const RECEIPT = {
  id: "s1",
  status: "queued",
  team: "A",
  system: "mine",
  quota: { limit: 10, left: 9, leftToday: null },
  warnings: [],
};
const SCORED = {
  id: "s1",
  status: "scored",
  scores: { bleu: 12.5 },
  signatures: { bleu: "x" },
  absent: {},
  warnings: [],
};

const json = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));
const hangUp = (response) => response.destroy();

/** Answers each request with the next of the replies. */
async function scripted(...replies) {
  const server = createServer((request, response) => request.resume().on("end", () => replies.shift()(response)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { TERMBOARD_URL: `http://127.0.0.1:${server.address().port}`, TERMBOARD_TOKEN: "token" };
}

const submit = (env, ...options) =>
  runCli(
    ["submit", "--task", "t", "--testset", "s", "--system", "mine", ...options, inSample("outputs/terse.txt")],
    env,
  );

test("submit rides out an outage while it waits", async () => {
  const env = await scripted(
    json(202, RECEIPT),
    hangUp,
    json(503, {}),
    json(200, { status: "scoring" }),
    json(200, SCORED),
  );
  const { code, stdout, stderr } = await submit(env, "--json");
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ status: "scored", scores: { bleu: 12.5 }, quota: { left: 9 } });
  expect(stderr.match(/not answering/g)).toHaveLength(1);
});

test("submit sends the file again after a lost connection or a failure of the server", async () => {
  const failure = json(500, { code: "internal_error", detail: "The server failed." });
  const { code, stdout, stderr } = await submit(
    await scripted(hangUp, failure, json(202, RECEIPT), json(200, SCORED)),
    "--json",
  );
  expect([code, JSON.parse(stdout).status]).toEqual([0, "scored"]);
  expect(stderr.match(/Trying again/g)).toHaveLength(1);
});

test("a call that could act twice is not sent again, and a server that hangs up gets one sentence", async () => {
  expect(await runCli(["team", "create", "A", "--task", "t"], await scripted(hangUp))).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: Cannot reach http.*TERMBOARD_URL.*\n$/),
  });
});

test("a submission that could not be scored fails, with the reason", async () => {
  const env = await scripted(json(202, RECEIPT), json(200, { ...SCORED, status: "failed", error: "Out of memory." }));
  const { code, stderr } = await submit(env, "--json");
  expect(code).toBe(1);
  expect(stderr).toContain("Out of memory.");
});

test("a server's text cannot steer the terminal, and stays whole in JSON", async () => {
  const text = "a\u001b[2J\u009b\r\u202eb";
  const refused = await submit(await scripted(json(422, { code: "bad", detail: text })));
  expect(refused.stderr).toBe("error: a\\u001b[2J\\u009b\\u000d\\u202eb\n");

  const { stdout } = await submit(await scripted(json(202, RECEIPT), json(200, { ...SCORED, team: text })), "--json");
  expect(stdout).toMatch(/^[\n -~]+$/);
  expect(JSON.parse(stdout).team).toBe(text);
});

test.each([
  ["another kind of server", (response) => response.end("<html>"), /^error: .*does not answer as Termboard.*\n$/],
  [
    "a redirect",
    (response) => response.writeHead(301, { location: "/new" }).end(),
    /^error: .*redirects to \/new.*\n$/,
  ],
])("%s gets one sentence", async (_, reply, sentence) => {
  expect(await submit(await scripted(reply))).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(sentence) });
});

test.each([
  ["no token", { TERMBOARD_TOKEN: "" }, /^error: Set TERMBOARD_TOKEN .*\n$/],
  ["a garbled token", { TERMBOARD_TOKEN: "“secret”" }, /^error: TERMBOARD_TOKEN holds (?!.*secret).*\n$/],
  ["half an address", { TERMBOARD_URL: "termboard" }, /^error: TERMBOARD_URL .*whole address.*\n$/],
])("%s gets one sentence", async (_, change, sentence) => {
  const env = { ...(await scripted()), ...change };
  expect(await submit(env)).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(sentence) });
});
