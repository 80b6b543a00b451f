import { signal } from "@preact/signals-core";
import { html } from "lit";
import type { ScheduleRule, Timing } from "../../mod/features/schedules/contract.ts";
import { localTime, TIMINGS } from "../../mod/features/schedules/words_contract.ts";
import { call, live, messageOf } from "../daemon/mod.ts";
import { checkbox, type Content, labelled, openForm, segmented, textField } from "../kit/mod.ts";
import { openView } from "../shell/mod.ts";
import { AutomationFields, formStyles, type Start } from "./form.ts";

function preview(timing: Timing): Content {
  const { value, error } = live("schedules.times", timing);
  const text = error ? messageOf(error) : `Next: ${value?.slice(0, 3).map(localTime).join(", ") ?? ""}`;
  return html`<p class="small ${error ? "danger toned" : "faint numeric"}" role="status">${text}</p>`;
}

export function editSchedule(start: Start<ScheduleRule>): Promise<boolean> {
  const fields = new AutomationFields(start);
  const example = (kind: Timing["kind"]): Timing => ({ kind, text: TIMINGS[kind].example });
  const timing = signal(start.rule?.timing ?? example(start.sessionId ? "every" : "daily"));
  const catchesUp = signal(start.rule?.ifMissed !== "skip");
  const kinds = Object.entries(TIMINGS).map(([value, { label }]) => ({ value: value as Timing["kind"], label }));
  return openForm({
    title: start.id ? "Edit the schedule" : "Add a schedule",
    action: "Save",
    width: 560,
    styles: formStyles,
    isComplete: () => fields.isComplete(),
    render: (onSubmit) => [
      fields.renderTarget(),
      labelled("When", [
        html`
          <div class="row">
            ${segmented({
              label: "Repeat",
              value: timing.value.kind,
              options: kinds,
              onChange: (kind) => timing.value = example(kind),
            })}
            <div class="grow stack">${textField({
              label: "When",
              mono: true,
              value: timing.value.text,
              onInput: (text) => timing.value = { ...timing.value, text },
              onSubmit,
            })}</div>
          </div>
        `,
        preview(timing.value),
      ]),
      fields.renderRest(),
      checkbox({
        label: "Run once if its time was missed",
        checked: catchesUp.value,
        onChange: (on) => catchesUp.value = on,
      }),
    ],
    async submit() {
      const rule = { timing: timing.value, ifMissed: catchesUp.value ? "run-once" : "skip" } as const;
      const { id } = await call("schedules.save", { ...fields.read(), rule });
      openView("automations", { page: "schedule", id });
    },
  });
}
