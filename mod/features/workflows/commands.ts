import { command, type Commands, option, table } from "../../core/cli/mod.ts";
import { problemLines } from "../../core/documents/types.ts";
import {
  documentArgument,
  inputNames,
  showFile,
  troubleWith,
  validateFile,
} from "../../core/documents/validate_cli.ts";
import { Failure } from "../../core/errors/mod.ts";

const ID = { id: "The workflow's id" };
const FILE = { file: "A YAML file, or - for standard input" };
const SOURCES = { builtin: "built in", user: "yours", override: "yours, replaces the built-in" };

export const commands: Commands = {
  "workflow list": command({
    summary: "List the built-in workflows and your own",
    async run(_input, cli) {
      const { folder, workflows } = await cli.call("workflows.list", {});
      const columns = table(workflows, {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        SOURCE: ({ source }) => SOURCES[source],
        INPUTS: inputNames,
        STATUS: (entry) => troubleWith(entry) ?? "ok",
      });
      cli.show(workflows, () => `${columns}\n\nYour workflows go in ${folder}`);
    },
  }),
  "workflow show": command({
    summary: "Print a workflow's file, and its problems on standard error",
    args: ID,
    async run({ id }, cli) {
      const file = await cli.call("workflows.get", { workflow: id });
      showFile(cli, file, file.workflow);
    },
  }),
  "workflow copy": command({
    summary: "Copy a workflow into your folder, to change it",
    args: ID,
    flags: { as: option("new-id", "The copy's id; without it, the copy replaces the built-in") },
    async run({ id, as }, cli) {
      const copy = await cli.call("workflows.copy", { workflow: id, as });
      cli.show({ id: copy.id, path: copy.path }, ({ path }) => `copied to ${path}`);
    },
  }),
  "workflow validate": command({
    summary: "Check a workflow file, printing file:line:column for each problem",
    args: FILE,
    run: async ({ file }, cli) => validateFile(cli, file, (await import("./format/read.ts")).readWorkflow),
  }),
  "workflow save": command({
    summary: "Save a valid workflow file in your folder, replacing yours with that id",
    args: FILE,
    async run({ file }, cli) {
      const { text, label } = await documentArgument(cli, file);
      const { problems } = (await import("./format/read.ts")).readWorkflow(text);
      if (problems.length > 0) {
        throw new Failure(`Cannot save a file that has problems:\n${problemLines(label, problems)}`);
      }
      const { id, path } = await cli.call("workflows.save", { text });
      cli.show({ id, path }, () => `saved ${path}`);
    },
  }),
  "workflow delete": command({
    summary: "Delete one of your workflow files",
    args: ID,
    async run({ id }, cli) {
      const { path } = await cli.call("workflows.delete", { workflow: id });
      cli.show({ id, path }, () => `deleted ${path}`);
    },
  }),
  "workflow describe": command({
    summary: "Have your agent draft a workflow from a description, and print it unsaved",
    args: { description: "What it should do, or - for standard input" },
    flags: { harness: option("id", "The agent to ask; the first that can write by default") },
    async run({ description, harness }, cli) {
      const { id, text, problems } = await cli.call("workflows.draft", {
        description: await cli.text(description),
        harness,
      });
      cli.show({ valid: problems.length === 0, id, text, problems }, () => text.trimEnd());
      if (problems.length > 0) cli.warn(problemLines("draft", problems));
      return problems.length > 0 ? 1 : 0;
    },
  }),
};
