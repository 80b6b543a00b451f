import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { agentsOf } from "../context/mod.ts";
import { chooseAgent, writeText } from "../harnesses/mod.ts";
import { MAX_ENTRY_CHARS } from "../memory/limits_contract.ts";
import { propose } from "../memory/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import type { Suggested } from "./contract.ts";
import { handoffPacket } from "./packet.ts";

const MAX_SUGGESTIONS = 5;
const LESSON = /^[ \t*-]*LESSON:\**\s*(.+)$/gm;

const REQUEST = `Below is a record of work in this repository. Do not continue that work, and change nothing.
Suggest up to ${MAX_SUGGESTIONS} lessons from it that an agent should know before any later task here: what you would \
tell a new colleague, not what happened. Leave out secrets, and anything its project memory already says.
Write each on one line that starts with "LESSON:", in under ${MAX_ENTRY_CHARS} characters. If there is none, write NONE.`;

/** Asks the workspace's own agent, unless another is named. Whatever it says only ever becomes a proposal. */
export async function suggestMemory(
  app: App,
  input: { workspace: string; harness?: string },
  { caller, signal, progress }: Call,
): Promise<Suggested> {
  const { id, name, path, projectId } = getPresentWorkspace(app, input.workspace);
  const { harness } = await chooseAgent(app, {
    harness: input.harness ?? agentsOf(app, id).at(-1)?.harness ?? undefined,
  });
  if (harness.write_args.length === 0) {
    throw new Failure(`Cannot ask ${harness.label}: it has no write_args; name another agent, or set them.`);
  }
  progress(`Asking ${harness.label}`);
  const packet = await handoffPacket(app, { workspace: id }, { caller, harness: harness.id });
  const answer = await writeText(app, {
    harness: harness.id,
    prompt: `${REQUEST}\n\n${packet.text}`,
    cwd: path,
    signal,
  });
  const result: Suggested = { proposed: 0, repeats: 0, refused: [] };
  for (const [, text] of answer.matchAll(LESSON).take(MAX_SUGGESTIONS)) {
    try {
      const { isRepeat } = await propose(app, { project: projectId, text: text! }, `${harness.id} in ${name}`);
      result[isRepeat ? "repeats" : "proposed"]++;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      result.refused.push(error.message);
    }
  }
  return result;
}
