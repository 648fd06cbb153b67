// When Node is killed outright, its workerd lives on and keeps the data folder's databases open. So each workerd gets
// a watchdog: a shell that waits on a pipe from this process, which the system closes however this process ends.
import { ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";

const SHELL = "/bin/sh";

// A process id can be reused, so the command line must still hold $2, which names a port of this very server.
const END_ORPHAN = `trap '' INT TERM HUP
read -r _
{ cat "/proc/$1/cmdline" || ps -ww -o args= -p "$1"; } | grep -qaF -e "$2" && kill -9 "$1"`;

function watch(child: ChildProcess): void {
  const mark = child.spawnargs.find((argument) => argument.startsWith("--external-addr="));
  // A watchdog is a child with the mark too, and watching it would never end.
  if (!mark || child.spawnfile === SHELL) return;
  const watchdog = spawn(SHELL, ["-c", END_ORPHAN, "termboard-watchdog", String(child.pid), mark], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.once("exit", () => watchdog.kill("SIGKILL"));
}

/** Call before Miniflare starts. It does not expose its workerd, but Node announces every child process. */
export function endWorkerdWithThisProcess(): void {
  // On Windows, Node's children end with it anyway.
  if (process.platform === "win32") return;
  subscribe("child_process", (message) => {
    const child = message instanceof Object && "process" in message && message.process;
    if (child instanceof ChildProcess) child.once("spawn", () => watch(child));
  });
}
