import { choice, command, type Commands, duration } from "../../core/cli/mod.ts";
import type { Session } from "./contract.ts";
import { outcome, SESSION_HELP as session } from "./describe.ts";

export const TIMED_OUT = 124;

const hasExited = ({ state }: Session): boolean => state === "ended" || state === "interrupted";

const CONDITIONS = {
  exited: hasExited,
  settled: ({ settled }: Session): boolean => settled,
  "needs-you": ({ status }: Session): boolean => status === "needs-you",
};

export const commands: Commands = {
  wait: command({
    summary: "Wait for a session to reach a state",
    details: `Exits with 0 once it does, whatever the session's own exit code, with ${TIMED_OUT} on a timeout, and ` +
      "with 1 if it ends without needing you. An agent has settled when its turn is over and no message waits for it.",
    args: { session },
    flags: {
      until: choice(Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[], "What to wait for; exited by default"),
      timeout: duration("Give up after this long, such as 5m"),
    },
    async run({ session, until = "exited", timeout }, cli) {
      const isReached = (session: Session): boolean =>
        CONDITIONS[until](session) || (hasExited(session) && session.settled);
      const now = await cli.acrossRestarts((daemon) => daemon.call("sessions.get", { session: cli.place(session) }));
      const { value, timedOut } = isReached(now)
        ? { value: now, timedOut: false }
        : await cli.until("sessions.get", { session: now.id }, { isReached, timeoutMs: timeout });
      cli.show(value, outcome);
      return timedOut ? TIMED_OUT : CONDITIONS[until](value) ? 0 : 1;
    },
  }),
};
