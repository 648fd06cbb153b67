/** One thing wrong with a user's input. The message gives the cause and the cure, and quotes nothing hidden. */
export interface Problem {
  /** A stable code in snake case, such as `segment_count`. */
  code: string;
  message: string;
  file?: string;
  /** Lines are counted from 1. */
  line?: number;
}

/** Something that was accepted, but that its sender would want to know. */
export interface Warning {
  code: string;
  message: string;
}

export const MAX_PROBLEMS = 20;

export function describeProblem({ file, line, message }: Problem): string {
  const place = [file, line === undefined ? undefined : `line ${line}`].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message;
}

/** Input that cannot be used. Any other error out of `core` is a fault of ours. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const listed = [problems].flat().slice(0, MAX_PROBLEMS);
    super(listed.map(describeProblem).join("\n"));
    this.problems = listed;
  }
}
