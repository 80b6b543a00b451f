import { type Signal, signal } from "@preact/signals-core";
import { css, html } from "lit";
import { parseDuration } from "../../mod/core/text/mod.ts";
import type { Budget, Goal } from "../../mod/features/goals/contract.ts";
import { spendingWords } from "../../mod/features/goals/words_contract.ts";
import { call } from "../daemon/mod.ts";
import { checkbox, type Content, labelled, openForm, textArea, textField } from "../kit/mod.ts";
import { openSession, type Session } from "../shell/mod.ts";

const styles = css`
  .budget > * {
    flex: 1;
  }
`;

const bound = (label: string, text: Signal<string>) => ({
  label,
  value: text.value,
  onInput: (value: string) => text.value = value,
});

function budgetFields(budget: Budget): { render(): Content; read(): Partial<Budget> } {
  const turns = signal(String(budget.turns));
  const tokens = signal(String(budget.tokens ?? ""));
  const time = signal(budget.ms ? `${Math.ceil(budget.ms / 60_000)}m` : "");
  const number = ({ value }: Signal<string>): number | undefined => value.trim() ? Number(value) : undefined;
  return {
    render: () =>
      html`
        <div class="row budget">
          ${labelled("Turns", textField({ ...bound("Turns", turns), type: "number" }))}
          ${labelled("Tokens", textField({ ...bound("Tokens", tokens), type: "number", placeholder: "No limit" }))}
          ${labelled("Time", textField({ ...bound("Time", time), placeholder: "No limit, or 2h" }))}
        </div>
      `,
    read: () => ({
      turns: number(turns),
      tokens: number(tokens),
      ms: time.value.trim() ? Math.round(parseDuration(time.value)) : undefined,
    }),
  };
}

export function setGoal(session: Session): Promise<boolean> {
  const [objective, criteria, gate] = [signal(""), signal(""), signal("")];
  const budget = budgetFields({ turns: 10 });
  return openForm({
    title: "Set a goal",
    action: "Start",
    width: 520,
    styles,
    isComplete: () => objective.value.trim() && gate.value.trim(),
    render: (onSubmit) => [
      html`<p class="muted">After each turn the gate runs. While it fails, the agent is sent the failure and carries on.</p>`,
      labelled("Objective", textArea({ ...bound("Objective", objective), rows: 3, autofocus: true, onSubmit })),
      labelled(
        "Acceptance criteria",
        textArea({ ...bound("Acceptance criteria", criteria), rows: 2, onSubmit }),
        "(optional, one a line)",
      ),
      labelled("Gate", textField({ ...bound("Gate", gate), mono: true, placeholder: "npm test", onSubmit })),
      budget.render(),
    ],
    submit: () =>
      call("goals.set", {
        session: session.id,
        objective: objective.value,
        criteria: criteria.value.split("\n").filter((line) => line.trim()),
        gate: gate.value,
        budget: budget.read(),
      }),
  });
}

export function resumeGoal(goal: Goal): Promise<boolean> {
  const [answer, fresh] = [signal(""), signal(false)];
  const budget = budgetFields({ ...goal.budget, turns: Math.max(goal.budget.turns, goal.used.turns + 5) });
  return openForm({
    title: "Resume the goal",
    action: "Resume",
    width: 520,
    styles,
    render: (onSubmit) => [
      goal.reason && html`<p>${goal.reason}</p>`,
      labelled("Message", textArea({ ...bound("Message", answer), rows: 3, autofocus: true, onSubmit }), "(optional)"),
      budget.render(),
      html`<p class="faint small">These are totals. It has used ${spendingWords(goal)}.</p>`,
      checkbox({
        label: "Use a fresh conversation, starting from the working state",
        checked: fresh.value,
        onChange: (checked) => fresh.value = checked,
      }),
    ],
    async submit() {
      const input = {
        goal: goal.id,
        answer: answer.value.trim() || undefined,
        fresh: fresh.value,
        budget: budget.read(),
      };
      const { sessionId, workspaceId } = await call("goals.resume", input);
      openSession({ id: sessionId, workspaceId });
    },
  });
}
