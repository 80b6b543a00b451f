// Codex, Grok and Copilot cannot be given hooks quietly, but each keeps a log, which is followed while it runs.
import { dirname, join } from "node:path";
import { type App, coalesced, perApp } from "../../core/app/mod.ts";
import { homeDir } from "../../core/profile/mod.ts";
import { harnessSettings } from "../harnesses/mod.ts";
import { isLive, type SessionRow, sessionRow, setConversationId } from "../sessions/mod.ts";
import { findTranscript, parseJson, placeOf, startOf, type Transcript, wholeLines } from "../transcripts/mod.ts";
import { workspaceRow } from "../workspaces/mod.ts";
import { lastKey } from "./_store.ts";
import { factsOf, type Raw, type Reader } from "./adapters/_fields.ts";
import { readCodexRecord } from "./adapters/codex.ts";
import { copilotReader } from "./adapters/copilot.ts";
import { readGrokRecord } from "./adapters/grok.ts";
import type { Fact } from "./event_contract.ts";
import { receiveFact } from "./receive.ts";
import { isCaptured } from "./settings.ts";

/** Grok logs a request and its answer together when no person was asked; this lets both arrive. */
const READ_DELAY_MS = 30;
const SEARCH_PAUSE_MS = 1000;
const METHOD = "session_file";

interface LogFormat {
  find(app: App, session: SessionRow, conversationId: string): Promise<string | undefined>;
  reader(): Reader;
}

const FORMATS: Record<string, LogFormat> = {
  codex: {
    find: async (app, session, id) => (await transcriptOf(app, session, id))?.path,
    reader: () => readCodexRecord,
  },
  grok: {
    async find(app, session, id) {
      const transcript = await transcriptOf(app, session, id);
      return transcript && join(dirname(transcript.path), "events.jsonl");
    },
    reader: () => readGrokRecord,
  },
  copilot: {
    async find(app, _session, id) {
      const { COPILOT_HOME } = await app.environment.ready();
      return join(COPILOT_HOME || join(homeDir(), ".copilot"), "session-state", id, "events.jsonl");
    },
    reader: copilotReader,
  },
};

async function transcriptOf(app: App, session: SessionRow, conversationId: string): Promise<Transcript | undefined> {
  const harness = app.settings.get(harnessSettings).find(({ id }) => id === session.harness);
  const place = harness && placeOf(harness, await app.environment.ready());
  return place && findTranscript(place, conversationId);
}

/** Codex also announces the turns of its subagents and of its own housekeeping, which are not the conversation. */
export async function adoptThread(app: App, { session, fact }: { session: SessionRow; fact: Fact }): Promise<void> {
  const { threadId } = fact.payload;
  if (typeof threadId !== "string" || threadId === session.conversationId) return;
  const transcript = await transcriptOf(app, session, threadId);
  if (transcript && !(await startOf(transcript))?.isSubagent) setConversationId(app, session.id, threadId);
}

const followers = perApp(() => new Map<string, Follower>());

/** Starts, moves or ends the following of a session's log, as its row now calls for. */
export function followLog(app: App, sessionId: string): void {
  const session = sessionRow(app, sessionId);
  const { harness, conversationId } = session ?? {};
  const format = harness && conversationId && Object.hasOwn(FORMATS, harness) && isCaptured(app, harness);
  const name = `${session?.terminalId} ${conversationId}`;
  let follower = followers(app).get(sessionId);
  if (follower?.name !== name) {
    follower?.finish();
    followers(app).delete(sessionId);
    if (!format) return;
    followers(app).set(sessionId, follower = new Follower(app, { name, session: session!, ...FORMATS[harness]! }));
  }
  if (isLive(session!)) return follower.search();
  followers(app).delete(sessionId);
  follower.finish();
}

class Follower {
  readonly name: string;
  /** Looks for the log, which an agent makes only once it has something to say. */
  readonly search: () => void = coalesced(() => this.#logged(this.#watch()), SEARCH_PAUSE_MS);
  readonly #app: App;
  readonly #session: SessionRow;
  readonly #find: LogFormat["find"];
  readonly #reader: Reader;
  readonly #readSoon = coalesced(() => this.#logged(this.#read()));
  /** An earlier daemon got this far. Facts from before it may since have been pruned, and must not count as news. */
  readonly #firstUnheard: number;
  #path?: string;
  #watcher?: Deno.FsWatcher;
  #offset = 0;
  #lineNumber = 0;
  #isFinished = false;

  constructor(app: App, { name, session, find, reader }: LogFormat & { name: string; session: SessionRow }) {
    this.name = name;
    this.#app = app;
    this.#session = session;
    this.#find = find;
    this.#reader = reader();
    const [conversationId, line] = lastKey(app, session.id, METHOD)?.split("/") ?? [];
    this.#firstUnheard = conversationId === session.conversationId ? Number(line) : 0;
  }

  finish(): void {
    this.#isFinished = true;
    this.#watcher?.close();
    this.#readSoon();
  }

  async #locate(): Promise<string | undefined> {
    return this.#path ??= await this.#find(this.#app, this.#session, this.#session.conversationId!);
  }

  async #watch(): Promise<void> {
    const path = await this.#locate();
    if (!path || this.#watcher || this.#isFinished) return;
    const watcher = this.#watcher = Deno.watchFs(path);
    this.#readSoon();
    this.#logged((async () => {
      for await (const { kind } of watcher) if (kind !== "access") this.#readSoon();
    })());
  }

  /** A new daemon reads from the start again, and a line's number keeps it from being recorded twice. */
  async #read(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, READ_DELAY_MS));
    const path = await this.#locate();
    // Opening a pipe would wait for ever.
    if (!path || !(await Deno.stat(path)).isFile) return;
    using file = await Deno.open(path);
    for await (const { text, offset } of wholeLines(file, this.#offset, (await file.stat()).size)) {
      this.#offset = offset;
      this.#take(text.split("\n").filter(Boolean).map((line) => parseJson(line) ?? {}));
    }
  }

  #take(records: Raw[]): void {
    const { id, harness, conversationId, terminalId: runId, startedAt, workspaceId } = this.#session;
    const session = sessionRow(this.#app, id);
    const worktree = workspaceRow(this.#app, workspaceId)?.path;
    if (!session || !worktree) return;
    const source = { producer: harness!, method: METHOD, runId };
    this.#app.db.transaction(() =>
      records.forEach((record, index) => {
        const line = this.#lineNumber++;
        const at = Date.parse(record.timestamp ?? record.ts);
        const wasAutomatic = record.type === "permission_requested" &&
          records[index + 1]?.type === "permission_resolved";
        if (!(at >= startedAt) || wasAutomatic) return;
        const facts = factsOf(this.#reader, record, worktree);
        if (line < this.#firstUnheard) return;
        facts.forEach((fact, part) =>
          receiveFact(this.#app, session, { ...fact, ...source, at, key: `${conversationId}/${line}/${part}` })
        );
      })
    );
  }

  #logged(work: Promise<void>): Promise<void> {
    return work.catch((error) => {
      if (!(error instanceof Deno.errors.NotFound)) this.#app.log.error("Cannot follow an agent's log", error);
    });
  }
}
