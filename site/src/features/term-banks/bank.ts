import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { BankView, TaskView } from "../../../../worker/api-types.ts";
import { withQuery } from "../../client/paths.ts";
import { missing, type OrganiserContext, requireOrganiser } from "../../ui/organiser/context.ts";
import { itemPath } from "../../ui/organiser/paths.ts";

/** Every page of a term bank starts from these. */
export interface OpenBank {
  task: TaskView;
  bank: BankView;
  calls: OrganiserContext["calls"]["termbanks"][":bank"];
  param: { task: string; bank: string };
}

export async function openBank(page: AstroGlobal): Promise<OpenBank> {
  const { task, calls, param } = await requireOrganiser(page);
  const { termBanks } = await parseResponse(calls.termbanks.$get({ param }));
  const bank = termBanks.find(({ slug }) => slug === page.params.bank) ?? missing("term bank");
  return { task, bank, calls: calls.termbanks[":bank"], param: { ...param, bank: bank.slug } };
}

export const bankPath = (task: string, bank: string, view = "", query: Record<string, string> = {}): string =>
  withQuery(itemPath(task, "term-banks", bank) + (view && `/${view}`), query);

export const reviewedIn = ({ verdicts }: BankView): number => verdicts.term + verdicts.general + verdicts.wrong;
