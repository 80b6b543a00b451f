import { basename, join } from "node:path";
import { readStart } from "../../../core/files/mod.ts";
import {
  count,
  type Format,
  type Json,
  listOf,
  readSmallFile,
  said,
  textOf,
  textOrNull,
  timeOf,
  tokensWithCacheInInput,
  toolCall,
  unlessUnreadable,
} from "../_format.ts";
import { lineFormat } from "../_lines.ts";
import type { Entry, ReaderState, Transcript } from "../contract.ts";

const HEADER_BYTES = 256;

export const gemini: Format = lineFormat({
  path: (env, home) => join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp"),
  // <project>/chats/session-<time>-<start of id>.jsonl, and its subagents in <project>/chats/<id>.
  depth: 3,
  identify([_project, chats, name = "", below], path, wantedId) {
    if (chats !== "chats") return;
    if (below) return { conversationId: name, isSubagent: true };
    if (wantedId && !basename(name, ".jsonl").endsWith(wantedId.slice(0, 8))) return;
    const conversationId = unlessUnreadable(() => idInHeader(path));
    return conversationId ? { conversationId, isSubagent: false } : undefined;
  },
  markers: { usage: /"tokens":|"startTime":/, talk: /"type": ?"(user|gemini)"|"startTime":/ },
  parse(record, state, transcript) {
    if (record.startTime && !state.hasStarted) {
      Object.assign(state, { hasStarted: true, cwd: projectRoot(transcript) });
      return [{
        type: "start",
        at: timeOf(record.startTime),
        cwd: state.cwd ?? null,
        isSubagent: transcript.isSubagent,
      }];
    }
    if (record.type !== "user" && record.type !== "gemini") return [];
    const at = timeOf(record.timestamp);
    return [...newTalk(record, at, state), ...usage(record, at, state)];
  },
});

function idInHeader(path: string): string | undefined {
  return /"sessionId": ?"([^"]+)"/.exec(new TextDecoder().decode(readStart(path, HEADER_BYTES)))?.[1];
}

function projectRoot({ path, isSubagent }: Transcript): string | null {
  return readSmallFile(join(path, isSubagent ? "../../.." : "../..", ".project_root"))?.trim() || null;
}

/** A message is written again, whole, each time it changes. */
function newTalk(record: Json, at: number, state: ReaderState): Entry[] {
  if (record.id !== state.messageId) Object.assign(state, { messageId: record.id, hasText: false, toolCount: 0 });
  const text = textOf(record.displayContent ?? record.content);
  const isSkipped = state.hasText || text.startsWith("<session_context>");
  const calls = listOf(record.toolCalls).slice(state.toolCount);
  state.hasText ||= text !== "";
  state.toolCount = (state.toolCount ?? 0) + calls.length;
  return [
    ...isSkipped ? [] : said(record.type === "user" ? "user" : "assistant", at, text),
    ...calls.map(({ name, args }) => toolCall(at, name, args)),
  ];
}

function usage({ id, model, tokens }: Json, at: number, state: ReaderState): Entry[] {
  if (!tokens) return [];
  return [{
    type: "usage",
    at,
    key: String(id),
    model: textOrNull(model),
    cwd: state.cwd ?? null,
    tokens: tokensWithCacheInInput({
      input: count(tokens.input) + count(tokens.tool),
      output: count(tokens.output) + count(tokens.thoughts),
      cacheRead: tokens.cached,
      reasoning: tokens.thoughts,
    }),
  }];
}
