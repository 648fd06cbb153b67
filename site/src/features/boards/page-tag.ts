/**
 * A board's page is made of the board and of what surrounds it, so its ETag has a part for each. The board's part is
 * the API's own ETag, which goes back to the API: an unchanged page costs no ranking and no rendering.
 */
import type { AstroGlobal } from "astro";
import { sha256 } from "hono/utils/crypto";
import type { TaskView } from "../../../../worker/api-types.ts";

export interface PageTag {
  /** Headers for the call that reads the board. */
  conditions: Record<string, string>;
  /** The page's headers, given the API's answer. */
  headers(answer: Pick<Response, "headers">): Record<string, string>;
}

export async function pageTag({ request, locals }: AstroGlobal, task: TaskView): Promise<PageTag> {
  const { identity, keptTag } = locals;
  const frame = (await sha256(JSON.stringify([import.meta.env.BUILD, request.url, identity, task])))?.slice(0, 20);
  const known = [request.headers.get("If-None-Match"), keptTag].flatMap(
    (tag) => tag?.match(`"${frame}\\.([\\w-]+)"`)?.[1] ?? [],
  );
  return {
    conditions: known.length > 0 ? { "If-None-Match": known.map((tag) => `"${tag}"`).join(", ") } : {},
    headers: (answer) => ({
      ETag: `W/"${frame}.${answer.headers.get("ETag")?.split('"')[1]}"`,
      "Cache-Control": "private, no-cache",
      Vary: "Cookie, Authorization",
    }),
  };
}
