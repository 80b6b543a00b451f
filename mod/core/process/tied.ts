import { spawnInSession } from "./session.ts";

/**
 * Only its starter holds the other end of this script's input, so the process group is killed the moment that closes.
 * The marks are set after the watcher has forked, so that a search for marked processes leaves it for last.
 */
const WATCHED = `exec 3<&0 <"$1"
( (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & )
[ -z "$2" ] || exec 2>&1
shift 2
while [ "$1" != -- ]; do export "$1"; shift; done
shift
exec 3<&- "$@"`;

export interface TiedOptions {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  /** Variables by which `stopTree` finds what it starts. */
  marks: Record<string, string>;
  inputFile?: string;
  /** Sends its errors to its output, in order. */
  mergesOutput?: boolean;
}

/** Starts a program whose process group dies when the child's `stdin` is closed, or with us. Windows has no groups. */
export function spawnTied(argv: string[], options: TiedOptions): Deno.ChildProcess {
  const { cwd, env, marks, inputFile, mergesOutput } = options;
  const isWindows = Deno.build.os === "windows";
  const settings = [inputFile ?? "/dev/null", mergesOutput ? "merge" : ""];
  const assignments = Object.entries(marks).map((mark) => mark.join("="));
  const [program, ...args] = isWindows
    ? argv
    : ["/bin/sh", "-c", WATCHED, "yardsort", ...settings, ...assignments, "--", ...argv];
  const unmarked = Object.fromEntries(Object.entries(env).filter(([name]) => !(name in marks)));
  const child = spawnInSession(program!, {
    args,
    cwd,
    env: { ...unmarked, PWD: cwd, ...isWindows && marks },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  });
  // A program may exit without reading its input.
  if (isWindows) new Blob(inputFile ? [Deno.readFileSync(inputFile)] : []).stream().pipeTo(child.stdin).catch(() => {});
  return child;
}
