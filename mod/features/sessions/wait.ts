import { type App, until } from "../../core/app/mod.ts";
import { type SessionRow, sessionRow } from "./_store.ts";

/** Waits until a session's row satisfies `isReached` or is gone. Callers act on the row, so it is read last of all. */
export async function whenSession(
  app: App,
  id: string,
  isReached: (session: SessionRow) => boolean,
  signal?: AbortSignal,
): Promise<SessionRow | undefined> {
  const isOver = (session = sessionRow(app, id)): true | undefined => !session || isReached(session) || undefined;
  while (!isOver()) await until(app.changes, { topics: ["sessions"], signal }, isOver);
  return sessionRow(app, id);
}

export function whenLaunched(app: App, id: string): Promise<SessionRow | undefined> {
  return whenSession(app, id, ({ state }) => state !== "starting");
}
