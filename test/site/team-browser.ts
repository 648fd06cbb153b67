import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { scratchFolder } from "../server.ts";
import { openPage } from "./browser.ts";
import { upload } from "./task.ts";

/** For Playwright's `setInputFiles`, from each file's lines by its name. */
export function zipOf(outputs) {
  const files = Object.entries(outputs).map(([name, lines]) => [name, upload(lines).buffer]);
  return { name: "outputs.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(Object.fromEntries(files))) };
}

/** Drags files from the disk onto an element, through the browser's own handling of a drop. */
export async function drop(target, ...uploads) {
  const folder = scratchFolder();
  for (const { name, buffer } of uploads) writeFileSync(join(folder, name), buffer);
  const data = { items: [], files: uploads.map(({ name }) => join(folder, name)), dragOperationsMask: 1 };
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const session = await target.page().context().newCDPSession(target.page());
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height / 2, data });
  }
}

/** Reaches an element by the Tab key alone, and presses a key there. */
export async function tabTo(target, key) {
  await target.waitFor();
  await target.page().waitForLoadState();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    if (presses > 80) throw new Error(`The Tab key never reaches ${target}.`);
    await target.page().keyboard.press("Tab");
  }
  if (key) await target.page().keyboard.press(key);
}

export function openAs(server, token, path, options = {}) {
  const cookie = { name: "termboard_token", value: token, domain: new URL(server.url).hostname, path: "/" };
  return openPage(server, path, { storageState: { cookies: [cookie], origins: [] }, ...options });
}
