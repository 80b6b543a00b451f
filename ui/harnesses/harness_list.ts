import { signal } from "@preact/signals-core";
import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ChevronRight, Plus, RotateCw } from "lucide";
import { call, messageOf } from "../daemon/mod.ts";
import {
  badge,
  banner,
  button,
  type Content,
  formSection,
  icon,
  listRow,
  openDialog,
  renderLive,
  textField,
} from "../kit/mod.ts";
import { type Harness, harnesses, openView, route, shortPath } from "../shell/mod.ts";
import { SettingsForm } from "../settings/form.ts";
import "./harness_form.ts";

const show = (harness?: string): void => openView("settings", { page: "harnesses", harness });

function row({ id, label, path, enabled, builtin, command, install }: Harness): Content {
  return listRow({
    title: label,
    detail: html`<span class="mono">${path ? shortPath(path) : install ?? command}</span>`,
    trailing: [builtin ? undefined : badge("Custom"), enabled ? undefined : badge("Off"), icon(ChevronRight, 14)],
    onClick: () => show(id),
  });
}

async function addHarness(): Promise<void> {
  const [label, command, error] = [signal(""), signal(""), signal("")];
  async function submit(close: (id: string) => void): Promise<void> {
    const stem = label.value.toLowerCase().match(/[a-z0-9]+/g)?.join("-").slice(0, 40) ?? "agent";
    let id = stem;
    for (let number = 2; harnesses.value?.some((other) => other.id === id); number++) id = `${stem}-${number}`;
    await call("harnesses.add", { id, label: label.value.trim(), command: command.value.trim() })
      .then(() => close(id), (failure) => error.value = messageOf(failure));
  }
  const id = await openDialog<string>({
    title: "Add an agent",
    render(close) {
      const field = (name: string, text: typeof label, placeholder: string): Content =>
        html`<div class="form-label">${name}</div>${
          textField({
            label: name,
            placeholder,
            value: text.value,
            mono: text === command,
            autofocus: text === label,
            onInput: (value) => text.value = value,
            onSubmit: () => submit(close),
          })
        }`;
      return [
        html`<p class="muted">Any program that runs in a terminal will do. You give it arguments next.</p>`,
        field("Name", label, "Aider"),
        field("Program", command, "aider"),
        error.value && banner({ tone: "danger", message: error.value, rounded: true }),
      ];
    },
    actions: (close) => [
      button({ label: "Cancel", onClick: () => close() }),
      button({
        label: "Add",
        variant: "primary",
        disabled: !label.value || !command.value,
        onClick: () => submit(close),
      }),
    ],
  });
  if (id) show(id);
}

function lists(all: Harness[]): Content {
  const { installed, missing } = Object.groupBy(all, ({ path }) => path ? "installed" : "missing");
  const actions = [
    button({
      label: "Check again",
      icon: RotateCw,
      variant: "ghost",
      onClick: () => call("system.reloadEnvironment", {}),
    }),
    button({ label: "Add an agent", icon: Plus, onClick: addHarness }),
  ];
  return [
    formSection(
      { title: "Installed", description: "Found on your login shell's PATH.", actions },
      installed?.map(row) ?? listRow({ title: "None yet", detail: "Install one of those below, then check again." }),
    ),
    missing && formSection({ title: "Not installed" }, missing.map(row)),
  ];
}

class Harnesses extends SettingsForm {
  override render(): Content {
    const current = route.value;
    const id = current.view === undefined ? undefined : current.params.harness;
    return renderLive(
      harnesses,
      (all) =>
        all.some((harness) => harness.id === id)
          ? keyed(id, html`<ys-harness-form .harness=${id} .onBack=${() => show()}></ys-harness-form>`)
          : lists(all),
    );
  }
}
customElements.define("ys-harnesses", Harnesses);
