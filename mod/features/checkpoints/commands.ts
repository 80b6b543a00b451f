import { command, type Commands, integer, localTime, table, toggle } from "../../core/cli/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { showReplaced, WORKSPACE_ARGUMENT } from "../changes/cli.ts";

export const commands: Commands = {
  "checkpoint list": command({
    summary: "List a workspace's turns, each of which can be compared and rewound to",
    args: WORKSPACE_ARGUMENT,
    async run({ workspace }, cli) {
      const turns = await cli.call("checkpoints.list", { workspace: cli.place(workspace) });
      cli.show(
        turns,
        () =>
          turns.length === 0
            ? "No checkpoints yet; one is taken whenever an agent's turn starts or ends."
            : table(turns, {
              TURN: ({ number }) => number,
              AGENT: ({ harness, sessionId }) => `${harness} (${shortId(sessionId)})`,
              STARTED: ({ startedAt }) => localTime(startedAt),
              FILES: ({ files }) => files,
              LINES: ({ endedAt, added, removed }) => endedAt ? `+${added} -${removed}` : "under way",
            }),
      );
    },
  }),
  "checkpoint restore": command({
    summary: "Rewind a workspace's files to how they were before a turn",
    details: "Commits, what is staged and ignored files stay as they are. `ys changes undo` takes it back.",
    args: WORKSPACE_ARGUMENT,
    flags: { turn: integer("The turn; the latest by default"), end: toggle("To how they were after it instead") },
    async run({ workspace, turn, end }, cli) {
      const input = { workspace: cli.place(workspace), turn, to: end ? "end" : "start" } as const;
      showReplaced(cli, await cli.call("checkpoints.restore", input), "Rewound");
    },
  }),
};
