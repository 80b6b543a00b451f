import { choice, type Cli, command, type Commands, localTime, option, table, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted, shortId } from "../../core/text/mod.ts";
import type { Landing } from "./contract.ts";
import { headline, isAgentsToFix, isLive, listed, remark, UNTESTED } from "./words_contract.ts";

const OUTPUT_LINES = 20;
const LANDING = { "landing?": "The start of its id; the latest by default" };
const PROJECT = { project: option("project", "Only this project") };

function describe(landing: Landing): string {
  const { id, base, entries, error, moved, isTested, undo } = landing;
  return [
    `${headline(landing)} (${shortId(id)})`,
    table(entries, {
      WORKSPACE: ({ workspace }) => workspace,
      STAGE: ({ stage }) => stage === "landed" && undo?.state === "succeeded" ? "undone" : stage,
      COMMIT: ({ commit }) => commit && shortId(commit),
      "": (entry) => remark(entry, base),
    }),
    error,
    undo?.error,
    moved && !isTested && !undo && UNTESTED,
    isLive(landing) && `\`ys land show ${shortId(id)} --wait\` follows it.`,
    !isLive(landing) && entries.some(isAgentsToFix) && "`ys land send <workspace>` gives its agent the evidence.",
  ].filter(Boolean).join("\n");
}

/** The landing that was named, or else the latest that `fits`. It never guesses between projects. */
async function chosen(
  cli: Cli,
  { landing, project }: { landing?: string; project?: string },
  fits: (landing: Landing) => unknown = () => true,
): Promise<string> {
  if (landing) return landing;
  const found = (await cli.call("landing.list", { project: project && cli.place(project) })).filter(fits);
  if (found.length === 0) throw new Failure("There is no such landing; see `ys land list`.", { code: "not-found" });
  if (found.every(({ projectId }) => projectId === found[0]!.projectId)) return found[0]!.id;
  throw new Failure("Several projects have landings; name one from `ys land list`, or use --project.");
}

/** Exits with 1 unless all of it landed. */
async function follow(cli: Cli, id: string): Promise<number> {
  const announced = new Set<string>();
  const { value } = await cli.until("landing.get", { landing: id }, {
    isReached(landing) {
      const check = landing.checks.find(({ id, state }) => state === "running" && !announced.has(id.step));
      if (check && !cli.json) cli.warn(`Checking ${listed([landing.base, ...check.workspaces])}…`);
      if (check) announced.add(check.id.step);
      return !isLive(landing);
    },
  });
  const failures = new Map(value.entries.flatMap(({ hold }) => hold?.check ? [[hold.check.step, hold.check]] : []));
  for (const check of cli.json ? [] : failures.values()) {
    cli.warn(`${(await cli.call("landing.output", check)).trimEnd().split("\n").slice(-OUTPUT_LINES).join("\n")}\n`);
  }
  cli.show(value, describe);
  return value.state === "succeeded" && value.entries.every(({ hold }) => !hold) ? 0 : 1;
}

export const commands: Commands = {
  land: command({
    summary: "Combine workspaces, run the project's checks, and move the base branch on a pass",
    details: "Uncommitted work lands too; the workspaces themselves are not touched.",
    args: { "workspaces...": "The workspaces, in the order you prefer" },
    flags: {
      method: choice(["merge", "squash", "rebase"], "How they land; the project's setting by default"),
      wait: toggle("Wait for the end, and exit with 1 unless all of it landed"),
      force: toggle("Land a workspace as it is now, although you were warned"),
    },
    async run({ workspaces, method, wait, force }, cli) {
      const input = { workspaces: workspaces.map((each) => cli.place(each)), method, force };
      const landing = await cli.call("landing.start", input);
      return wait ? follow(cli, landing.id) : cli.show(landing, describe);
    },
  }),
  "land list": command({
    summary: "List landings, newest first",
    flags: PROJECT,
    async run({ project }, cli) {
      const landings = await cli.call("landing.list", { project: project && cli.place(project) });
      cli.show(
        landings,
        () =>
          landings.length === 0 ? "No landings yet; start one with `ys land <workspace>`." : table(landings, {
            ID: ({ id }) => shortId(id),
            STARTED: ({ createdAt }) => localTime(createdAt),
            WORKSPACES: ({ entries }) => listed(entries.map(({ workspace }) => workspace)),
            STATE: headline,
          }),
      );
    },
  }),
  "land show": command({
    summary: "Show what landed, and what was held back and why",
    args: LANDING,
    flags: { ...PROJECT, wait: toggle("Wait for the end"), output: toggle("Print what its checks printed instead") },
    async run({ wait, output, ...input }, cli) {
      const id = await chosen(cli, input);
      if (wait && !output) return follow(cli, id);
      const isReached = (landing: Landing): boolean => !wait || !isLive(landing);
      const { value: landing } = await cli.until("landing.get", { landing: id }, { isReached });
      if (!output) return cli.show(landing, describe);
      const checks = await Promise.all(
        landing.checks.map(async (check) => ({ ...check, output: await cli.call("landing.output", check.id) })),
      );
      cli.show(
        checks,
        () =>
          checks.map(({ workspaces, state, output }) => `${listed([landing.base, ...workspaces])}: ${state}\n${output}`)
            .join("\n") || "No check has run.",
      );
    },
  }),
  "land cancel": command({
    summary: "Stop a landing before the base moves",
    args: LANDING,
    flags: PROJECT,
    async run(input, cli) {
      const landing = await chosen(cli, input, (each) => isLive(each.undo ?? each));
      cli.show(await cli.call("landing.cancel", { landing }), describe);
    },
  }),
  "land undo": command({
    summary: "Take a landing back out of its base",
    details: "The base moves back. If it has moved on or been pushed, a checked commit reverts the landing instead.",
    args: LANDING,
    flags: PROJECT,
    async run(input, cli) {
      const landing = await chosen(cli, input, ({ moved, undo }) => moved && undo?.state !== "succeeded");
      await cli.call("landing.undo", { landing });
      const { value } = await cli.until("landing.get", { landing }, { isReached: ({ undo }) => !isLive(undo!) });
      if (value.undo!.state !== "succeeded") throw new Failure(value.undo!.error ?? "The undo was cancelled.");
      cli.show(value, describe);
    },
  }),
  "land send": command({
    summary: "Send the agent of a workspace that was held back the reason and the evidence",
    args: { workspace: "The workspace" },
    async run(input, cli) {
      const { id, name, projectId } = await cli.call("workspaces.get", { workspace: cli.place(input.workspace) });
      const hasIt = ({ entries }: Landing): boolean => entries.some(({ workspaceId }) => workspaceId === id);
      const landing = await chosen(cli, { project: projectId }, hasIt);
      cli.show(
        await cli.call("landing.sendToAgent", { landing, workspace: id }),
        () => `Sent to the agent in ${name}.`,
      );
    },
  }),
  apply: command({
    summary: "Try a workspace's changes in the project's own checkout, as uncommitted edits",
    args: { "workspace?": "The workspace; the one you are in by default" },
    async run({ workspace }, cli) {
      const applied = await cli.call("landing.apply", { workspace: cli.place(workspace) });
      if (applied.skipped.length > 0) cli.warn(`Left alone in local: ${listed(applied.skipped)}`);
      cli.show(
        applied,
        ({ files }) =>
          files > 0
            ? `Changed ${counted(files, "file")} in local. \`ys changes undo\` there takes it back.`
            : "No file changed.",
      );
    },
  }),
};
