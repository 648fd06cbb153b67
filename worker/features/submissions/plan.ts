/**
 * Decides what sending files would do, and changes nothing. A check reports the plan and `accept` carries it out, so
 * the two cannot disagree.
 */
import type { Warning } from "../../../core/base/refusal.ts";
import type { Allowance, Outcome } from "../../../schema/api/submissions.ts";
import { loadLines } from "../../model/output-files.ts";
import { isLate, passedAt, type TeamOnBoard } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import type { ApiError } from "../../platform/errors.ts";
import type { Delivery } from "./delivery.ts";
import { countedArrivals, type Holding, holdingsOf } from "./holdings.ts";
import { type Account, allowanceOf, quotaRefusal } from "./quota.ts";
import type { Sender } from "./sender.ts";

/** What becomes of one file. */
export interface Step {
  delivery: Delivery;
  /** The submission that has this file already. */
  earlier?: Holding;
  /** For a new file, how many other texts its system has sent in these same bytes. */
  reading: number;
  outcome: Outcome;
  /** The earlier submission becomes its system's last file again. */
  reinstates: boolean;
  late: boolean;
  /** What is left once all the files are in. */
  quota: Allowance;
  warnings: Warning[];
}

type Verdict = Omit<Step, "quota">;

/** Each reads true both in a check and on a receipt. */
const NOTICES = {
  late: "A file that arrives after the close is late. It is scored, but never joins the ranking.",
  frozen: "This file was sent before. Since the close, sending it again does not reinstate it.",
  hidden: "The organiser has hidden this file, so its system is off the board for as long as this is its last file.",
};

export function slotOf({ task, team }: Sender, { set, board }: Delivery): TeamOnBoard {
  return { task, team, set, condition: board.condition };
}

export function accountOf({ task, team, arrivedAt }: Sender, held: Holding[], boardId: string): Account {
  return { task, team, arrivals: countedArrivals(held, boardId), now: arrivedAt };
}

/** Equal bytes are not enough for a repeat: named with another encoding, they are another text. */
async function findSameText(
  services: Services,
  delivery: Delivery,
  sameBytes: Holding[],
): Promise<Holding | undefined> {
  if (sameBytes.length === 0) return undefined;
  const known = sameBytes.find(({ id }) => id === delivery.id);
  if (known) return known;
  const { lines } = await delivery.output();
  for (const holding of sameBytes) {
    const stored = await loadLines(services, holding);
    if (stored.every((line, index) => line === lines[index])) return holding;
  }
  return undefined;
}

/** Whether it is withdrawn, or another file has taken its place. A late file never takes that of one that came in time. */
function isSuperseded(earlier: Holding, onBoard: Holding[], slot: TeamOnBoard): boolean {
  const replaces = (other: Holding): boolean =>
    other.system === earlier.system &&
    other.withdrawnAt === null &&
    other.selectedAt > earlier.selectedAt &&
    isLate(other, slot) === isLate(earlier, slot);
  return earlier.withdrawnAt !== null || onBoard.some(replaces);
}

function outcomeOf(earlier: Holding | undefined, reinstates: boolean): Outcome {
  if (!earlier) return "new";
  if (earlier.job === "failed") return "retried";
  return reinstates ? "reinstated" : "repeat";
}

async function judge(services: Services, sender: Sender, delivery: Delivery, held: Holding[]): Promise<Verdict> {
  const slot = slotOf(sender, delivery);
  const onBoard = held.filter(({ boardId }) => boardId === delivery.board.id);
  const sameBytes = onBoard.filter(
    ({ system, sha256 }) => sha256 === delivery.sha256 && system === (delivery.system ?? system),
  );
  const earlier = await findSameText(services, delivery, sameBytes);
  const arrivedAfter = passedAt(sender.arrivedAt, slot);
  const late = isLate(earlier ?? { arrivedAt: sender.arrivedAt, arrivedAfter }, slot);
  const superseded = earlier !== undefined && isSuperseded(earlier, onBoard, slot);
  // After the deadline, what arrived in time stays as it stood.
  const frozen = superseded && arrivedAfter !== null && !late;
  const reinstates = superseded && !frozen;
  const notice = (code: keyof typeof NOTICES, applies: boolean): Warning[] =>
    applies ? [{ code, message: NOTICES[code] }] : [];
  return {
    ...{ delivery, earlier, reinstates, late },
    reading: sameBytes.length,
    outcome: outcomeOf(earlier, reinstates),
    warnings: [
      ...delivery.warnings,
      ...notice("late", late),
      ...notice("frozen", frozen),
      ...notice("hidden", Boolean(earlier?.hiddenReason)),
    ],
  };
}

/** The files that take a place in the quota, by board. A failure gave its place back, so its retry needs one again. */
function costsOf(verdicts: Verdict[]): Map<string, Verdict[]> {
  return Map.groupBy(
    verdicts.filter(({ earlier }) => !earlier?.counts),
    ({ delivery }) => delivery.board.id,
  );
}

/** A zip goes in whole, so of its boards' refusals the one that lasts longest is given. */
function requireRoom(sender: Sender, costs: Map<string, Verdict[]>, held: Holding[]): void {
  const refusals = [...costs.values()].flatMap((costly) => {
    const { set, board } = costly[0].delivery;
    const place = { testSet: set.slug, condition: board.condition };
    return quotaRefusal(accountOf(sender, held, board.id), costly.length, place) ?? [];
  });
  const waitOf = ({ extras }: ApiError): number => extras.retryAfterSeconds ?? Number.MAX_SAFE_INTEGER;
  const [longest] = refusals.sort((a, b) => waitOf(b) - waitOf(a));
  if (longest) throw longest;
}

/** Gives a step for each file, or refuses them all. */
export async function planFor(services: Services, sender: Sender, deliveries: Delivery[]): Promise<Step[]> {
  const held = await holdingsOf(services.db, sender.team);
  const verdicts: Verdict[] = [];
  for (const delivery of deliveries) verdicts.push(await judge(services, sender, delivery, held));
  const costs = costsOf(verdicts);
  if (!sender.unlimited) requireRoom(sender, costs, held);
  return verdicts.map((verdict) => {
    const { id } = verdict.delivery.board;
    const account = accountOf(sender, held, id);
    const added = (costs.get(id) ?? []).map(({ earlier }) => earlier?.arrivedAt ?? sender.arrivedAt);
    return { ...verdict, quota: allowanceOf({ ...account, arrivals: [...account.arrivals, ...added] }) };
  });
}
