import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { CircleDashed, ExternalLink, MessageSquare, TriangleAlert } from "lucide";
import { printable } from "../../mod/core/text/mod.ts";
import type { Check, PullDetail, Review, Target } from "../../mod/features/pulls/contract.ts";
import { labelChip } from "../forge/parts.ts";
import { postCard, postStyles } from "../forge/post.ts";
import { badge, button, type Content, counted, iconButton, View } from "../kit/mod.ts";
import { openLink } from "../shell/mod.ts";
import { CHECKS, checksLook, type Look, mark, reviewLook, REVIEWS } from "./marks.ts";
import { type TroubleAction, troubleActions } from "./navigate.ts";
import { replyBox } from "./reply.ts";
import "./thread.ts";

/** Past this many, the checks that need no looking at are folded away. */
const FEW_CHECKS = 6;

const VERDICTS: Record<Review["state"], Look> = {
  approved: REVIEWS.approved,
  changes_requested: REVIEWS.changes,
  commented: { icon: MessageSquare, tone: "neutral", label: "Reviewed" },
  dismissed: { icon: MessageSquare, tone: "neutral", label: "Dismissed" },
};

class PullSummary extends View {
  static override properties = { project: {}, detail: { attribute: false }, showsAllChecks: { state: true } };

  static override styles = [
    postStyles,
    css`
      .page {
        gap: 12px;
      }
      .labels {
        flex-wrap: wrap;
        gap: 4px;
      }
      .fact {
        min-height: 40px;
        padding: 4px 8px 4px 16px;
      }
      .fact:not(:first-child) {
        border-top: var(--hairline);
      }
      .fact > b {
        flex: none;
        font-weight: 500;
      }
      .fact > .button {
        flex: none;
      }
      .job {
        height: var(--control);
        padding: 0 8px 0 38px;
      }
      .job:not(:has(+ .job)) {
        margin-bottom: 6px;
      }
      .section-label {
        padding: 8px 0 0;
      }
    `,
  ];

  declare project: string;
  declare detail: PullDetail;
  declare showsAllChecks: boolean;

  get #target(): Target {
    return { project: this.project, number: this.detail.pull.number };
  }

  override render(): Content {
    const { pull, body } = this.detail;
    const description = { ...pull, association: "", isHidden: false, body: body.trim() || "*No description.*" };
    return html`
      <div class="fill">
        <div class="scroll">
          <div class="page">
            ${pull.labels.length > 0 ? html`<div class="row labels">${pull.labels.map(labelChip)}</div>` : nothing}
            <div class="card">${postCard(description)}</div>
            <div class="card">${this.#renderFacts()}</div>
            <h3 class="section-label">Conversation</h3>
            ${this.#renderConversation()}${replyBox(this.#target)}
          </div>
        </div>
      </div>
    `;
  }

  #renderFacts(): Content {
    const { pull, threads } = this.detail;
    const unresolved = threads.filter(({ isResolved }) => !isResolved).length;
    const actions = troubleActions(this.project, pull, { hasComments: unresolved > 0 || pull.review === "changes" });
    const fact = (look: Look, detail: string, what: TroubleAction["what"]): Content => {
      const action = actions.find((action) => action.what === what);
      return html`
        <div class="fact row">
          ${mark(look)}<b>${look.label}</b><span class="grow truncate faint">${detail}</span>
          ${action &&
            button({ ...action, label: "Send to agent", tip: action.label, small: true, onClick: action.run })}
        </div>
      `;
    };
    const quiet = (label: string): Look => ({ icon: CircleDashed, tone: "neutral", label });
    const people = [
      pull.reviews.length > 0 && `by ${pull.reviews.map(({ login }) => login).join(", ")}`,
      unresolved > 0 && counted(unresolved, "unresolved thread"),
      pull.reviewRequests.length > 0 && `waiting for ${pull.reviewRequests.join(", ")}`,
    ].filter(Boolean).join(" · ");
    const review = reviewLook(pull) ??
      quiet(pull.review === "required" ? "Review required" : pull.reviews.length > 0 ? "Reviewed" : "No reviews");
    const conflict: Look = { icon: TriangleAlert, tone: "danger", label: "Conflicts" };
    return [
      pull.attention.includes("conflicts") ? fact(conflict, `with ${printable(pull.base)}`, "conflict") : nothing,
      fact(review, people, "comments"),
      fact(checksLook(pull) ?? quiet(pull.checkCounts.skipped ? "Checks skipped" : "No checks"), "", "checks"),
      this.#renderChecks(),
    ];
  }

  #renderChecks(): Content {
    const order = Object.keys(CHECKS);
    const all = this.detail.checks.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
    const shown = this.showsAllChecks
      ? all
      : all.filter(({ state }, index) => index < FEW_CHECKS || state === "failed");
    const row = ({ name, workflow, state, summary, url }: Check): Content =>
      html`
        <div class="job row small">
          ${mark(CHECKS[state], 12)}<span class="truncate">${workflow &&
            html`<span class="faint">${workflow} / </span>`}${name}</span>
          <span class="grow truncate faint">${summary}</span>
          ${url && iconButton({
            icon: ExternalLink,
            label: `Open ${name} in the browser`,
            small: true,
            onClick: () => openLink(url),
          })}
        </div>
      `;
    const more = button({
      label: `Show all ${all.length}`,
      variant: "ghost",
      small: true,
      onClick: () => this.showsAllChecks = true,
    });
    return [shown.map(row), shown.length < all.length ? html`<div class="job row">${more}</div>` : nothing];
  }

  #renderConversation(): Content {
    const { comments, reviews, threads } = this.detail;
    const card = (content: Content): Content => html`<div class="card">${content}</div>`;
    const entries = [
      ...comments.map((comment) => ({ ...comment, content: card(postCard(comment)) })),
      // A review with nothing to say only carries its threads.
      ...reviews.filter(({ state, body }) => state !== "commented" || body.trim())
        .map((review) => ({
          ...review,
          content: card(postCard(review, badge(VERDICTS[review.state].label, VERDICTS[review.state]))),
        })),
      ...threads.map((thread) => ({
        id: thread.id,
        createdAt: thread.comments[0]!.createdAt,
        content: html`<ys-pull-thread .target=${this.#target} .thread=${thread}></ys-pull-thread>`,
      })),
    ];
    return repeat(entries.sort((a, b) => a.createdAt - b.createdAt), ({ id }) => id, ({ content }) => content);
  }
}
customElements.define("ys-pull-summary", PullSummary);
