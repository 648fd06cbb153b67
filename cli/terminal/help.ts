/** The end of a command's help. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? "Examples" : "Example"}:\n${commands.map((line) => `  ${line}`).join("\n")}`;
}

/** For each command that talks to a server. */
export const SERVER_HELP = "The server is TERMBOARD_URL (this machine's by default), and the token TERMBOARD_TOKEN.";

export const ORGANISER_HELP = `For an organiser. ${SERVER_HELP}`;
