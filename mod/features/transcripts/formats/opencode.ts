import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { giveWay } from "../../../core/app/pace.ts";
import { Failure, messageOf } from "../../../core/errors/mod.ts";
import { count, type Format, isWanted, type Json, parseJson, said, textOrNull, tokens, toolCall } from "../_format.ts";
import type { Batch, Entry, Place, ReadOptions, Transcript } from "../contract.ts";

const MESSAGES_PER_BATCH = 100;
const BUSY_TIMEOUT_MS = 200;

interface Message {
  id: string;
  at: number;
  data: string;
  /** Another reply follows it, so it will not change even if it never completed. */
  isSuperseded: number;
}

export const opencode: Format = {
  path: (env, home) =>
    resolve(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode", env.OPENCODE_DB || "opencode.db"),
  list,
  read,
};

/** Never held open, so that OpenCode can checkpoint and migrate it. */
function withDatabase<Result>(path: string, use: (database: DatabaseSync) => Result): Result | undefined {
  if (!existsSync(path)) return undefined;
  try {
    using database = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
    return use(database);
  } catch (cause) {
    throw new Failure(`Cannot read OpenCode's conversations in "${path}": ${messageOf(cause)}.`, { cause });
  }
}

function list(place: Place, conversationId?: string): Transcript[] {
  const rows = withDatabase(place.path, (database) =>
    database.prepare(`
      SELECT id, parent_id AS parentId,
        max(time_updated, coalesce(
          (SELECT time_updated FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1), 0
        )) AS modifiedAt
      FROM session s ${conversationId ? "WHERE id = ?" : ""}`).all(...conversationId ? [conversationId] : []));
  return (rows ?? []).map(({ id, parentId, modifiedAt }: Json) => ({
    place,
    key: `${place.path}#${id}`,
    conversationId: parentId ?? id,
    isSubagent: parentId !== null,
    path: place.path,
    modifiedAt,
    version: String(modifiedAt),
  }));
}

/** A cursor's offset is the time of the last message read. A reply still being written is left for later. */
async function* read({ path, key, isSubagent }: Transcript, { cursor, interest }: ReadOptions): AsyncGenerator<Batch> {
  const sessionId = key.slice(path.length + 1);
  while (true) {
    const batch = withDatabase(path, (database): Batch | undefined => {
      const session: Json = database.prepare("SELECT directory, time_created FROM session WHERE id = ?").get(sessionId);
      if (!session) return undefined;
      // Undoing a turn deletes its messages.
      const lastId = cursor?.state.messageId;
      const isRestart = lastId !== undefined && !database.prepare("SELECT 1 FROM message WHERE id = ?").get(lastId);
      const from = isRestart ? undefined : cursor;
      const entries: Entry[] = from
        ? []
        : [{ type: "start", at: session.time_created, cwd: session.directory, isSubagent }];
      const parts = database.prepare(`
        SELECT json_remove(data, '$.state.output', '$.state.metadata', '$.state.attachments', '$.url') AS data
        FROM part WHERE message_id = ? AND json_valid(data) ORDER BY id`);
      let next = from ?? { offset: 0, state: {} };
      for (
        const { id, at, data, isSuperseded } of messagesAfter(database, sessionId, next.offset, next.state.messageId)
      ) {
        const message = parseJson(data) ?? {};
        const content = interest === "usage" ? [] : parts.all(id).map(({ data }) => parseJson(data as string));
        const isWhole = message.role === "assistant"
          ? message.time?.completed
          : interest === "usage" || content.length > 0;
        if (!isWhole && !isSuperseded) break;
        entries.push(...content.flatMap((part) => talk(message, part, at)), ...usage(message, at));
        next = { offset: at, state: { messageId: id } };
      }
      if (next === from) return undefined;
      return { entries: entries.filter((entry) => isWanted(entry, interest)), cursor: next, isRestart };
    });
    if (!batch) return;
    yield batch;
    cursor = batch.cursor;
    await giveWay();
  }
}

function messagesAfter(database: DatabaseSync, sessionId: string, at: number, id = ""): Message[] {
  return database.prepare(`
    SELECT id, time_created AS at, data, EXISTS (
      SELECT 1 FROM message later
      WHERE later.session_id = ?1 AND (later.time_created, later.id) > (m.time_created, m.id)
        AND instr(later.data, '"role":"assistant"')
    ) AS isSuperseded
    FROM message m WHERE session_id = ?1 AND (time_created, id) > (?2, ?3) ORDER BY time_created, id LIMIT ?4`)
    .all(sessionId, at, id, MESSAGES_PER_BATCH) as unknown as Message[];
}

function talk({ role, summary }: Json, part: Json, at: number): Entry[] {
  if (part?.type === "compaction") return [{ type: "compaction", at }];
  if (part?.type === "tool") return [toolCall(at, part.tool, part.state?.input)];
  if (part?.type !== "text" || part.synthetic || summary === true) return [];
  return said(role === "user" ? "user" : "assistant", at, part.text);
}

function usage({ tokens: figures, modelID, path, cost, time }: Json, at: number): Entry[] {
  if (!figures) return [];
  return [{
    type: "usage",
    at,
    // A fork copies messages under new ids, but keeps their times.
    key: `${time?.created ?? at}:${time?.completed}:${figures.input}:${figures.output}`,
    model: textOrNull(modelID),
    cwd: textOrNull(path?.cwd),
    tokens: tokens({
      input: figures.input,
      output: count(figures.output) + count(figures.reasoning),
      cacheRead: figures.cache?.read,
      cacheWrite: figures.cache?.write,
      reasoning: figures.reasoning,
    }),
    cost: count(cost) || undefined,
  }];
}
