import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { sharedServer } from "../../server.ts";
import { describeInBrowser, openAs } from "../browser.ts";
import { createTask } from "../task.ts";

describeInBrowser("a form knows what it was drawn from", () => {
  const server = sharedServer();
  let task = null;
  beforeAll(async () => {
    task = await createTask(server, "stale-forms", { closesAt: "2099-01-01T00:00Z" });
  });

  const read = async (path, token) => (await server.api(`/tasks/stale-forms${path}`, { token })).json();
  const signIn = (page, token) =>
    page.context().addCookies([{ name: "termboard_token", value: token, url: server.url }]);
  const save = (page) => page.getByRole("button", { name: "Save", exact: true }).click();

  async function openTeam(name) {
    await task.addTeam(name);
    return openAs(server, server.adminToken, `/organise/stale-forms/teams/${name}`);
  }

  test("opened for one team, it does not act for another", async () => {
    const [first, second] = [await task.addTeam("First"), await task.addTeam("Second")];
    const page = await openAs(server, first, "/team/stale-forms");
    await signIn(page, second);
    await page.locator("summary", { hasText: "Revoke" }).click();
    await page.locator("button[value=revoke]").click();
    expect(await page.locator("main").innerText()).toContain("now signed in as “Second”");
    expect([await read("/teams/me", first), await read("/teams/me", second)]).toMatchObject([
      { name: "First" },
      { name: "Second" },
    ]);
  });

  test("sent after its session has ended, it keeps what was typed, and can be sent again", async () => {
    const page = await openTeam("Patient");
    await page.getByLabel("Extra quota").fill("17");
    await page.context().clearCookies();
    await save(page);
    expect(await page.locator("main").innerText()).toMatch(/session ended.*What you typed.*17/s);
    await signIn(page, server.adminToken);
    await page.getByRole("button", { name: "Send it again" }).click();
    await page.getByRole("status").waitFor();
    expect(await read("/teams/Patient")).toMatchObject({ extraQuota: 17 });
  });

  test("sent stale, it changes only what its user changed", async () => {
    const page = await openTeam("Busy");
    await server.api("/tasks/stale-forms/teams/Busy", { method: "PATCH", json: { extension: "2099-02-01T00:00Z" } });
    await page.getByLabel("Extra quota").fill("3");
    await save(page);
    await page.getByRole("status").waitFor();
    expect(await read("/teams/Busy")).toMatchObject({ extraQuota: 3, extension: "2099-02-01T00:00:00.000Z" });
  });

  test("it shows a conflict, and a second try changes that field alone", async () => {
    const page = await openTeam("Contested");
    const json = { extraQuota: 5, extension: "2099-02-01T00:00Z" };
    await server.api("/tasks/stale-forms/teams/Contested", { method: "PATCH", json });
    await page.getByLabel("Extra quota").fill("3");
    await save(page);
    expect(await page.getByRole("alert").innerText()).toContain("the extra quota is now “5”");
    expect(await page.getByLabel("Extra quota").inputValue()).toBe("3");
    await save(page);
    await page.getByRole("status").waitFor();
    expect(await read("/teams/Contested")).toMatchObject({ extraQuota: 3, extension: "2099-02-01T00:00:00.000Z" });
  });

  test("sent several times, at once and later, it acts once and each reply has the one new token", async () => {
    const old = await task.addTeam("Hasty");
    const page = await openAs(server, old, "/team/stale-forms");
    const fields = await page
      .locator("button[value=replace]")
      .evaluate((button) => [...new FormData(button.form, button)]);
    const post = async (token) => {
      const headers = { Cookie: `termboard_token=${token}`, Origin: server.url };
      const response = await fetch(`${server.url}/team/stale-forms`, {
        method: "POST",
        body: new URLSearchParams(fields),
        headers,
        redirect: "manual",
      });
      return response.headers.get("Set-Cookie")?.match(/termboard_token=([^;]+)/)[1];
    };
    const tokens = [...(await Promise.all([post(old), post(old)])), await post(old)];
    expect(new Set(tokens).size).toBe(1);
    expect(await read("/teams/me", tokens[0])).toMatchObject({ name: "Hasty" });
    expect(await post("another-session")).toBeUndefined();
  });
});

test("every form that posts is a PostForm, but for signing in and out", () => {
  const bare = globSync("site/src/**/*.astro").filter((path) =>
    /<form\s[^>]*method="post"/.test(readFileSync(path, "utf8")),
  );
  expect(bare.map((path) => basename(path)).sort()).toEqual([
    "Masthead.astro",
    "PostForm.astro",
    "SignInFirst.astro",
    "TypedText.astro",
    "sign-in.astro",
  ]);
});
