import { signal } from "@preact/signals-core";
import { css, html, nothing } from "lit";
import { X } from "lucide";
import { messageOf } from "../daemon/mod.ts";
import { button, iconButton } from "./button.ts";
import { textArea, textField } from "./fields.ts";
import { openOverlay, type OverlayOptions } from "./overlay.ts";
import { banner } from "./states.ts";
import type { Content } from "./view.ts";

export interface DialogOptions<Result> extends Omit<OverlayOptions<Result>, "label" | "anchor"> {
  title: string;
  /** The buttons at the bottom, the main one last. */
  actions?: OverlayOptions<Result>["render"];
}

const dialogStyles = css`
  .dialog-title {
    flex: none;
    align-items: start;
    padding: 14px 12px 6px 20px;
    font-size: var(--text-lg);
    overflow-wrap: anywhere;
  }
  .dialog-title > h2 {
    line-height: 24px;
  }
  .dialog-body {
    padding: 4px 20px 20px;
    overflow: auto;
  }
  .dialog-body > p {
    overflow-wrap: anywhere;
  }
  .dialog-actions {
    flex: none;
    justify-content: end;
    padding: 12px 20px;
    border-top: var(--hairline);
  }
`;

export function openDialog<Result = void>(options: DialogOptions<Result>): Promise<Result | undefined> {
  const { title, width = 440, styles = css``, render, actions } = options;
  return openOverlay<Result>({
    label: title,
    width,
    styles: css`
      ${dialogStyles} ${styles}
    `,
    render: (close) =>
      html`
        <div class="dialog-title row">
          <h2 class="grow region" tabindex="-1" autofocus>${title}</h2>
          ${iconButton({ icon: X, label: "Close", small: true, tip: undefined, onClick: () => close() })}
        </div>
        <div class="dialog-body stack" tabindex=${actions ? nothing : 0}>${render(close)}</div>
        ${actions ? html`<div class="dialog-actions row">${actions(close)}</div>` : nothing}
      `,
  });
}

export interface ConfirmOptions {
  title: string;
  message: Content;
  /** The verb on the button, such as "Delete". */
  action: string;
  danger?: boolean;
}

/** For what cannot be undone. Where it can, act at once and offer Undo in a toast. */
export async function confirm({ title, message, action, danger }: ConfirmOptions): Promise<boolean> {
  const answer = await openDialog<true>({
    title,
    render: () => typeof message === "string" ? html`<p class="muted">${message}</p>` : message,
    actions: (close) => [
      button({ label: "Cancel", onClick: () => close() }),
      button({ label: action, variant: danger ? "danger" : "primary", autofocus: true, onClick: () => close(true) }),
    ],
  });
  return answer ?? false;
}

export interface PromptOptions {
  title: string;
  label: string;
  action: string;
  message?: string;
  value?: string;
  placeholder?: string;
  multiline?: boolean;
  /** Runs before the dialog closes. If it fails, the error is shown and the text is kept. */
  submit?: (text: string) => unknown;
}

export interface FormOptions extends Pick<DialogOptions<true>, "title" | "width" | "styles"> {
  /** The verb on the button. */
  action: string;
  render: (submit: () => unknown) => Content;
  /** Before the other buttons. */
  aside?: () => Content;
  isComplete?: () => unknown;
  /** If it fails, the error is shown and the dialog stays as it is. */
  submit: () => unknown;
}

/** A dialog of fields, whose values the caller keeps in signals. Says whether it was submitted. */
export async function openForm({ action, render, isComplete = () => true, ...options }: FormOptions): Promise<boolean> {
  const state = signal<{ busy?: boolean; error?: string }>({});
  async function submit(close: (done: true) => void): Promise<void> {
    if (!isComplete() || state.value.busy) return;
    state.value = { busy: true };
    try {
      await options.submit();
      close(true);
    } catch (error) {
      state.value = { error: messageOf(error) };
    }
  }
  const isDone = await openDialog<true>({
    ...options,
    render: (close) => [
      render(() => submit(close)),
      state.value.error && banner({ tone: "danger", message: state.value.error, rounded: true }),
    ],
    actions: (close) => [
      options.aside?.(),
      button({ label: "Cancel", disabled: state.value.busy, onClick: () => close() }),
      button({
        label: action,
        variant: "primary",
        busy: state.value.busy,
        disabled: !isComplete(),
        onClick: () => submit(close),
      }),
    ],
  });
  return isDone ?? false;
}

/** Asks for text that is not blank. */
export async function prompt(options: PromptOptions): Promise<string | undefined> {
  const text = signal(options.value ?? "");
  const isDone = await openForm({
    title: options.title,
    action: options.action,
    isComplete: () => text.value.trim(),
    submit: () => options.submit?.(text.value),
    render: (submit) => [
      options.message && html`<p class="muted">${options.message}</p>`,
      (options.multiline ? textArea : textField)({
        label: options.label,
        placeholder: options.placeholder,
        value: text.value,
        autofocus: true,
        onInput: (value) => text.value = value,
        onSubmit: submit,
      }),
    ],
  });
  return isDone ? text.value : undefined;
}
