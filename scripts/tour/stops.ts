// Every view, tab, panel, settings page and dialog, and the way to it.
import type { App } from "../../tests/support/app.ts";

/** Names are regular expressions. `command` goes through the palette. */
export type Step = ["click", string] | ["fill", string, string] | ["command", string];

export interface Stop {
  route: object;
  steps: Step[];
}

const click = (name: string): Step => ["click", name];
const command = (title: string): Step => ["command", title];
const at = (workspace: string, ...steps: Step[]): Stop => ({ route: { workspace }, steps });

async function finders(app: App) {
  const workspaces = await app.call("workspaces.list", {});
  const projectOf = (name: string): string => workspaces.find(({ project }) => project === name)!.projectId;
  return {
    projectOf,
    id: (start: string): string => workspaces.find(({ name }) => name.startsWith(start))?.id ?? "",
    view: (view: string, params: object = {}, ...steps: Step[]): Stop => (
      { route: { view, params: { project: projectOf("demo"), ...params } }, steps }
    ),
  };
}

/** What both profiles have. */
async function commonStops(app: App, workspace: string): Promise<Record<string, Stop>> {
  const { view, id } = await finders(app);
  const views = "composer inbox board landing pulls tasks features planning teams workflows tests automations memory " +
    "outcomes usage search trash";
  return {
    ...Object.fromEntries(views.split(" ").map((name) => [name, view(name)])),
    "features-reports": view("features", { tab: "reports" }),
    "features-queue": view("features", {}, click("^Queue$")),
    "triggers": view("automations", { page: "trigger" }),
    "usage-machine": view("usage", { page: "machine" }),
    "disk-use": view("trash", { page: "disk" }),
    "settings-mcp": view("settings", { page: "mcp" }),
    "settings-approvals": view("settings", { page: "approvals" }),
    "workspace": at(id(workspace)),
    "panel-files": at(id(workspace), click("^Files")),
    "panel-checks": at(id(workspace), click("^Checks")),
    "panel-activity": at(id(workspace), click("^Activity")),
    "conversations": at(id(workspace), command("Show this workspace's conversations")),
    "diff": at(id(workspace), command("Show the whole branch")),
  };
}

export async function emptyStops(app: App): Promise<Record<string, Stop>> {
  const { view } = await finders(app);
  const general = ["general", "appearance", "harnesses", "shortcuts", "assist"];
  return {
    ...await commonStops(app, "local"),
    "welcome": view("welcome"),
    ...Object.fromEntries(general.map((page) => [`settings-${page}`, view("settings", { page, project: undefined })])),
    "settings-harness": view("settings", { page: "harnesses", harness: "codex", project: undefined }),
    "settings-project": view("settings", { page: "general" }),
    "dialog-shortcuts": view("composer", {}, command("Keyboard shortcuts")),
    "dialog-open": view("composer", {}, command("Open a project")),
    "dialog-clone": view("composer", {}, command("Clone a repository")),
    "dialog-import": view("composer", {}, command("Import worktrees")),
    "dialog-task": view("tasks", {}, command("File a task")),
    "dialog-feature": view("features", {}, command("Run a feature")),
    "dialog-feature-setup": view("features", {}, command("Propose checks")),
    "dialog-plan": view("planning", {}, command("Plan a project")),
    "dialog-schedule": view("automations", {}, command("Add a schedule")),
    "dialog-trigger": view("automations", {}, command("Add a trigger")),
    "dialog-describe": view("workflows", {}, command("Describe a workflow")),
  };
}

export async function crowdedStops(app: App): Promise<Record<string, Stop>> {
  const { view, id, projectOf } = await finders(app);
  const [totals, busy] = [id("round-totals"), id("move-subscription")];
  const [race] = await app.call("races.list", {});
  const pull = { number: "61" };
  return {
    ...await commonStops(app, "round-totals"),
    "landing-done": view("landing", { project: projectOf("api") }),
    "pull": view("pulls", pull),
    "pull-code": view("pulls", { ...pull, tab: "code" }),
    "task": view("tasks", { number: "62" }),
    "feature-done": view("features", {}, click("^Add a greeting")),
    "feature-question": view("features", {}, click("^Move the subscription")),
    "plan": view("planning", {}, click("^A greeter")),
    "race": view("race", { race: race?.id }),
    "composer-race": view("composer", {}, click("^Race$")),
    "workflow-chart": view("workflows", {}, click("^Software factory")),
    "workflow-yaml": view("workflows", { workflow: "bump-deps", tab: "yaml" }),
    "workflow-run": view("workflows", {}, click("^Bump dependencies in")),
    "test": view("tests", { workspace: id("local"), test: "starts" }),
    "test-run-failed": view("tests", {}, click("^The app starts.* in ")),
    "test-run-manual": view("tests", {}, click("^looks.* in ")),
    "search-results": view("search", { query: "rounding" }),
    "workspace-goal": at(busy),
    "workspace-asking": at(id("migrate")),
    "workspace-failed": at(id("profile")),
    "conflicts": at(totals, command("Show conflicts")),
    "transcript": at(totals, command("Read this conversation")),
    "file": at(totals, click("^Files"), click("^README")),
    "diff-comment": at(id("sales-tax"), command("Show the whole branch")),
    "pull-thread": view("pulls", { ...pull, tab: "code" }, click("^price.ts")),
    "message-queue": at(busy, command("Queue a message")),
    "terminal-find": at(totals, command("Find in terminal")),
    "quick-open": at(totals, command("Go to file")),
    "archived": view("trash", {}, click("^Archived$")),
    "board-transcript": view("board", {}, click("^Round totals|Round totals to"), click("^Transcript$")),
    "menu-project": view("composer", {}, click("^Actions for demo")),
    "select": view("composer", {}, click("^Agent$")),
    "dialog-approval": view("composer", {}, command("Review what waits")),
    "dialog-delete": at(id("sales-tax"), command("Delete this workspace")),
    "dialog-empty-trash": view("trash", {}, click("^Empty trash")),
    "dialog-memory": view("memory", {}, click("^Edit$")),
    "dialog-close-task": view("tasks", { number: "62" }, click("^Close task")),
    "commit": at(totals, command("Stage and commit")),
    "palette": at(totals, command("")),
    "menu-workspace": at(totals, click("^Actions for round-totals")),
    "dialog-goal": at(totals, command("Set a goal")),
    "dialog-goal-details": at(busy, click("^Details")),
    "composer-fork": at(totals, command("Fork this workspace")),
    "dialog-rename": at(totals, command("Rename this workspace")),
    "dialog-pull": at(id("committed"), command("Open a pull request for")),
    "toast": at(totals, command("Open a pull request for")),
    "dialog-track": at(totals, command("Track a pull request")),
    "dialog-gate": at(id("add-greeting"), command("Approve for merging")),
    "dialog-handoff": at(totals, command("Hand off")),
    "dialog-merge": view("pulls", pull, click("^Merge$")),
    "dialog-review": view("pulls", pull, click("^Review$")),
    "dialog-run-workflow": view("workflows", { workflow: "bump-deps" }, click("^Run…")),
    "dialog-run-test": view("tests", { workspace: id("local"), test: "starts" }, click("^Run…")),
  };
}
