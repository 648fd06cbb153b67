/**
 * What a form's post tells the page that it redirects to, and no later visit. A cookie carries it, so a reload
 * repeats nothing, a link cannot put words on the page, and a token stays out of every address.
 */
import type { AstroGlobal } from "astro";
import { seeOther } from "./redirect.ts";

export interface Flash {
  news?: string;
  token?: string;
}

const KINDS = ["news", "token"] as const;
const cookieOf = (kind: keyof Flash): string => `termboard_flash_${kind}`;

export function seeOtherWith(page: AstroGlobal, path: string, flash: Flash): Response {
  const secure = page.url.protocol === "https:";
  for (const kind of KINDS) {
    const value = flash[kind];
    if (value) page.cookies.set(cookieOf(kind), value, { path, secure, httpOnly: true, sameSite: "lax", maxAge: 300 });
  }
  return seeOther(page, path);
}

/** Call it in the page itself, since a component renders after the headers have gone. */
export function takeFlash(page: AstroGlobal, path: string): Flash {
  const [news, token] = KINDS.map((kind) => {
    const value = page.cookies.get(cookieOf(kind))?.value;
    if (value) page.cookies.delete(cookieOf(kind), { path });
    return value;
  });
  return { news, token };
}
