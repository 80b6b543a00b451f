import { signal } from "@preact/signals-core";
import { css, html } from "lit";
import type { Decision, PendingRequest } from "../../mod/features/workflows/contract.ts";
import { call } from "../daemon/mod.ts";
import "../forge/markdown.ts";
import { button, type Content, requestCard, textArea, View } from "../kit/mod.ts";

/** What has been typed, by request, so that a look at the agent's terminal does not lose it. */
const typed = signal<Record<string, string>>({});

/** An approval or an agent's questions, waiting for the person. */
class RequestCard extends View {
  static override properties = { run: {}, request: { attribute: false } };
  declare run: string;
  declare request: PendingRequest;

  static override styles = css`
    ol {
      margin: 0;
      padding-left: 20px;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
      user-select: text;
    }
    .mono {
      user-select: all;
    }
  `;

  override render(): Content {
    const { id, step, kind, prompt, questions, code } = this.request;
    const text = typed.value[id] ?? "";
    const address = { run: this.run, step, request: id };
    const decide = (decision: Decision) => (): unknown =>
      call("workflows.decide", { ...address, decision, feedback: text });
    const answer = (): unknown => call("workflows.answer", { ...address, text });
    const isApproval = kind === "approval";
    const title = isApproval ? "Your approval is needed" : "The agent has questions";
    const label = isApproval ? "Feedback" : "Your answers";
    const buttons = isApproval
      ? [
        button({ label: "Reject", onClick: decide("rejected") }),
        button({ label: "Request changes", disabled: !text.trim(), onClick: decide("changes_requested") }),
        button({ label: "Approve", variant: "primary", onClick: decide("approved") }),
      ]
      : button({ label: "Send answers", variant: "primary", disabled: !text.trim(), onClick: answer });
    const forYs = html`<span data-tip="To settle this with ys instead">Code <span class="mono">${code}</span></span>`;
    return requestCard({ title, note: code && forYs, actions: buttons }, [
      isApproval
        ? html`<ys-markdown .text=${prompt}></ys-markdown>`
        : html`<ol>${questions.map((question) => html`<li>${question}</li>`)}</ol>`,
      textArea({
        label,
        placeholder: isApproval ? "Feedback, if you want changes" : label,
        rows: isApproval ? 2 : 4,
        value: text,
        onInput: (value) => typed.value = { ...typed.value, [id]: value },
        onSubmit: isApproval ? undefined : answer,
      }),
    ]);
  }
}
customElements.define("ys-workflow-request", RequestCard);
