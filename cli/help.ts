/** The end of a command's help. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? "Examples" : "Example"}:\n${commands.map((line) => `  ${line}`).join("\n")}`;
}
