export interface System {
  team: string;
  system: string;
}

/** A system's name is unique only within its team, so it gets the team's name too where another shares it. */
export function systemLabel({ team, system }: System, all: readonly System[]): string {
  return all.some((other) => other.system === system && other.team !== team) ? `${system} (${team})` : system;
}
