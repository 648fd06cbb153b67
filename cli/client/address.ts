/** `termboard serve` listens here by default, so the other commands look here unless TERMBOARD_URL is set. */
export const HOST = "127.0.0.1";
export const DEFAULT_PORT = 8787;
