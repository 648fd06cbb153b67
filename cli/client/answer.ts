import { table } from "../terminal/table.ts";
import { note, print, printJson } from "../terminal/terminal.ts";

export interface Printing {
  json?: boolean;
}

export interface InTask extends Printing {
  task: string;
}

/** The server's answer as it came, or the text that was made of it. */
export function answer({ json }: Printing, value: unknown, text: string): void {
  if (json) printJson(value);
  else print(text);
}

/** The token stands alone on stdout, so that a script can keep it. */
export function answerWithToken(printing: Printing, value: { token: string }, news: string): void {
  if (!printing.json) note(`${news} This is the TERMBOARD_TOKEN, which is shown only now:`);
  answer(printing, value, value.token);
}

/** A row for each item, under the names of the columns. */
export function listing<Item>(
  items: Item[],
  columns: Record<string, (item: Item) => string | number>,
  empty: string,
): string {
  const rows = items.map((item) => Object.values(columns).map((cell) => String(cell(item))));
  return items.length ? table([Object.keys(columns), ...rows]) : empty;
}

/** A row for each fact that there is. */
export function facts(byLabel: Record<string, string | number | null | undefined>): string {
  return table(
    Object.entries(byLabel).flatMap(([label, fact]) => ((fact ?? "") === "" ? [] : [[label, String(fact)]])),
  );
}

/** The names of those that hold. */
export function marks(byName: Record<string, boolean>): string {
  return Object.keys(byName)
    .filter((name) => byName[name])
    .join(", ");
}
