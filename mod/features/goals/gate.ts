import { failedWith } from "../../core/errors/mod.ts";
import { formatDuration } from "../../core/text/mod.ts";
import { workingTree } from "../changes/mod.ts";
import type { Effect } from "../runs/mod.ts";
import { readLogs, sessionRow, startScript, stopSession, stopStrays } from "../sessions/mod.ts";
import { hasEnded } from "../status/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import { GATE_EFFECT } from "./_store.ts";
import type { GateRun } from "./contract.ts";

const OUTPUT_LINES = 80;
const OUTPUT_CHARS = 6000;
/** Nobody is at this terminal, so tools must not page, prompt or watch. */
const UNATTENDED = { CI: "true", PAGER: "cat", GIT_PAGER: "cat" };

/**
 * Runs the gate in a terminal that belongs to the agent. It runs code that the agent wrote, so it must have that
 * agent's authority and no more; and since the keeper holds it, it runs once however often the daemon restarts.
 */
export const runGate: Effect<{ agentId: string; gate: string; timeoutMs: number }, GateRun> = {
  name: GATE_EFFECT,
  async perform(app, { agentId, gate, timeoutMs }, step) {
    const workspace = getPresentWorkspace(app, step.run.workspaceId!);
    const caller = { kind: "agent", sessionId: agentId } as const;
    const script = `exec </dev/null; ${gate}`;
    const title = "Goal gate";
    await startScript(app, script, {
      id: step.id,
      workspace: workspace.id,
      caller,
      title,
      env: UNATTENDED,
      closed: true,
    });
    const { terminalId } = sessionRow(app, step.id)!;
    let problem: string | null;
    try {
      const { exitCode, signal } = await step.until(["sessions"], () => {
        const session = sessionRow(app, step.id)!;
        return hasEnded(session) ? session : undefined;
      }, timeoutMs);
      const how = signal ? `was ended by ${signal}` : exitCode === null ? "was interrupted" : `exited with ${exitCode}`;
      problem = exitCode === 0 && !signal && !sessionRow(app, step.id)!.stopRequested ? null : how;
    } catch (error) {
      if (!failedWith(error, "timeout")) throw error;
      problem = `did not finish within ${formatDuration(timeoutMs)}`;
    } finally {
      await stopSession(app, step.id);
      await stopStrays(app, `YARDSORT_TERMINAL_ID=${terminalId}`);
    }
    const logs = await readLogs(app, { session: step.id, lines: OUTPUT_LINES, raw: false }, { caller }).catch(() => {});
    const output = logs?.text.trimEnd().slice(-OUTPUT_CHARS) ?? "";
    return { sessionId: step.id, problem, output, tree: await workingTree(app, workspace), at: Date.now() };
  },
};
