// The person's ways of taking a feature off its usual course.
import { signal } from "@preact/signals-core";
import { html } from "lit";
import type { DecidedFinding, FeatureRun } from "../../mod/features/pipeline/contract.ts";
import type { Shortcuts, Waiver } from "../../mod/features/pipeline/orders_contract.ts";
import { GROUNDS } from "../../mod/features/pipeline/words_contract.ts";
import { call } from "../daemon/mod.ts";
import { type Content, type MenuItem, openForm, segmented, textArea } from "../kit/mod.ts";
import { openView, workspaceById } from "../shell/mod.ts";

function askReason(
  { explanation, more, submit, ...form }: {
    title: string;
    action: string;
    explanation: string;
    more?(): Content;
    submit(reason: string): unknown;
  },
): Promise<boolean> {
  const reason = signal("");
  const onInput = (text: string): unknown => reason.value = text;
  return openForm({
    ...form,
    width: 520,
    isComplete: () => reason.value.trim(),
    render: (onSubmit) => [
      html`<p class="muted">${explanation}</p>`,
      more?.(),
      textArea({
        label: "Reason",
        placeholder: "Why",
        rows: 3,
        value: reason.value,
        autofocus: true,
        onInput,
        onSubmit,
      }),
    ],
    submit: () => submit(reason.value),
  });
}

export function waive({ id: feature }: FeatureRun, { round, id, severity, title }: DecidedFinding): Promise<boolean> {
  const ground = signal<Waiver["ground"]>("not-applicable");
  const options = Object.entries(GROUNDS).map(([value, label]) => ({ value: value as Waiver["ground"], label }));
  return askReason({
    title: `Waive a ${severity} finding`,
    action: "Waive",
    explanation: `"${title}" stays unfixed. The waiver lapses if a file changes, it is stated in the pull request, ` +
      "and merging will need your approval.",
    more: () =>
      html`<div class="row">${
        segmented({ label: "Ground", value: ground.value, options, onChange: (value) => ground.value = value })
      }</div>`,
    submit: (reason) => call("features.waive", { feature, round, finding: id, ground: ground.value, reason }),
  });
}

export function orderMenu({ id, projectId, workspaceId, state, findings, risk, delivery }: FeatureRun): MenuItem[] {
  if (state === "running" || !workspaceById(workspaceId ?? undefined)) return [];
  const order = async (shortcuts: Shortcuts): Promise<void> => {
    const feature = await call("features.run", { project: projectId, task: id, ...shortcuts });
    openView("features", { feature: feature.id });
  };
  const implemented = (): unknown => order({ implemented: true });
  if (delivery) return [{ label: "Verify and review my later changes", run: implemented }];
  return [
    { label: "Verify and review it as it is", run: implemented },
    {
      label: "End with a draft…",
      run: () =>
        openForm({
          title: "End with a draft",
          action: "Commit the draft",
          render: () =>
            html`
              <p class="muted">The work is committed as it stands, and gets a draft pull request that says what remains.</p>
            `,
          submit: () => order({ partial: true }),
        }),
    },
    findings.length === 0 && risk?.level !== "high" && {
      label: "Skip the review…",
      run: () =>
        askReason({
          title: "Skip the review",
          action: "Skip it",
          explanation: "This holds only while the risk is low. Merging will need your approval.",
          submit: (noReview) => order({ noReview }),
        }),
    },
  ];
}
