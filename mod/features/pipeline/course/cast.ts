// Who plays each role.
import { basename } from "node:path";
import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { isAncestor } from "../../../core/git/ancestry.ts";
import type { AgentChoice } from "../../harnesses/contract.ts";
import { chooseAgent, type ChosenAgent, listHarnesses } from "../../harnesses/mod.ts";
import type { Project } from "../../projects/contract.ts";
import { defaultBase, getProject } from "../../projects/mod.ts";
import type { Level } from "../../risk/contract.ts";
import { baseCommits, readConf } from "../../verify/mod.ts";
import { sessionRows } from "../../sessions/mod.ts";
import type { Workspace } from "../../workspaces/contract.ts";
import type { AgentsFile } from "../contract.ts";
import { amendInput, type JobRun } from "./job.ts";
import { type AgentLines, AGENTS_CONF, parseAgentsConf, type Role } from "./agents_conf.ts";
import { configuredBase } from "./template_conf.ts";

/** The agents named when a run was started, which outrank the repository's. */
export interface Wishes {
  agent?: AgentChoice;
  reviewer?: AgentChoice;
  agentsFile?: AgentsFile;
  /** The providers of work that was done outside the run. */
  authors?: string[];
}

export interface Actor {
  agent: ChosenAgent;
  provider: string;
  selection: "command-line" | "level-line" | "plain-line" | "default";
}

/** Whose lines a role without one follows. */
const UNDERSTUDIES: Partial<Record<Role, Role>> = {
  "triage": "implementer",
  "triage-implementer": "implementer",
  "project-grill": "project-planner",
  "project-planner": "implementer",
  "planning-reviewer": "reviewer",
  "analyst": "reviewer",
};

const PROVIDERS = Object.entries({
  Anthropic: /claude|anthropic|\b(fable|opus|sonnet|haiku)\b/i,
  OpenAI: /codex|openai|\bgpt|^o\d/i,
  Google: /gemini|google/i,
  xAI: /grok/i,
});

/** The model's name decides, since many agents run any provider's models; then the program's. */
function providerOf(harness: { id: string; command: string }, model: string | null): string {
  const named = (name: string): string | undefined => PROVIDERS.find(([, pattern]) => pattern.test(name))?.[0];
  return named(model ?? "") ?? named(basename(harness.command)) ?? harness.id;
}

/** The commit of a base branch, by default the project's. */
export async function tipOf(app: App, project: Project, base?: string | null): Promise<string | undefined> {
  const commits = await baseCommits(
    app,
    project.path,
    base ?? await configuredBase(project) ?? await defaultBase(app, project) ?? "HEAD",
  );
  const [local, remote] = commits;
  return local && remote && await isAncestor(app, project.path, local, remote) ? remote : local;
}

export class Cast {
  readonly #app: App;
  readonly #lines: AgentLines;
  readonly #wishes: Wishes;

  constructor(app: App, lines: AgentLines, wishes: Wishes) {
    this.#app = app;
    this.#lines = lines;
    this.#wishes = wishes;
  }

  /** From the base branch, so that a feature cannot choose its own reviewer. */
  static async read(app: App, project: Project, base: string | null | undefined, wishes: Wishes): Promise<Cast> {
    const { agentsFile } = wishes;
    const commit = !agentsFile && await tipOf(app, project, base);
    const text = commit ? await readConf(app, project.path, commit, AGENTS_CONF) : agentsFile?.text;
    const harnesses = (await listHarnesses(app)).map(({ id }) => id);
    return new Cast(app, parseAgentsConf(text ?? "", harnesses, agentsFile?.path), wishes);
  }

  async choose(role: Role, level?: Level): Promise<Actor> {
    const { choice = {}, selection } = this.#named(role, level);
    const agent = await chooseAgent(this.#app, choice);
    return { agent, selection, provider: providerOf(agent.harness, agent.model) };
  }

  /** Refuses a reviewer of any provider that wrote, in this run or before it. */
  async chooseReviewer(role: Role, level: Level | undefined, inRun: string[]): Promise<Actor> {
    const writers = [...this.#wishes.authors ?? [], ...inRun];
    const remedy = `name another with --reviewer or in ${AGENTS_CONF}`;
    if (this.#named(role, level).choice) {
      const actor = await this.choose(role, level);
      if (!writers.includes(actor.provider)) return actor;
      const { label } = actor.agent.harness;
      throw new Failure(`${label} cannot review work by its own provider, ${actor.provider}; ${remedy}.`);
    }
    const other = (await listHarnesses(this.#app))
      .find((harness) => harness.enabled && harness.path && !writers.includes(providerOf(harness, null)));
    if (!other) {
      const providers = [...new Set(writers)].join(" or ");
      throw new Failure(
        `No installed agent can review work by ${providers}; install another provider's, or ${remedy}.`,
      );
    }
    const agent = await chooseAgent(this.#app, { harness: other.id });
    return { agent, selection: "default", provider: providerOf(other, null) };
  }

  #named(first: Role, level?: Level): { choice?: AgentChoice; selection: Actor["selection"] } {
    const wish = first.endsWith("reviewer") ? this.#wishes.reviewer : this.#wishes.agent;
    if (wish) return { choice: wish, selection: "command-line" };
    for (let role: Role | undefined = first; role; role = UNDERSTUDIES[role]) {
      const [atLevel, plain] = [this.#lines.get(`${role}@${level}`), this.#lines.get(role)];
      if (atLevel || plain) return { choice: atLevel ?? plain, selection: atLevel ? "level-line" : "plain-line" };
    }
    return { selection: "default" };
  }
}

/**
 * For work that is in a workspace already. Its authors are the agents that could write there, or with none the one that
 * would have. The last of them also fixes it, unless another is named, which leaves the other providers free to review.
 */
export async function withAuthors(app: App, workspace: Workspace, wishes: Wishes): Promise<Wishes> {
  const harnesses = await listHarnesses(app);
  const writers = sessionRows(app, "all", workspace.id).flatMap(({ harness: id, model, options }) => {
    const harness = harnesses.find((each) => each.id === id);
    return harness && !JSON.parse(options).readOnly ? { harness, model } : [];
  });
  const last = writers.at(-1);
  if (!last) {
    const cast = await Cast.read(app, getProject(app, workspace.projectId), workspace.base, wishes);
    return { ...wishes, authors: [(await cast.choose("implementer", "medium")).provider] };
  }
  return {
    ...wishes,
    agent: wishes.agent ?? { harness: last.harness.id, model: last.model ?? undefined },
    authors: [...new Set(writers.map(({ harness, model }) => providerOf(harness, model)))],
  };
}

/** Replaces who does the jobs of a run at rest. */
export async function recast<Job extends JobRun>(app: App, run: Job, wanted: Wishes): Promise<Job> {
  const { agent = run.input.agent, reviewer = run.input.reviewer, agentsFile = run.input.agentsFile } = wanted;
  if (wanted.agentsFile) await Cast.read(app, getProject(app, run.projectId!), undefined, wanted);
  return amendInput<JobRun>(app, run, { agent, reviewer, agentsFile }) as Job;
}
