import { describe, expect, it } from "vitest";
import { typedIn } from "../../../site/src/ui/forms/edits.ts";
import { partsOfMessage, plainMessage } from "../../../site/src/ui/wording/messages.ts";

describe("a refusal on a page", () => {
  it("has its times and commands marked, and no option of the CLI", () => {
    const parts = partsOfMessage(
      "It opens at 2027-03-01T12:00:00.000Z. Start early (--early), or run `termboard score`.",
    );
    expect(parts.map(({ kind, text }) => (kind === "text" ? text : `<${kind} ${text}>`)).join("")).toBe(
      "It opens at <time 2027-03-01T12:00:00.000Z>. Start early, or run <code termboard score>.",
    );
  });

  it("names fields as their forms do", () => {
    const detail = "dailyQuota: Give at least 1.\nconditions.0.closesAt: Give a real date.";
    expect(plainMessage({ code: "invalid_request", detail })).toBe(
      "Daily limit: Give at least 1.\nCondition 1, deadline: Give a real date.",
    );
  });

  it.each(['The name "`a` (--b) 2027-03-01T12:00:00.000Z" is taken.', "out.txt: It is empty."])(
    "leaves people's own text alone: %s",
    (detail) => expect(plainMessage({ code: "other", detail })).toBe(detail),
  );
});

it("what was typed is listed under its labels, with a date as one entry and no secret", () => {
  const sent = "extraQuota=17&closes-day=2027-03-01&closes-time=&closes-zone=AoE&opens-day=&opens-zone=AoE&blind=on";
  const fields = new URLSearchParams(`${sent}&token=secret&action=save&_id=1`);
  expect(typedIn({ fields, text: (name) => fields.get(name) ?? "" })).toEqual([
    { label: "Extra quota", value: "17" },
    { label: "Deadline", value: "2027-03-01 AoE" },
    { label: "Blind scores", value: "Ticked" },
  ]);
});
