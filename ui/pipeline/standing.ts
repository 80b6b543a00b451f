// What a feature or plan waits for, and the person's reply.
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { Job, Question } from "../../mod/features/pipeline/contract.ts";
import { banner, button, type Content, requestCard, textArea } from "../kit/mod.ts";
import { pendingApprovals, reviewApproval } from "../settings/approval.ts";
import { openView } from "../shell/mod.ts";

export interface Replies {
  /** With the person's words, or without to go on after a limit. */
  go(answer?: string): Promise<unknown>;
  approve?(): unknown;
  /** Buttons for what can be done instead of answering. */
  alternatives?: Content;
}

/** By job, so that a look at the workspace does not lose it. */
const typed = signal<Record<string, string>>({});

export function standing(job: Job, replies: Replies): Content {
  const { stop, delivery, waitingFor, projectId: project } = job;
  if (delivery?.isPartial) {
    return banner({ message: `${delivery.branch} has the work so far, which is not finished.`, rounded: true });
  }
  if (delivery && !delivery.pullRequest && !delivery.form) {
    return banner({
      tone: "success",
      rounded: true,
      message: `${delivery.branch} is ready for the landing queue.`,
      actions: button({ label: "Open Landing", small: true, onClick: () => openView("landing", { project }) }),
    });
  }
  if (!stop) return waitingFor ? banner({ message: waitingFor, rounded: true }) : nothing;
  if (stop.questions || stop.subject) return request(job, replies);
  if (stop.kind !== "approval") return banner({ tone: "danger", message: stop.reason, rounded: true });
  const [pending] = pendingApprovals(project);
  return banner({
    tone: "attention",
    message: stop.reason,
    rounded: true,
    actions: button({
      label: "Review",
      small: true,
      onClick: () => pending ? reviewApproval(pending) : openView("settings", { page: "approvals", project }),
    }),
  });
}

function request({ id, stop }: Job, { go, approve, alternatives }: Replies): Content {
  const { reason, questions = [], subject } = stop!;
  const text = typed.value[id] ?? "";
  const type = (value: string): unknown => typed.value = { ...typed.value, [id]: value };
  const send = (): unknown => text.trim() && go(text).then(() => type(""));
  const asked = ({ question, options, recommendation }: Question, index: number): Content => {
    const pick = (option: string) => (): unknown =>
      type([text, questions.length > 1 ? `${index + 1}. ${option}` : option].filter(Boolean).join("\n"));
    return html`
      <p>${questions.length > 1 ? `${index + 1}. ` : ""}${question}</p>
      ${recommendation && html`<p class="muted small">Recommended: ${recommendation}</p>`}
      ${options.length > 0
        ? html`<div class="row wrap">${
          options.map((label) => button({ label, small: true, onClick: pick(label) }))
        }</div>`
        : nothing}
    `;
  };
  const label = subject ? "Changes you want" : "Your answer";
  const actions = [
    alternatives,
    button({
      label: subject ? "Request changes" : "Send answer",
      variant: subject ? "secondary" : "primary",
      disabled: !text.trim(),
      onClick: send,
    }),
    subject ? button({ label: "Approve", variant: "primary", onClick: approve }) : nothing,
  ];
  return requestCard({ title: reason, actions }, [
    questions.map(asked),
    textArea({ label, placeholder: label, rows: subject ? 2 : 3, value: text, onInput: type, onSubmit: send }),
  ]);
}
