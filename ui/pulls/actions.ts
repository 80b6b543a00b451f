// Writes to a pull request. Each asks first.
import { signal } from "@preact/signals-core";
import { html } from "lit";
import { printable, shortId } from "../../mod/core/text/mod.ts";
import type { MergeMethod, NewReview, Pull, PullDetail, Target } from "../../mod/features/pulls/contract.ts";
import { call } from "../daemon/mod.ts";
import { banner, confirm, type Content, openForm, segmented, textArea, toast } from "../kit/mod.ts";
import { draftText } from "../forge/drafts.ts";
import { checksLook, reviewLook } from "./marks.ts";
import { startWorkspace } from "./navigate.ts";

const METHODS: Record<MergeMethod, string> = { merge: "Merge commit", squash: "Squash", rebase: "Rebase" };
const VERDICTS: Record<NewReview["verdict"], string> = {
  "comment": "Comment",
  "approve": "Approve",
  "request-changes": "Request changes",
};
const STATE_CHANGES = {
  closed: { verb: "Close", effect: "It is closed without being merged; its branch stays." },
  open: { verb: "Reopen", effect: "Those who follow it are told." },
  ready: { verb: "Mark as ready", effect: "It stops being a draft, and its reviewers are told." },
};

/** Pinned to the head that the dialog names, whatever arrives while it is open. */
export function askToMerge(target: Target, { pull, mergeMethods }: PullDetail): Promise<unknown> {
  const method = signal(mergeMethods[0]);
  const doubts = [checksLook(pull), reviewLook(pull)].flatMap((look) =>
    look && look.tone !== "success" ? look.label : []
  );
  if (pull.review === "required") doubts.push("A review is required");
  const options = mergeMethods.map((value) => ({ value, label: METHODS[value] }));
  return openForm({
    title: `Merge #${pull.number}?`,
    action: "Merge",
    render: () => [
      html`
        <p
          class="muted">“${pull.title}” goes into <span class="mono">${printable(
            pull.base,
          )}</span>, as of commit <span class="mono">${shortId(pull.head)}</span>. Its branch stays.</p>
      `,
      doubts.length > 0 ? banner({ tone: "attention", message: doubts.join(" · "), rounded: true }) : "",
      inRow(
        segmented({ label: "How to merge", value: method.value, options, onChange: (value) => method.value = value }),
      ),
    ],
    async submit() {
      await call("pulls.merge", { ...target, head: pull.head, method: method.value });
      toast(`Merged #${pull.number}`, { tone: "success" });
    },
  });
}

export function askToChange(target: Target, { number, title }: Pull, to: keyof typeof STATE_CHANGES): Promise<unknown> {
  const { verb, effect } = STATE_CHANGES[to];
  return openForm({
    title: `${verb.replace(/^\w+/, `$& #${number}`)}?`,
    action: verb,
    render: () =>
      html`
        <p>${title}</p>
        <p class="muted">${effect}</p>
      `,
    submit: () => call("pulls.setState", { ...target, to }),
  });
}

export function askForReview(target: Target, { number, url, head, isMine }: Pull): Promise<unknown> {
  const verdict = signal<NewReview["verdict"]>("comment");
  const body = draftText(`${url}/review`);
  const options = Object.entries(VERDICTS).map(([value, label]) => ({ value: value as NewReview["verdict"], label }));
  return openForm({
    title: `Review #${number}`,
    width: 560,
    action: "Submit review",
    isComplete: () => verdict.value === "approve" || body.value.trim() !== "",
    render: (onSubmit) => [
      textArea({
        label: "Review",
        placeholder: "What do you think?",
        value: body.value,
        rows: 6,
        autofocus: true,
        onInput: (text) => body.value = text,
        onSubmit,
      }),
      // GitHub lets an author only comment.
      isMine ? "" : inRow(
        segmented({ label: "Verdict", value: verdict.value, options, onChange: (value) => verdict.value = value }),
      ),
    ],
    async submit() {
      await call("pulls.review", { ...target, verdict: verdict.value, body: body.value, head });
      body.value = "";
    },
  });
}

export async function askToStart(target: Target, { isFork, isMine, number }: Pull): Promise<void> {
  const isAgreed = !isFork || isMine || await confirm({
    title: `Start a workspace on #${number}?`,
    message:
      "It comes from a fork. Setup will wait until you ask, but an agent obeys the fork's own configuration, so read its changes first.",
    action: "Continue",
  });
  if (isAgreed) await startWorkspace(target);
}

function inRow(control: Content): Content {
  return html`<div class="row">${control}</div>`;
}
