import { Failure } from "../errors/mod.ts";

/** They answer at once, whatever the size of the repository. */
const LOOK_UPS = /^(check-ignore|config|for-each-ref|rev-parse|show-ref|symbolic-ref|var|version)$/;
/** They take as long as the checkout or the history is large, which is seconds at worst. */
const READS = /^(log|ls-files|ls-tree|merge-base|reflog|rev-list|status|write-tree)$/;

/**
 * How long a local read may take. Undefined for any other command: it may write a whole checkout, run a hook or reach a
 * remote, as even a diff does in a partial clone.
 */
export function readPatienceMs([command = "", verb]: string[]): number | undefined {
  if (LOOK_UPS.test(command) || (command === "worktree" && verb === "list")) return 30_000;
  return READS.test(command) ? 120_000 : undefined;
}

export function hungRead(command: string, dir: string, patienceMs: number): Failure {
  return new Failure(
    `Stopped git ${command} in "${dir}": it did not answer within ${patienceMs / 1000} s; ` +
      "run `git status` there to see what holds it up, such as a disk or network drive that has stalled.",
    { code: "timeout" },
  );
}
