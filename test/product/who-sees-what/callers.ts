/** Each of these says whether a caller in a role gets through, while a task is in a state. */
export const anyone = () => true;
export const rater = (role) => role === "rater";
export const admin = (role) => role === "admin";
export const organisers = (role) => ["organiser", "admin"].includes(role);
export const owner = (role) => role === "owner" || organisers(role);
export const teams = (role) => role === "other" || owner(role);
export const onceReleased = (who) => (role, state) => state === "released" || who(role, state);
export const onceOpen = (role, state) => organisers(role) || (teams(role) && state !== "upcoming");
export const untilClosed = (role, state) =>
  organisers(role) || (role === "owner" && !["closed", "released"].includes(state));
export const unlessBlind = (role, state) => organisers(role) || state !== "blind";
export const onceClosed = (role, state) => organisers(role) || ["closed", "released"].includes(state);
export const ownerUntilClosed = (role, state) => role === "owner" || onceClosed(role, state);

/** This says who may see each marker, each kind of score, and each fact that would tie a pseudonym to a name. */
export const MAY_SEE = {
  source: onceReleased(onceOpen),
  handout: onceReleased(onceOpen),
  reference: onceReleased(organisers),
  annotation: onceReleased(organisers),
  output: onceReleased(owner),
  publicOutput: ownerUntilClosed,
  teamName: ownerUntilClosed,
  arrival: ownerUntilClosed,
  hash: ownerUntilClosed,
  teamId: owner,
  contact: owner,
  final: onceClosed,
  live: unlessBlind,
  publicScore: unlessBlind,
  precision: onceReleased(organisers),
};

/** A rater's own routes show the texts of their items and nothing else. Anywhere else a rater is a visitor. */
export function maySee(secret, role, state, route) {
  if (!/^\w+ \/rating\b/.test(route)) return MAY_SEE[secret](role, state);
  return rater(role) && ["source", "reference", "annotation", "output"].includes(secret);
}

export const TASK = "/tasks/{task}";
export const SET = `${TASK}/testsets/{set}`;
export const query = (text) => () => ({ query: text });
