import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it, vi } from "vitest";
import { writeFiles } from "../../../files.ts";
import { scratchFolder, sharedServer } from "../../../server.ts";
import { describeInBrowser, openAs, openPage } from "../../browser.ts";
import { createTask, OUTPUTS, upload, zipOf } from "../../task.ts";

describeInBrowser("the upload form", () => {
  const server = sharedServer();
  let task = null;

  beforeAll(async () => {
    task = await createTask(server, "upload");
  });

  async function fillIn(page, { token, system, file }) {
    await page.getByLabel("Output file").setInputFiles(file);
    await page.getByLabel("System", { exact: true }).fill(system);
    await page.getByRole("radio", { name: "noterm" }).check();
    await page.getByLabel("Team token").fill(token);
  }
  const press = (place, name) => place.getByRole("button", { name, exact: true }).click();
  const send = (page) => page.getByRole("button", { name: "Submit" }).click();

  it.each([true, false])("takes a team from its file to its row on the board (script: %s)", async (script) => {
    const system = `script-${script}`;
    const token = await task.addTeam(`Team ${system}`);
    const page = await openPage(server, task.board, { javaScriptEnabled: script });
    await page.getByRole("link", { name: "Submit an output" }).click();
    await fillIn(page, { token, system, file: upload(OUTPUTS.literal) });
    await send(page);

    await vi.waitFor(
      async () => {
        if (!script)
          await page
            .getByRole("link", { name: "look again" })
            .click({ timeout: 200 })
            .catch(() => {});
        expect(await page.getByRole("status").innerText()).toMatch(/^Scored/);
      },
      { timeout: 30_000 },
    );
    expect(await page.getByRole("row", { name: /Term accuracy/ }).innerText()).toContain("100.00");
    expect(await page.getByRole("link", { name: "output.txt" }).count()).toBe(1);

    await page.getByRole("link", { name: "See its board" }).click();
    expect(page.url()).toContain("condition=noterm");
    expect(await page.getByRole("row", { name: system }).innerText()).toMatch(/^1\s.*yours.*100\.00/s);
  });

  it("shows why a file was refused, and keeps what was typed for the next try", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    const token = await task.addTeam("Short");
    await fillIn(page, { token, system: 'two "lines"', file: upload(OUTPUTS.fluent.slice(0, 2)) });
    await send(page);

    expect(await page.getByRole("alert").innerText()).toMatch(/output\.txt.*\b2\b.*\b4\b/s);
    expect(await page.getByLabel("System", { exact: true }).inputValue()).toBe('two "lines"');
    expect(await page.getByRole("radio", { name: "noterm" }).isChecked()).toBe(true);
    expect(await page.content()).not.toContain(token);

    await page.getByLabel("Output file").setInputFiles(upload(OUTPUTS.fluent));
    await send(page);
    await page.getByRole("heading", { name: 'two "lines"' }).waitFor();
  });

  it("lists a file's problems by line", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    const lines = OUTPUTS.fluent.map((fr, i) => (i % 2 ? '{"fr": ' : JSON.stringify({ fr })));
    const file = { ...upload(lines), name: "output.jsonl" };
    await fillIn(page, { token: await task.addTeam("Broken"), system: "broken", file });
    await send(page);
    await page.getByRole("alert").waitFor();
    expect(await page.getByRole("alert").getByRole("listitem").allInnerTexts()).toEqual([
      expect.stringContaining("line 2"),
      expect.stringContaining("line 4"),
    ]);
  });

  it("says that a token is unknown, and asks for it again", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    await fillIn(page, { token: "mistyped", system: "kept", file: upload(OUTPUTS.fluent) });
    await send(page);
    expect(await page.getByRole("alert").innerText()).toContain("token is not known");
    expect(await page.getByLabel("Team token").inputValue()).toBe("");
    expect(await page.getByLabel("System", { exact: true }).inputValue()).toBe("kept");
  });

  it("stops an oversized file before it is sent", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    const input = page.getByLabel("Output file");
    await input.setInputFiles(upload(["a".repeat(11 * 2 ** 20)]));
    expect(await input.evaluate((element) => element.validationMessage)).toContain("at most 10 MB");
  });

  it("places a named file, and the files of a folder, with no field filled in, but never against a ticked condition", async () => {
    const page = await openAs(server, await task.addTeam("Named"), `${task.board}/submit`);
    const path = writeFiles({ "a.en-fr.noterm.txt": OUTPUTS.fluent, "run/b.en-fr.proper.txt": OUTPUTS.literal });
    await page.getByLabel("Or choose a folder").setInputFiles(path());
    await page.locator("#single-output:disabled").waitFor({ state: "attached" });
    await press(page, "Check only");
    await page.getByText("by b, for en-fr (proper)").waitFor();
    const sendNamed = async (ticked) => {
      await page.getByLabel("Output file").setInputFiles(path("a.en-fr.noterm.txt"));
      if (ticked) await page.getByRole("radio", { name: ticked }).check();
      await send(page);
    };
    await sendNamed("proper");
    expect(await page.getByRole("alert").innerText()).toContain("gives en-fr (noterm), but you ticked en-fr (proper)");
    await page.goto(`${task.board}/submit`);
    await sendNamed();
    await page.getByText("Your file is stored.").waitFor();
    await page.getByRole("heading", { level: 1, name: "a", exact: true }).waitFor();
    expect(await page.locator("dl").first().innerText()).toContain("noterm · Systems get the source alone");
  });

  it("asks for the system and the condition when no script has, and keeps the token's sign-in", async () => {
    const page = await openPage(server, `${task.board}/submit`, { javaScriptEnabled: false });
    await page.getByLabel("Team token").fill(await task.addTeam("Forgetful"));
    for (const missing of ["Name the system", "condition"]) {
      await page.getByLabel("Output file").setInputFiles({ ...upload(OUTPUTS.fluent), name: "gpt-4.1.txt" });
      await send(page);
      expect(await page.getByRole("alert").innerText()).toContain(missing);
      await page.getByLabel("System", { exact: true }).fill("named");
    }
    expect(await page.getByRole("group", { name: "Condition" }).innerText()).toContain("10 of 10 submissions left");
  });

  it("reads a file in the encoding that is named, and reinstates it without asking for that again", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    const file = { ...upload([]), buffer: Buffer.from(OUTPUTS.fluent.join("\n"), "latin1") };
    await fillIn(page, { token: await task.addTeam("Windows"), system: "latin", file });
    await page.getByText("The file is not UTF-8").click();
    await page.getByLabel("Encoding").fill("windows-1252");
    await send(page);
    await page.getByRole("heading", { name: "latin" }).waitFor();
    await page.getByText("It scores").waitFor();
    await page.getByText("Withdraw…").click();
    await press(page, "Yes, withdraw it");
    await press(page, "Reinstate");
    await page.getByText("It is reinstated").waitFor();
  });

  it("asks again for a file that was mended on disk after its check, and keeps what was typed", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    const file = join(scratchFolder(), "output.txt");
    writeFileSync(file, upload(OUTPUTS.fluent.with(1, "")).buffer);
    await fillIn(page, { token: await task.addTeam("Menders"), system: "mended", file });
    await press(page, "Check only");
    await page.getByText("No translation in 1 segment").waitFor();
    writeFileSync(file, upload(OUTPUTS.fluent).buffer);
    utimesSync(file, 1e9, 1e9);
    await send(page);
    await page.getByRole("alert").getByText("output.txt has changed").waitFor();

    await page.getByLabel("Output file").setInputFiles(file);
    await send(page);
    await page.getByRole("heading", { name: "mended" }).waitFor();
  });

  it("saves every description that was edited, and leaves alone one that somebody else has changed", async () => {
    const token = await task.addTeam("Writers");
    for (const system of ["a", "b", "c"]) await task.submitAs(token, system, OUTPUTS.fluent);
    const page = await openAs(server, token, "/team/upload");
    const group = (name) => page.getByRole("group", { name, exact: true });
    for (const name of ["a", "b"]) {
      await group(name).getByText("Add a description").click();
      await group(name).getByRole("textbox").fill(`About ${name}`);
    }
    const json = { system: "c", description: "From elsewhere" };
    await server.api("/tasks/upload/teams/me/systems", { method: "PATCH", token, json });
    await press(group("a"), "Save the description");
    await page.getByText("The descriptions of a and b are saved.").waitFor();
    const { systems } = await (await server.api("/tasks/upload/teams/me", { token })).json();
    expect(systems.map(({ description }) => description)).toEqual(["About a", "About b", "From elsewhere"]);
    expect(await page.getByText("on the board", { exact: true }).count()).toBe(3);
  });

  it("shows a conflict where a submission has changed since its page was drawn, and never calls a hidden one back", async () => {
    const token = await task.addTeam("Stale");
    const path = await task.submitAs(token, "stale", OUTPUTS.fluent);
    await server.api(`${path}/withdraw`, { method: "POST" });
    const own = await openAs(server, token, path);
    const desk = await openAs(server, server.adminToken, `/organise/upload${path}`);
    await server.api(path, { method: "PATCH", json: { hiddenReason: "The first reason" } });

    await desk.getByLabel("Reason").fill("The second reason");
    await press(desk, "Hide");
    expect(await desk.getByRole("alert").innerText()).toContain("is now “The first reason”");
    expect(await desk.getByLabel("Reason").inputValue()).toBe("The second reason");

    await press(own, "Reinstate");
    expect(await own.getByRole("alert").innerText()).toContain("withdrawn, hidden");
    await press(own, "Reinstate");
    await own.getByText("but it stays hidden").waitFor();
  });

  it("takes an organiser's zip for a team, and links to each of its submissions", async () => {
    const page = await openPage(server, `/sign-in?next=${task.board}/submit`);
    await page.getByLabel("Token").fill(server.adminToken);
    await page.keyboard.press("Enter");
    await page.getByLabel("Output file").setInputFiles(zipOf({ "mailed.en-fr.proper.txt": OUTPUTS.fluent }));
    await page.getByLabel("Team", { exact: true }).fill("By mail");
    await send(page);
    await page.getByText('There was no team "By mail"').waitFor();
    await page.getByRole("link", { name: "mailed" }).click();
    await page.getByText("A submission by By mail").waitFor();
  });

  it("offers the source once a team has signed in, and no longer when it has signed out", async () => {
    const page = await openPage(server, `${task.board}/submit`);
    await page.getByRole("main").getByRole("link", { name: "Sign in" }).click();
    await page.getByLabel("Token").fill(` ${await task.addTeam("Readers")} `);
    await page.keyboard.press("Enter");
    const source = await page
      .getByLabel("Source for proper")
      .getByRole("link", { name: "WMT25 JSONL" })
      .getAttribute("href");
    expect(await (await page.request.get(source)).text()).toMatch(/Open the valve slowly.*vanne/);

    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByLabel("Team token").waitFor();
    expect((await page.request.get(source)).status()).toBe(401);
  });
});
