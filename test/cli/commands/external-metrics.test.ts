import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Outage, Refused } from "../../../cli/client/send.ts";
import { withLease } from "../../../cli/commands/external-metrics/external-scorer.ts";
import { KeptRunning, readScores } from "../../../cli/commands/external-metrics/scoring-command.ts";
import { writeFiles } from "../../files.ts";

it("reads decimals with a sign, an exponent or space around them, and passes over blank lines at the end", async () => {
  expect(await readScores(["1", " -0.5\t", "1e-05", ".25", "+3.", "", " "], 5)).toEqual([1, -0.5, 0.00001, 0.25, 3]);
});

it.each(["", " ", "NaN", "inf", "Infinity", "1e999", "0x10", "1,5", "1 2", "Loading…"])(
  "refuses the line %j of an outside command, and names it",
  async (line) => {
    await expect(readScores(["1", line, "3"], 3)).rejects.toThrow(/^Line 2 .* not a finite number/);
  },
);

it("reads sums with counts, after a byte order mark too", async () => {
  expect(await readScores(['\uFEFF{"count": 2, "sum": 1.5}', '{"sum":0,"count":0}'], 2)).toEqual([
    { sum: 1.5, count: 2 },
    { sum: 0, count: 0 },
  ]);
});

it.each([
  ['{"sum": 1, "count": -1}', "has a negative count"],
  ['{"sum": 1, "count": 1e-9}', "has a count between 0 and"],
  ['{"sum": 1e13, "count": 1}', "is beyond"],
  ['{"sum": NaN, "count": 1}', "not a finite number"],
  ['{"sum": 1}', "not a finite number"],
  ["0.5", "is a number, unlike the first"],
])("refuses %s after a sum with a count", async (line, cause) => {
  await expect(readScores(['{"sum": 1, "count": 1}', line], 2)).rejects.toThrow(new RegExp(`^Line 2 .*${cause}`));
});

describe("a command that keeps running", () => {
  const TWO = [{ output: "a\u2028b" }, {}];
  const never = new AbortController().signal;
  function shell(script, patience) {
    const command = new KeptRunning(["sh", "-c", script], patience);
    onTestFinished(() => command.close(AbortSignal.abort()));
    return command;
  }
  /** This answers each submission with the text, once it has read the empty line. */
  const answering = (text) => `while read -r line; do [ -n "$line" ] || printf '${text}'; done`;
  function isAlive(pid) {
    try {
      // A process whose parent was killed may stay a zombie, where nothing reaps it.
      return process.kill(pid, 0) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
      return false;
    }
  }

  it("is one process for all submissions, may end its lines with CRLF, and exits when its input ends", async () => {
    const command = shell(
      String.raw`n=0; while read -r line; do [ -n "$line" ] && printf '%s\r\n' $((n += 1)) || printf '\r\n'; done; exit 3`,
    );
    expect([await command.score(TWO, never), await command.score(TWO, never)]).toEqual([
      [1, 2],
      [3, 4],
    ]);
    await expect(command.close(never)).rejects.toThrow("exit code 3. The scores that it gave are stored.");
  });

  it.each([
    [answering(String.raw`1\n\n`), "ends after line 1, but there are 2 segments"],
    [answering(String.raw`1\n2\n3\n\n`), "Line 3 of the command's output is one too many"],
    ["echo 1; echo 2", "exited after 2 lines, with no empty one. With --keep-running"],
    ["sleep 600 & exit 1", "failed with exit code 1. With --keep-running"],
  ])("fails for %s", async (script, cause) => {
    await expect(shell(script).score(TWO, never)).rejects.toThrow(cause);
  });

  it("never has a line that is left over taken for the next submission's", async () => {
    const command = shell(answering(String.raw`1\n2\n\n3\n4\n\n`));
    expect(await command.score(TWO, never)).toEqual([1, 2]);
    await expect(command.score(TWO, never)).rejects.toThrow('printed "3" after the empty line');
  });

  it("gets a hint if it waits for its input to end, and is stopped with all that it started", async () => {
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => vi.restoreAllMocks());
    const path = writeFiles({ pid: [] })("pid");
    const stop = new AbortController();
    const scoring = shell(`(trap '' TERM; exec sleep 600) & echo $! >'${path}'; cat >/dev/null`, 50).score(
      TWO,
      stop.signal,
    );
    await vi.waitFor(() => expect(String(stderr.mock.calls)).toContain("has printed nothing yet"));
    const pid = await vi.waitUntil(() => Number(readFileSync(path, "utf8")));
    stop.abort(new Error("Stopped."));
    await expect(scoring).rejects.toThrow("Stopped.");
    await vi.waitFor(() => expect(isAlive(pid)).toBe(false));
  });
});

it("stops reading a command at the first line too many", async () => {
  function* endless() {
    for (;;) yield "1";
  }
  await expect(readScores(endless(), 3)).rejects.toThrow("Line 4 of the command's output is one too many");
});

it("keeps renewing a lease through an outage, and stops the work once the lease is lost", async () => {
  const lost = new Refused(409, { code: "lease_lost", detail: "It was leased again." });
  const renew = vi.fn().mockRejectedValueOnce(new Outage("Away.")).mockRejectedValueOnce(lost);
  const leases = { ":lease": { renew: { $post: renew }, $delete: async () => undefined } };
  const held = { lease: "one", expiresAt: new Date().toISOString() };
  const work = (signal) => once(signal, "abort").then(() => signal.throwIfAborted());
  await expect(withLease(leases, held, new AbortController().signal, work)).rejects.toBe(lost);
  expect(renew.mock.calls.map(([{ param }]) => param.lease)).toEqual(["one", "one"]);
});
