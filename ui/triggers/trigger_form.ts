import { signal } from "@preact/signals-core";
import { html } from "lit";
import { parseDuration } from "../../mod/core/text/mod.ts";
import type { Filters, TriggerRule } from "../../mod/features/triggers/contract.ts";
import { EVENTS, PRESETS } from "../../mod/features/triggers/words_contract.ts";
import { call } from "../daemon/mod.ts";
import { checkbox, type Choice, type Content, labelled, openForm, select, textField } from "../kit/mod.ts";
import { AutomationFields, columns, formStyles, type Start, type } from "../schedules/form.ts";
import { openView } from "../shell/mod.ts";

/** A filter is a box to tick, one of a list whose first entry is the default, or a name. */
const FILTERS: Record<keyof Filters, { label: string; options?: Record<string, string>; isText?: boolean }> = {
  newCommits: { label: "Only with new commits" },
  clean: { label: "Only with nothing uncommitted" },
  failedExit: { label: "Only on a failure" },
  drafts: { label: "Drafts too" },
  noBots: { label: "Not from bots" },
  ofTest: { label: "Any smoke test, or its id", isText: true },
  verdict: { label: "Verdict", options: { "": "Any verdict", passed: "Passed", failed: "Failed" } },
  ofWorkflow: { label: "Any workflow, or its id", isText: true },
  outcome: { label: "Outcome", options: { "": "Any outcome", succeeded: "Succeeded", failed: "Failed" } },
  from: { label: "From", options: { "": "From others", anyone: "From anyone" } },
  state: {
    label: "Verdict",
    options: {
      "": "Any verdict",
      approved: "Approved",
      changes_requested: "Changes requested",
      commented: "Commented",
    },
  },
};

export function editTrigger(start: Start<TriggerRule>): Promise<boolean> {
  const fields = new AutomationFields(start, { listens: true });
  const on = signal(start.rule?.on ?? ["workspace.done"]);
  const filters = signal<Record<string, string | boolean | undefined>>(start.rule?.filters ?? {});
  const cap = signal(String(start.rule?.cap ?? 3));
  const quiet = signal(start.rule?.quietMs === undefined ? "" : `${start.rule.quietMs / 1000}s`);
  const applicable = (): (keyof Filters)[] => [...new Set(on.value.flatMap((event) => EVENTS[event]?.filters ?? []))];

  const events: Choice<string>[] = [
    ...Object.entries(EVENTS).map(([value, { label }]) => ({ value, label, group: "Events" })),
    ...Object.entries(PRESETS).map(([value, { label }]) => ({ value, label, group: "Presets" })),
  ];
  function chooseEvent(value: string): void {
    const preset = PRESETS[value];
    on.value = preset?.on ?? [value];
    if (preset) {
      [fields.kind.value, fields.workflow.value, fields.name.value] = ["workflow", preset.workflow, preset.label];
    }
  }
  function filter(name: keyof Filters): Content {
    const { label, options, isText } = FILTERS[name];
    const set = (value: string | boolean): unknown => filters.value = { ...filters.value, [name]: value || undefined };
    const value = String(filters.value[name] ?? "");
    if (isText) return textField({ label, placeholder: label, value, onInput: set });
    if (!options) return checkbox({ label, checked: value === "true", onChange: set });
    return select({
      label,
      value,
      options: Object.entries(options).map(([value, label]) => ({ value, label })),
      onChange: set,
    });
  }

  return openForm({
    title: start.id ? "Edit the trigger" : "Add a trigger",
    action: "Save",
    width: 560,
    styles: formStyles,
    isComplete: () => fields.isComplete(),
    render: () => [
      labelled(
        "When",
        select({
          label: "Event",
          value: on.value[0],
          text: on.value.map((event) => EVENTS[event]?.label ?? event).join(", or "),
          options: events,
          custom: (name) => name.replace(/^(custom\.)?/, "custom."),
          onChange: chooseEvent,
        }),
        "(or type a custom event's name)",
      ),
      applicable().length > 0 ? html`<div class="row">${applicable().map(filter)}</div>` : undefined,
      fields.renderTarget(),
      columns(type("Most runs before a reset", cap), type("Wait for quiet", quiet, "Default, or 30s")),
      fields.renderRest(),
    ],
    async submit() {
      const rule = {
        on: on.value,
        filters: Object.fromEntries(applicable().map((name) => [name, filters.value[name]])),
        cap: Number(cap.value),
        quietMs: quiet.value.trim() ? parseDuration(quiet.value) : undefined,
      };
      const { id } = await call("triggers.save", { ...fields.read(), rule });
      openView("automations", { page: "trigger", id });
    },
  });
}
