import { html } from "lit";
import { Target } from "lucide";
import type { Goal } from "../../mod/features/goals/contract.ts";
import { isPursued, STATE_WORDS } from "../../mod/features/goals/words_contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { badge } from "../kit/mod.ts";
import { type Session, slots } from "../shell/mod.ts";

const goals = (): Goal[] => live("goals.list", {}).value ?? [];
const goalOf = ({ id }: Session): Goal | undefined => goals().find(({ sessionId }) => sessionId === id);
const setGoal = async (session: Session): Promise<unknown> =>
  (await fetchCode(() => import("./dialogs.ts"))).setGoal(session);

slots.aboveTerminal.add({
  when: goalOf,
  load: () => import("./goal_bar.ts"),
  render: (session) => html`<ys-goal-bar .goal=${goalOf(session)}></ys-goal-bar>`,
});

slots.workspaceBadges.add({
  render({ id }) {
    const goal = goals().find((goal) => goal.workspaceId === id && (isPursued(goal) || goal.state === "blocked"));
    const tone = goal?.state === "blocked" ? "attention" : "neutral";
    return goal &&
      badge("Goal", { icon: Target, tone, tip: `${STATE_WORDS[goal.state]}: ${goal.objective.slice(0, 100)}` });
  },
});

slots.sessionMenu.add({
  items: (session) => [session.kind === "agent" && { label: "Set a goal…", icon: Target, run: () => setGoal(session) }],
});

slots.commands.add({
  id: "goals.set",
  title: "Set a goal for this agent",
  group: "Agents",
  icon: Target,
  when: ({ session }) => session?.kind === "agent",
  run: ({ session }) => setGoal(session!),
});
