import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { startServer } from "../../server.ts";
import { queryState } from "../../server-internals.ts";
import { expectAccessible } from "../accessibility.ts";
import { describeInBrowser, drop, openAs, openPage, tabTo } from "../browser.ts";
import { createTask, OUTPUTS, upload, zipOf } from "../task.ts";

const HOSTILE = `<img src=x onerror="alert(1)">&amp;'`;

const button = (page, name) => page.getByRole("button", { name });
const link = (page, name) => page.getByRole("main").getByRole("link", { name, exact: true });
const shows = (page, text) => page.getByText(text).first().waitFor();
const shownToken = (page) => page.getByRole("region", { name: "Keep this token" }).getByRole("code").innerText();

async function downloaded(page, target) {
  const [file] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return readFileSync(await file.path(), "utf8");
}

describeInBrowser("a team in the browser", () => {
  let server = null;
  let open = null;

  beforeAll(async () => {
    server = await startServer();
    open = await createTask(server, "open", { registration: "open" });
  });

  const change = (path, json) => server.api(path, { method: "PATCH", json });
  const read = async (path, token) => (await server.api(path, { token })).json();
  const worksAsToken = async (token) => (await server.api("/session", { token })).ok;

  it("goes from registering to a new token, and its names stay text", { timeout: 180_000 }, async () => {
    await createTask(server, "pumps", { closesAt: "2099-03-01T12:00Z" });
    const page = await openPage(server, "/register/pumps", { permissions: ["clipboard-read", "clipboard-write"] });
    const addresses = [];
    page.on("request", (request) => addresses.push(request.url()));

    await expectAccessible(page);
    await page.getByLabel("Team name").fill(HOSTILE);
    await button(page, "Register").dblclick();
    const token = await shownToken(page);
    await button(page, "Copy the token").click();
    await button(page, "Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(token);
    expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe(HOSTILE);
    await shows(page, "Waiting for approval");
    await expectAccessible(page);

    await change(`/tasks/pumps/teams/${(await read("/tasks/pumps/teams/me", token)).id}`, { status: "approved" });
    await link(page, "look again").click();
    await page.getByRole("row", { name: "proper" }).getByRole("link", { name: "Source" }).waitFor();
    expect(await page.content()).not.toContain(token);
    await page.getByRole("row", { name: "proper" }).getByRole("link", { name: "Source" }).click();
    const source = page.getByLabel("Source for proper").getByRole("link", { name: "WMT XML" });
    expect(await downloaded(page, source)).toContain("vanne");

    const broken = upload(OUTPUTS.fluent.map((fr, i) => (i === 2 ? '{"fr": ' : JSON.stringify({ fr }))));
    await page.getByLabel("Output file").setInputFiles(broken);
    await page.getByLabel("System", { exact: true }).fill(HOSTILE);
    await button(page, "Submit").click();
    expect(await page.getByRole("alert").innerText()).toContain("output.txt, line 3");
    await expectAccessible(page);

    const file = upload(OUTPUTS.literal);
    await drop(page.getByRole("heading", { level: 1 }), file, { ...file, name: "second.txt" });
    await shows(page, "You dropped 2 files");
    await drop(page.getByLabel("Output file"), file);
    await button(page, "Check only").click();
    await shows(page, "4 segments of plain text");
    await button(page, "Submit").dblclick();
    await shows(page, "100.00 on Term accuracy");
    await page.reload();
    expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe(HOSTILE);
    await shows(page, createHash("sha256").update(file.buffer).digest("hex"));
    await shows(page, "9 of 10 submissions left, until");
    expect(await downloaded(page, link(page, "CSV"))).toMatch(/^term_accuracy,Term accuracy,100,/m);
    await expectAccessible(page);

    await link(page, "Your team’s page").click();
    await shows(page, "an output for 1 of 2 boards");
    const good = { "zipped.en-fr.proper.txt": OUTPUTS.perfect, "zipped.en-fr.noterm.txt": OUTPUTS.fluent };
    await page.getByLabel("Zip of outputs").setInputFiles(zipOf({ ...good, "short.en-fr.noterm.txt": ["Une."] }));
    await button(page, "Submit").click();
    expect(await page.getByRole("alert").innerText()).toContain("short.en-fr.noterm.txt");
    expect((await read("/tasks/pumps/submissions", token)).submissions).toHaveLength(1);
    await drop(page.getByLabel("Zip of outputs"), zipOf(good));
    await button(page, "Submit").click();
    await shows(page, "The zip is stored: 2 outputs.");
    await shows(page, "Everything here is scored.");
    await shows(page, "an output for every board");
    expect(JSON.parse(await downloaded(page, link(page, "JSON"))).rows).toHaveLength(3);

    const system = page.getByRole("group", { name: HOSTILE });
    await button(system, "Mark as primary").click();
    await shows(page, `${HOSTILE} is now your primary system.`);
    await system.getByText("Add a description").click();
    await system.getByRole("textbox").fill(`</textarea>\n${HOSTILE}`);
    await button(system, "Save the description").click();
    await system.getByText("Edit the description").click();
    expect(await system.getByRole("textbox").inputValue()).toBe(`</textarea>\n${HOSTILE}`);
    const { entries } = await read("/tasks/pumps/testsets/en-fr/leaderboard?condition=proper&systems=primary", null);
    expect(entries).toMatchObject([{ system: HOSTILE, description: `</textarea>\n${HOSTILE}` }]);

    await link(page, HOSTILE).click();
    await page.getByText("Withdraw…").click();
    await button(page, "Yes, withdraw it").click();
    await shows(page, "It is off the board");
    expect((await server.api(`/submissions/${entries[0].submission}`, { token: null })).status).toBe(404);
    await button(page, "Reinstate").click();
    await shows(page, "It is reinstated");
    await shows(page, "8 of 10 submissions left");
    expect(await read(`/submissions/${entries[0].submission}`, null)).toMatchObject({ withdrawn: false });

    await link(page, "Your team’s page").click();
    await page.getByText("Replace the token…").click();
    await expectAccessible(page);
    await button(page, "Yes, replace it").dblclick();
    const next = await shownToken(page);
    await page.reload();
    await shows(page, "Checklist");
    expect([await worksAsToken(token), await worksAsToken(next)]).toEqual([false, true]);
    expect(addresses.filter((address) => address.includes(token) || address.includes(next))).toEqual([]);
  });

  it("registers, submits, marks its primary, withdraws and revokes by keyboard alone", async () => {
    const page = await openPage(server, "/register/open");
    await tabTo(page.getByLabel("Team name"));
    await page.keyboard.type("Keys\n");
    const token = await shownToken(page);
    await tabTo(page.getByRole("row", { name: "noterm" }).getByRole("link", { name: "Submit" }), "Enter");
    const choosing = page.waitForEvent("filechooser");
    await tabTo(page.getByLabel("Output file"), "Space");
    await (await choosing).setFiles(upload(OUTPUTS.fluent));
    await tabTo(page.getByLabel("System", { exact: true }));
    await page.keyboard.type("typed\n");
    await shows(page, "It scores");
    await tabTo(page.getByText("Withdraw…"), "Enter");
    await tabTo(button(page, "Yes, withdraw it"), "Enter");
    await shows(page, "It is withdrawn.");
    await tabTo(link(page, "Your team’s page"), "Enter");
    await tabTo(button(page, "Mark as primary"), "Space");
    await shows(page, "typed is now your primary system.");
    await tabTo(page.getByText("Revoke the token…"), "Enter");
    await tabTo(button(page, "Yes, revoke it"), "Enter");
    await shows(page, "The token is revoked.");
    expect(await worksAsToken(token)).toBe(false);
  });

  it("registers, drops in a zip, checks it and sends it without JavaScript", async () => {
    const page = await openPage(server, "/register/open", { javaScriptEnabled: false });
    await page.getByLabel("Team name").fill("Baselines");
    await page.getByLabel("Contact").fill("plain@example.org");
    await button(page, "Register").click();
    expect(await page.getByRole("alert").innerText()).toContain("is taken");
    expect(await page.getByLabel("Contact").inputValue()).toBe("plain@example.org");
    await page.getByLabel("Team name").fill("Plain");
    await button(page, "Register").click();
    const token = await shownToken(page);

    await page.goto(`${open.board}/submit`);
    const zip = zipOf({ "plain.en-fr.proper.txt": OUTPUTS.fluent.with(1, "") });
    await drop(page.getByLabel("Output file"), zip);
    await button(page, "Check only").click();
    expect(await page.getByRole("note").innerText()).toMatch(/would be accepted.*plain\.en-fr\.proper\.txt.*Warning/s);
    for (const news of ["There are warnings about 1.", "1 had been sent before"]) {
      await page.getByLabel(/Output file|Zip of outputs/).setInputFiles(zip);
      await button(page, "Submit").click();
      await shows(page, news);
    }
    expect((await read("/tasks/open/submissions", token)).submissions).toHaveLength(1);
  });

  it("sees a submission wait, fail and be scored, with no reload and through an outage", async () => {
    const token = await open.addTeam("Patient");
    const path = await open.submitAs(token, "slow", OUTPUTS.literal);
    const id = path.split("/").at(-1);
    const write = (sql) => queryState(server, "d1", sql, { readOnly: false });
    async function restartWithJob(status) {
      await server.stop();
      write(`update jobs set status = '${status}' where submissionId = '${id}'`);
      write(`update submissions set scoredAt = null where id = '${id}'`);
      server = await startServer({ data: server.data, port: new URL(server.url).port });
    }
    // A restart would run a queued job at once. One that is done reads as scoring until its board is built again.
    await restartWithJob("done");

    const [page, history] = await Promise.all([openAs(server, token, path), openAs(server, token, "/team/open")]);
    expect(await page.getByRole("status").innerText()).toBe("Being scored");
    await history.getByRole("status").getByText("Still being scored: 1 submission.").waitFor();
    await link(history, "slow").focus();

    await restartWithJob("failed");
    await history.getByRole("status").getByText("Scoring failed for 1 submission.").waitFor();
    expect(await history.evaluate(() => document.activeElement.textContent.trim())).toBe("slow");
    expect(await page.getByRole("alert").innerText()).toContain("It cost no quota");
    await button(page, "Score it again").click();
    await page.getByRole("status").getByText("Scored", { exact: true }).waitFor();
    await shows(page, "100.00 on Term accuracy");
  });

  it("learns that an entry was replaced or hidden, and others get no buttons for it", async () => {
    const token = await open.addTeam("Twice");
    const first = await open.submitAs(token, "again", OUTPUTS.fluent);
    const second = await open.submitAs(token, "again", OUTPUTS.perfect);
    const rival = await openAs(server, await open.addTeam("Rival"), second);
    expect(await rival.getByRole("main").innerText()).not.toMatch(/Withdraw|SHA-256|submissions left/);

    const page = await openAs(server, token, first);
    expect(await link(page, "another file of this system").getAttribute("href")).toBe(second);
    await change(second, { hiddenReason: HOSTILE });
    await page.goto(second);
    await shows(page, `Hidden by the organiser: ${HOSTILE}`);
  });

  it("is told of its extension, of the freeze after the close, and of being turned down", async () => {
    const task = await createTask(server, "over", { registration: "invitation" });
    const token = await task.addTeam("Guests");
    const entry = await task.submitAs(token, "kept", OUTPUTS.fluent);
    const page = await openPage(server, "/register/over");
    await shows(page, "This task is by invitation");

    await change("/tasks/over", { closesAt: "2020-01-01T00:00Z", holdout: 0 });
    await change("/tasks/over/teams/Guests", { extension: "2099-06-15T12:00Z" });
    await page.goto("/sign-in");
    await expectAccessible(page);
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
    await shows(page, /Deadline extended to.*2099/);

    await page.getByText("Add a description").click();
    await page.getByLabel("Description").fill("A moment too late");
    await change("/tasks/over/teams/Guests", { extension: null });
    await button(page, "Save the description").click();
    expect(await page.getByRole("alert").innerText()).toContain("frozen");
    expect(await page.getByLabel("Description").inputValue()).toBe("A moment too late");
    await shows(page, "Frozen since the close.");
    expect(await button(page, "Mark as primary").count()).toBe(0);
    await page.goto(entry);
    await shows(page, "Entries are frozen since the close.");
    expect(await page.getByText("Withdraw…").count()).toBe(0);

    await change("/tasks/over/teams/Guests", { status: "rejected" });
    for (const path of [`${task.board}/submit`, "/team/over"]) {
      await page.goto(path);
      await shows(page, "The organiser has turned this team down");
    }
  });
});
