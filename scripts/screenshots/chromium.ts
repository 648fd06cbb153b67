// The browser of the tests and the screenshots. It is the machine's own Chromium, so Playwright downloads none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell comes first, since a whole browser builds a window for each test.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export const CHROMIUM_PATH = process.env.TERMBOARD_CHROMIUM || onPath.find(existsSync);

export const CHROMIUM_MISSING = "no Chromium on PATH, and TERMBOARD_CHROMIUM does not name one";

export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
