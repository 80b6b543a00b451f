// Says why an agent that reports nothing has gone quiet. The notice has our words only, never the screen's.
import type { App } from "../../core/app/mod.ts";
import { redactSecrets } from "../../core/secrets/mod.ts";
import type { StatusInfo } from "../sessions/contract.ts";
import { getSession, readLogs, type SessionRow } from "../sessions/mod.ts";
import type { Tone } from "../status/contract.ts";
import { listInbox, replaceStatusNotice } from "../status/mod.ts";
import { ask, isOn, likeliest } from "./jev.ts";
import { assistSettings } from "./settings.ts";

const SENT_LINES = 40;
/** More is scanned than sent, so that a secret which began above is still recognised. */
const SCANNED_LINES = 300;

const REASONS: Record<string, { meaning: string; words: string; tone: Tone }> = {
  permission: {
    meaning: "It waits for permission to do something",
    words: "Seems to need permission",
    tone: "needs-you",
  },
  question: { meaning: "It has asked the user a question", words: "Seems to be asking something", tone: "needs-you" },
  failed: { meaning: "It has stopped on an error", words: "Seems to have failed", tone: "problem" },
  finished: { meaning: "It has finished its work", words: "Seems to have finished", tone: "done" },
};

const criteria = {
  ...Object.fromEntries(Object.entries(REASONS).map(([name, { meaning }]) => [name, meaning])),
  other: "It is still working, or the screen does not say",
};

export async function explainQuiet(
  app: App,
  { session, status, previous }: { session: SessionRow; status: StatusInfo; previous: StatusInfo },
): Promise<void> {
  const isUnexplained = status.status === "stalled" || (status.isGuess && status.status === "done");
  if (session.kind !== "agent" || !isUnexplained || status.status === previous.status) return;
  // Only a silence that was worth a notice is worth a request.
  const isTold = (): boolean =>
    listInbox(app, { unreadOnly: true }).some(({ target }) => target.session === session.id);
  if (!isOn(app, "explain_quiet") || !isTold()) return;

  const request = { session: session.id, lines: SCANNED_LINES, raw: false };
  const { text } = await readLogs(app, request, { caller: { kind: "person" } });
  const screen = (await redactSecrets(text)).trimEnd().split("\n").slice(-SENT_LINES).join("\n");
  const instructions = "This is the terminal of a coding agent that has gone quiet. Why has it?";
  const questions = { reason: { type: "choice", instructions, criteria } } as const;
  const answers = await ask(app, { feature: "explain_quiet", state: { screen }, questions });

  const name = likeliest(answers?.reason, app.settings.get(assistSettings).flag_at_percent) ?? "";
  const hasMovedOn = getSession(app, session.id).statusSince !== status.statusSince;
  if (!Object.hasOwn(REASONS, name) || hasMovedOn || !isTold()) return;
  const { words, tone } = REASONS[name]!;
  replaceStatusNotice(app, session, { words, tone, desktop: tone !== "done" });
}
