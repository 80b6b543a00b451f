import { command, type Commands, integer, option, table } from "../../core/cli/mod.ts";
import { write } from "../../core/cli/output.ts";
import { shortId } from "../../core/text/mod.ts";
import { eventDetails } from "./words_contract.ts";

const EXPORT_PAGE = 1000;

const filters = {
  workspace: option("workspace", "Only this workspace's"),
  session: option("session", "Only this session's"),
};

export const commands: Commands = {
  "activity list": command({
    summary: "List what agents did, newest first",
    flags: { ...filters, limit: integer("How many events; 50 by default, and 20,000 at most") },
    async run({ workspace, session, limit }, cli) {
      const events = await cli.call("activity.list", { workspace: workspace && cli.place(workspace), session, limit });
      const workspaces = cli.json ? [] : await cli.call("workspaces.list", {});
      cli.show(events, () =>
        events.length === 0 ? "No activity yet." : table(events, {
          WHEN: ({ occurredAt }) => new Date(occurredAt).toISOString().replace("T", " ").replace(/\.\d+/, ""),
          WORKSPACE: ({ workspaceId }) => workspaces.find(({ id }) => id === workspaceId)?.name ?? shortId(workspaceId),
          EVENT: ({ kind }) => kind,
          SOURCE: ({ producer, method }) => `${producer}/${method}`,
          DETAILS: eventDetails,
        }));
    },
  }),
  "activity export": command({
    summary: "Print every kept event as a line of JSON, oldest first",
    flags: filters,
    async run({ workspace, session }, cli) {
      const input = { workspace: workspace && cli.place(workspace), session, limit: EXPORT_PAGE };
      for (let last = { occurredAt: Number.MIN_SAFE_INTEGER, sequence: 0 };;) {
        const events = await cli.call("activity.list", { ...input, after: [last.occurredAt, last.sequence] });
        write(Deno.stdout, events.map((event) => `${JSON.stringify(event)}\n`).join(""));
        if (events.length < EXPORT_PAGE) return;
        last = events.at(-1)!;
      }
    },
  }),
};
