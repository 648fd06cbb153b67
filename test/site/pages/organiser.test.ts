import { beforeAll, expect, it, vi } from "vitest";
import { startServer } from "../../server.ts";
import { queryState } from "../../server-internals.ts";
import { expectAccessible } from "../accessibility.ts";
import { describeInBrowser, openAs, openPage, tabTo } from "../browser.ts";
import { createTask, OUTPUTS, upload } from "../task.ts";

const HOSTILE = `<img src=x onerror="alert(1)">'; DROP`;
const SOURCE = ["Open the valve.", "The pump is loud.", "Clean the valve weekly.", "Stop the pump and the fan."];
const GLOSSARY = ["en,fr", "valve,vanne", "pump,pompe", "fan,ventilateur", "gasket,joint"];

const named = (name, lines) => ({ ...upload(lines), name });
const field = (page, label) => page.getByLabel(label, { exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("main").getByRole("link", { name, exact: true }).click();
const noted = (page, text) => page.getByRole("status").getByText(text).waitFor();
const shown = (page) => page.getByRole("main").innerText();

const enter = (page, role, name) => tabTo(page.getByRole(role, { name, exact: true }), "Enter");

describeInBrowser("an organiser", () => {
  let server = null;
  const read = async (path, token) => (await server.api(path, { token })).json();

  beforeAll(async () => {
    server = await startServer();
  });

  const openAsOrganiser = (path, options) => openAs(server, server.adminToken, path, options);

  async function chooseFiles(page, reference = OUTPUTS.perfect) {
    await field(page, "Source").setInputFiles(named("test.en", SOURCE));
    await field(page, "Reference").setInputFiles(named("test.fr", reference));
    await field(page, "Terms").setInputFiles(named("glossary.csv", GLOSSARY));
  }

  it("goes from plain files to published and released results", { timeout: 240_000 }, async () => {
    const page = await openPage(server, "/organise");
    expect(await shown(page)).toContain("admin-token");
    await expectAccessible(page);
    await field(page, "Organiser’s token").fill(server.adminToken);
    await page.keyboard.press("Enter");

    await tabTo(field(page, "Title"));
    await expectAccessible(page);
    await page.keyboard.type(HOSTILE);
    await page.keyboard.press("Tab");
    await page.keyboard.type("plant");
    await page.keyboard.press("Enter");
    await noted(page, "The task is created");
    expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe(HOSTILE);

    await field(page, "Languages").fill("en-fr");
    await chooseFiles(page);
    await expectAccessible(page);
    const [trial] = await Promise.all([page.context().waitForEvent("page"), press(page, "Dry run, in a new tab")]);
    await trial.getByText("Nothing was stored.").waitFor();
    expect((await read("/tasks/plant")).testSets).toEqual([]);
    await trial.close();
    await press(page, "Import");
    await noted(page, "Version 1 is imported");
    expect(await shown(page)).toMatch(
      /2 terms will be scored at 4 occurrences.*fan\s+ventilateur.*Never found.*gasket/s,
    );
    await expectAccessible(page);

    const json = { name: HOSTILE, contact: "=SUM(A1)" };
    const { token } = await (await server.api("/tasks/plant/registrations", { token: null, json })).json();
    await follow(page, "Overview");
    await enter(page, "link", "Approve or reject 1 waiting team");
    await page.getByText("=SUM(A1)").waitFor();
    await expectAccessible(page);
    await enter(page, "button", `Approve ${HOSTILE}`);
    await noted(page, `“${HOSTILE}” is approved`);
    expect(await page.getByRole("main").locator("img").count()).toBe(0);

    const form = { system: "paster", file: new File([OUTPUTS.stuffed.join("\n")], "out.txt") };
    const { id } = await (await server.api("/tasks/plant/testsets/en-fr/submissions", { token, form })).json();
    await vi.waitFor(async () => expect((await read(`/submissions/${id}`)).status).toBe("scored"), { timeout: 60_000 });
    await follow(page, "Overview");
    await expectAccessible(page);
    await follow(page, "Review 1 flagged submission");
    await expectAccessible(page);
    expect(await shown(page)).toMatch(
      /paster is flagged for term stuffing.*Open the valve.*Ouvrez la vanne.*Ouvrez la machine/s,
    );
    await field(page, "Reason, which its team reads").fill("Terms pasted on");
    await press(page, "Hide");
    await noted(page, "It is hidden");
    await follow(page, "paster");
    await expectAccessible(page);
    await press(page, "Unhide");
    await follow(page, "Flags");
    await press(page, "Clear the flag");
    await noted(page, "The flag is cleared");
    expect((await read("/tasks/plant/testsets/en-fr/leaderboard")).entries).toMatchObject([{ rank: 1 }]);

    await follow(page, "Rules");
    await field(page, "Deadline: day").fill("2020-03-01");
    await expectAccessible(page);
    await press(page, "Save the rules");
    expect(await page.getByRole("alert").innerText()).toContain("The task closes at once");
    expect((await read("/tasks/plant")).state).toBe("open");
    await press(page, "Go ahead");
    await noted(page, "The rules are saved");
    await page.goto("/organise/plant/test-sets/en-fr");
    await follow(page, "Upload a new version");
    await field(page, "Reference").setInputFiles(named("test.fr", OUTPUTS.perfect.with(1, "La pompe est bruyante.")));
    await press(page, "Preview the changes");
    await page.getByText("Every term and every accepted variant of version 1 stays.").waitFor();
    await expectAccessible(page);
    await press(page, "Save version 2");
    await noted(page, "Version 2 is imported");
    await follow(page, "Overview");
    await follow(page, "Re-score 1 test set");
    await follow(page, "Re-score…");
    await page.getByText("replace those on the public boards").waitFor();
    await field(page, "Label").fill("One reference corrected");
    await expectAccessible(page);
    await press(page, "Re-score");
    await page.getByText("None is out of date").waitFor();
    await page.getByText("The queue is empty: 1 of 1 submission scored").waitFor();
    expect(await read("/tasks/plant/testsets/en-fr/leaderboard")).toMatchObject({
      version: 2,
      label: "One reference corrected",
    });

    await follow(page, "Publish");
    await enter(page, "link", "Publish…");
    await page.getByText("to two decimals").waitFor();
    expect((await read("/tasks/plant/publications")).publications).toEqual([]);
    await enter(page, "button", "Publish the results");
    await noted(page, "published at /results/plant/1");
    const frozen = await (await page.request.get("/results/plant/1")).text();
    expect([frozen.includes("paster"), frozen.includes("/submissions/")]).toEqual([true, false]);
    await expectAccessible(page);

    const exported = async () => (await server.api("/tasks/plant/testsets/en-fr/export", { token: null })).status;
    await follow(page, "Test sets");
    await expectAccessible(page);
    await follow(page, "English–French");
    await follow(page, "Release…");
    await page.getByText("This cannot be undone").waitFor();
    expect(await shown(page)).toMatch(/Everyone.*references.*outputs/s);
    expect(await exported()).toBe(401);
    await enter(page, "button", "Release it to everyone");
    await noted(page, "The test set is released");
    expect(await exported()).toBe(200);

    await follow(page, "Log");
    await page.getByText("Released a test set").waitFor();
    expect(await shown(page)).toMatch(/Released.*Published.*Re-scored.*onerror.*Created the task/s);
    await expectAccessible(page);
  });

  it("sets every rule without script, keeps what was typed after a refusal, and changes nothing else", async () => {
    await createTask(server, "rules", { opensAt: "2020-01-01T10:00:30Z" });
    const page = await openAsOrganiser("/organise/rules/rules", { javaScriptEnabled: false });
    const description = "# Pumps\n\n</textarea> and *valves*";
    await field(page, "Description").fill(description);
    await field(page, "Deadline: day").fill("2098-03-01");
    await page.getByText("noterm", { exact: true }).click();
    await field(page, "End of noterm: day").fill("2099-02-01");
    await field(page, "End of noterm: time").fill("18:00");
    await field(page, "End of noterm: zone").selectOption("+05:30");
    await field(page, "Registration").selectOption("invitation");
    await field(page, "Official metric").selectOption("chrfpp");
    await field(page, "Quota").fill("3");
    await field(page, "Daily limit").fill("2");
    await field(page, "Pseudonyms").check();
    await field(page, "Blind scores").check();
    await press(page, "Save the rules");
    expect(await page.getByRole("alert").innerText()).toContain('"noterm" must open before it closes');

    await field(page, "End of noterm: day").fill("2098-02-01");
    await press(page, "Save the rules");
    await noted(page, "The rules are saved");
    expect(await read("/tasks/rules")).toMatchObject({
      description,
      opensAt: "2020-01-01T10:00:30.000Z",
      closesAt: "2098-03-02T11:59:59.999Z",
      conditions: [{ name: "noterm", opensAt: null, closesAt: "2098-02-01T12:30:00.000Z" }],
      registration: "invitation",
      metric: "chrfpp",
      quota: 3,
      dailyQuota: 2,
      holdout: 0.3,
      pseudonyms: true,
      blind: true,
    });
    expect(await field(page, "Deadline: day").inputValue()).toBe("2098-03-01");
    await press(page, "Save the rules");
    await noted(page, "The rules are as they were");
    await field(page, "Holdout, in percent").fill("7");
    await press(page, "Save the rules");
    await noted(page, "The rules are saved");
    expect((await read("/tasks/rules/log")).entries[0].details).toEqual({ holdout: 0.07 });
  });

  it("undoes no other organiser's change from a form that was opened before it, and shows a conflict", async () => {
    const conditions = ["noterm", "proper"].map((name) => ({ name, closesAt: "2098-01-01T00:00Z" }));
    await server.api("/tasks", { json: { slug: "shared", title: "Shared", conditions } });
    const page = await openAsOrganiser("/organise/shared/rules", { javaScriptEnabled: false });
    await server.api("/tasks/shared", { method: "PATCH", json: { blind: true, conditions: [conditions[1]] } });
    await field(page, "Quota").fill("3");
    await field(page, "End of proper: day").fill("2098-02-02");
    await field(page, "Deadline: time").fill("18:00");
    await press(page, "Save the rules");
    expect(await page.getByRole("alert").innerText()).toContain("a time but no day");
    await field(page, "Deadline: time").fill("");
    await server.api("/tasks/shared", { method: "PATCH", json: { quota: 5 } });
    await press(page, "Save the rules");
    expect(await page.getByRole("alert").innerText()).toContain("the quota is now “5”");
    expect(await read("/tasks/shared")).toMatchObject({ quota: 5, blind: true });

    await press(page, "Save the rules");
    await noted(page, "The rules are saved");
    expect(await read("/tasks/shared")).toMatchObject({
      quota: 3,
      blind: true,
      conditions: [{ name: "proper", closesAt: "2098-02-02T00:00:00.000Z" }],
    });
  });

  it("reads whose extension keeps the task open, and is asked before rejecting that team closes it", async () => {
    await server.api("/tasks", { json: { slug: "extended", title: "Extended", closesAt: "2020-01-01 AoE" } });
    const { id } = await (await server.api("/tasks/extended/teams", { json: { name: "Gulls" } })).json();
    await server.api(`/tasks/extended/teams/${id}`, { method: "PATCH", json: { extension: "2098-01-01 AoE" } });
    const page = await openAsOrganiser("/organise/extended", { javaScriptEnabled: false });
    expect(await shown(page)).toMatch(/Kept open by\s+The extension of Gulls/);
    await follow(page, "Gulls");
    await press(page, "Reject Gulls");
    expect(await page.getByRole("alert").innerText()).toContain("This closes the task");
    expect((await read("/tasks/extended")).state).toBe("open");
    await press(page, "Go ahead");
    await noted(page, "“Gulls” is rejected");
    expect((await read("/tasks/extended")).state).toBe("closed");
  });

  it("declares conditions with hand-outs, keeps the settings for a new version, and deletes on confirmation", async () => {
    await server.api("/tasks", { json: { slug: "sets", title: "Sets" } });
    const page = await openAsOrganiser("/organise/sets/import", { javaScriptEnabled: false });
    await field(page, "Languages").fill("en-fr");
    await field(page, "Slug").fill("side");
    for (const summary of await page.locator("form summary").all()) await summary.click();
    await field(page, "Condition 1").fill("noterm");
    await field(page, "Condition 2").fill("proper");
    await field(page, "Term matching").selectOption("exact");
    await field(page, "Tokenizer").selectOption("intl");
    await field(page, "Leave it out of the overall ranking").check();
    await chooseFiles(page, OUTPUTS.perfect.slice(1));
    await press(page, "Import");
    expect(await page.getByRole("alert").innerText()).toMatch(/test\.fr/);

    await chooseFiles(page);
    await field(page, "Hand-out 2").setInputFiles(named("handout.csv", GLOSSARY));
    await press(page, "Import");
    await noted(page, "Version 1 is imported");
    const set = "/tasks/sets/testsets/side";
    const handsOut = async (name) =>
      (await (await server.api(`${set}/source?condition=${name}`)).text()).includes("vanne");
    expect([await handsOut("noterm"), await handsOut("proper")]).toEqual([false, true]);
    expect(await read(set)).toMatchObject({ overall: false, state: "hidden" });
    expect((await read(`${set}/report`)).settings).toEqual({ matching: "exact", tokenizer: "intl" });

    await follow(page, "Upload a new version");
    await press(page, "Preview the changes");
    await page.getByText("the same as version 1").waitFor();
    const chooseTerms = () => field(page, "Terms").setInputFiles(named("fewer.csv", GLOSSARY.slice(0, 2)));
    const saveWithLoss = async () => {
      await page.getByLabel("Drop the terms").check();
      await press(page, "Save version 2");
    };
    await chooseTerms();
    await press(page, "Preview the changes");
    await saveWithLoss();
    expect(await page.getByRole("alert").innerText()).toContain("not those that were previewed");
    await chooseTerms();
    await press(page, "Preview the changes");
    await page.getByText("This loses 1 term.").waitFor();
    await chooseTerms();
    await saveWithLoss();
    await noted(page, "Version 2 is imported");
    expect(await shown(page)).toMatch(/Conditions\s+noterm, proper/);

    await server.api(set, { method: "PATCH", json: { title: "Theirs" } });
    await field(page, "Title").fill("Side track");
    await press(page, "Save the title");
    expect(await page.getByRole("alert").innerText()).toContain("the title is now “Theirs”");
    await press(page, "Save the title");
    await follow(page, "Delete…");
    await page.getByRole("heading", { name: "Delete Side track (side)?" }).waitFor();
    await press(page, "Delete it");
    await noted(page, "side is deleted");
    expect((await read("/tasks/sets")).testSets).toEqual([]);
  });

  it("asks before a development set is public, and never saves a version over one that it has not shown", async () => {
    await server.api("/tasks", { json: { slug: "open", title: "Open" } });
    const page = await openAsOrganiser("/organise/open/import");
    await field(page, "Languages").fill("en-fr");
    await page.getByText("Development set, or not ranked overall").click();
    await field(page, "A development set").check();
    await chooseFiles(page);
    const documents = SOURCE.map((_, index) => (index > 0 ? "body" : "title"));
    await field(page, "Documents").setInputFiles(named("test.docs", documents));
    await press(page, "Import");
    await page.getByText("A development set is public from the start.").waitFor();
    expect((await read("/tasks/open")).testSets).toEqual([]);
    await press(page, "Import it for everyone to read");
    await noted(page, "Version 1 is imported");

    await follow(page, "Upload a new version");
    await field(page, "Reference").setInputFiles(named("test.fr", OUTPUTS.literal));
    await page.getByText("Add domains").click();
    const domains = documents.map((document) => `about-${document}\t${document}`);
    await field(page, "Domains and documents").setInputFiles(named("test.docs", domains));
    await press(page, "Preview the changes");
    await page.getByText("everyone can read the new references").waitFor();
    await server.api("/tasks/open/testsets", { form: { slug: "en-fr", matching: "exact" } });
    await press(page, "Save version 2");
    await page.getByRole("alert").getByText("the newest is 2").waitFor();
    await press(page, "Preview the changes");
    await page.getByText("Somebody saved version 2 after you opened this page.").waitFor();
    await press(page, "Save version 3");
    await noted(page, "Version 3 is imported");
    expect((await read("/tasks/open/testsets/en-fr/report")).settings.matching).toBe("exact");
    expect((await read("/tasks/open/testsets/en-fr/slices")).by).toBe("domain");
  });

  it("sees a team's token once and never in a URL, grants it more, and revokes it on confirmation", async () => {
    await createTask(server, "teams", { closesAt: "2098-01-01 AoE" });
    const page = await openAsOrganiser("/organise/teams/teams");
    const urls = [];
    page.on("request", (request) => urls.push(request.url()));
    await field(page, "Name").fill("Équipe 東京");
    await press(page, "Add the team");
    const token = await page.getByRole("status").locator("code").innerText();
    expect(await read("/session", token)).toMatchObject({ name: "Équipe 東京" });
    await page.reload();
    expect([await page.content(), urls, await page.context().cookies()].map(JSON.stringify).join()).not.toContain(
      token,
    );

    await follow(page, "Équipe 東京");
    await field(page, "Extension: day").fill("2098-01-03");
    await field(page, "Extra quota").fill("4");
    await press(page, "Save");
    await noted(page, "are saved");
    await expectAccessible(page);
    expect(await read("/tasks/teams/teams/me", token)).toMatchObject({
      extension: "2098-01-04T11:59:59.999Z",
      extraQuota: 4,
    });
    await follow(page, "Revoke…");
    await press(page, "Revoke the token");
    await noted(page, "is revoked");
    expect((await server.api("/tasks/teams/teams/me", { token })).status).toBe(401);
  });

  it("who is named for one task reaches no other", async () => {
    await createTask(server, "mine");
    const other = await createTask(server, "theirs");
    const submission = await other.submit("theirs", OUTPUTS.fluent);
    const installation = await openAsOrganiser("/organise/mine/organisers");
    await field(installation, "Name").fill("Chair");
    await press(installation, "Add the organiser");
    const token = await installation.getByRole("status").locator("code").innerText();
    await expectAccessible(installation);

    const page = await openAs(server, token, "/organise");
    expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(["The mine task"]);
    expect(await page.getByRole("button", { name: "Create the task" }).count()).toBe(0);
    expect((await page.goto("/organise/mine/teams")).status()).toBe(200);
    expect((await page.goto("/organise/theirs/teams")).status()).toBe(403);
    expect((await page.goto(`/organise/mine${submission}`)).status()).toBe(404);
    const post = (path, form) => page.request.post(path, { form, headers: { Origin: server.url } });
    expect((await post("/organise/theirs/test-sets/en-fr", { action: "release" })).status()).toBe(403);
    expect((await post("/organise", { action: "create", slug: "new", title: "New" })).status()).toBe(403);
    expect((await post("/organise/mine/rules", { action: "constructor" })).status()).toBe(400);

    await follow(installation, "Remove Chair");
    await press(installation, "Remove the organiser");
    await noted(installation, "no longer an organiser");
    expect((await page.goto("/organise/mine")).status()).toBe(401);
  });

  it("reads why scoring failed and retries it, then hides, unhides and withdraws the entry", async () => {
    const task = await createTask(server, "faults");
    const submission = await task.submit("unlucky", OUTPUTS.fluent);
    const id = submission.split("/").at(-1);
    // No file makes scoring fail, so the failure is written into the stopped server's database.
    await server.stop();
    const failure = "status = 'failed', error = 'The store did not answer.'";
    queryState(server, "d1", `update jobs set ${failure} where submissionId = '${id}'`, { readOnly: false });
    queryState(server, "d1", `update submissions set scoredAt = null where id = '${id}'`, { readOnly: false });
    server = await startServer({ data: server.data });

    const page = await openAsOrganiser("/organise/faults");
    await follow(page, "Retry 1 failed submission");
    await page.getByText("The store did not answer.").waitFor();
    await press(page, "Retry unlucky");
    await page.getByText("The queue is empty: 1 of 1 submission scored.").waitFor();

    await page.goto(`/organise/faults${submission}`);
    await field(page, "Reason").fill("Post-edited");
    await press(page, "Hide");
    await noted(page, "It is hidden");
    expect((await read(submission)).hiddenReason).toBe("Post-edited");
    await press(page, "Unhide");
    await follow(page, "Withdraw…");
    await press(page, "Withdraw it");
    await noted(page, "It is withdrawn");
    expect(await read(submission)).toMatchObject({ hiddenReason: null, withdrawn: true });
  });
});
