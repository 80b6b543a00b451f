import { command, type Commands, localTime, table, toggle } from "../../core/cli/mod.ts";
import { oneLine, shortId } from "../../core/text/mod.ts";

export const commands: Commands = {
  inbox: command({
    summary: "List what happened while you looked elsewhere",
    flags: { all: toggle("Read entries too"), markRead: toggle("Mark the listed entries as read") },
    async run({ all, markRead }, cli) {
      const entries = await cli.call("inbox.list", { unreadOnly: !all });
      if (markRead) await cli.call("inbox.markRead", { ids: entries.map(({ id }) => id) });
      cli.show(entries, () =>
        entries.length === 0 ? "Nothing new." : table(entries, {
          WHEN: ({ createdAt }) => localTime(createdAt).slice(0, -3),
          SESSION: ({ target }) => target.session && shortId(target.session),
          WHAT: ({ title }) => title,
          ABOUT: ({ body }) => oneLine(body, 60),
        }));
    },
  }),
};
