// The hook always leaves its report in a folder, and the daemon takes it from there: at once, or when it next starts.
import { join } from "node:path";
import { z } from "zod";
import { type App, onceWritable } from "../../core/app/mod.ts";
import { paced } from "../../core/app/pace.ts";
import { readText } from "../../core/files/mod.ts";
import { ensureDataFolder } from "../../core/profile/mod.ts";
import { isUnwritable } from "../../core/store/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { sessionRow } from "../sessions/mod.ts";
import type { Check } from "../system/contract.ts";
import type { EventKind, Report } from "./event_contract.ts";
import { receiveFact } from "./receive.ts";

const MAX_REPORT_BYTES = 1024 * 1024;
/** More reports than this never wait while the folder is being watched. */
const BACKLOG = 20;

const reportSchema: z.ZodType<Report> = z.object({
  sessionId: z.string(),
  runId: z.string(),
  producer: z.string().max(64),
  method: z.string().max(64),
  facts: z.object({
    kind: z.string().regex(/^[a-z]+\.[a-z_]+$/).transform((kind) => kind as EventKind),
    payload: z.record(z.string(), z.union([z.string().max(4096), z.number(), z.boolean(), z.null()])),
    at: z.number(),
    key: z.string().optional(),
  }).array(),
});

export function spoolFolder(app: App): string {
  return ensureDataFolder(app.profile, "spool");
}

export function watchSpool(app: App): void {
  const folder = spoolFolder(app);
  const watcher = Deno.watchFs(folder, { recursive: false });
  const take = (name: string): void => takeFile(app, folder, name);
  (async () => {
    // What came while the daemon was down is all taken before any question is answered.
    await onceWritable(app, () => reportNames(folder).forEach(take));
    for await (const { kind } of watcher) {
      if (kind !== "access" && kind !== "remove") await onceWritable(app, () => paced(reportNames(folder), take));
    }
  })().catch((error) => app.log.error("Cannot watch the spool", error));
}

/** A file goes only after its facts are kept, and its name is their key, so a crash in between repeats nothing. */
function takeFile(app: App, folder: string, name: string): void {
  const path = join(folder, name);
  try {
    const report = reportSchema.parse(JSON.parse(readText(path, MAX_REPORT_BYTES)));
    takeReport(app, name.slice(0, -".json".length), report);
  } catch (error) {
    if (isUnwritable(error)) throw error;
    // The error may quote the file, which nobody has checked for content.
    app.log.info(`Dropped the unreadable report ${name}`);
  }
  Deno.removeSync(path, { recursive: true });
}

/** Oldest first. A file that is still being written has no extension yet. */
function reportNames(folder: string): string[] {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".json")).sort();
}

export function spoolCheck(app: App): Check {
  const { count } = app.db.get<{ count: number }>("SELECT count(*) AS count FROM activity")!;
  const waiting = reportNames(spoolFolder(app)).length;
  const detail = `${counted(count, "event")} kept, ${waiting} waiting`;
  return waiting > BACKLOG
    ? { name: "activity", level: "warning", detail: `${detail}; run ys daemon restart` }
    : { name: "activity", level: "ok", detail };
}

function takeReport(app: App, name: string, { sessionId, runId, producer, method, facts }: Report): void {
  const session = sessionRow(app, sessionId);
  if (!session) return;
  app.db.transaction(() =>
    facts.forEach((fact, index) =>
      receiveFact(app, session, { key: `${name}/${index}`, ...fact, producer, method, runId })
    )
  );
}
