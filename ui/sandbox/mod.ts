import { html } from "lit";
import { Shield, ShieldOff } from "lucide";
import type { SandboxChoice } from "../../mod/features/sessions/contract.ts";
import { live } from "../daemon/mod.ts";
import { type Content, icon, select } from "../kit/mod.ts";
import { type Draft, editDraft, slots } from "../shell/mod.ts";

const CHOICES: Record<SandboxChoice, { label: string; detail: string }> = {
  "off": { label: "No sandbox", detail: "Can do whatever you can" },
  "workspace-write": { label: "Sandbox", detail: "Changes only its own workspace" },
  "read-only": { label: "Read-only", detail: "Changes no file" },
};

const chosen = ({ extras }: Draft): SandboxChoice | undefined => extras.sandbox as SandboxChoice | undefined;

function picker(draft: Draft): Content {
  const usual = live("sandbox.default", { project: draft.project, workspace: draft.workspace || undefined }).value;
  const value = chosen(draft) ?? usual ?? "off";
  return select({
    ghost: true,
    label: "Sandbox",
    icon: value === "off" ? ShieldOff : Shield,
    value,
    options: Object.entries(CHOICES).map(([value, words]) => ({ value, ...words })),
    onChange: (sandbox) => editDraft({ extras: { ...draft.extras, sandbox } }),
  });
}

slots.composerControls.add({ order: 5, when: ({ project, harness }) => project && harness, render: picker });
slots.composerExtras.add({ input: (draft) => ({ options: { sandbox: chosen(draft) } }) });

slots.sessionBadges.add({
  when: ({ sandbox }) => sandbox,
  render({ sandbox, ownSandbox }) {
    const words = `${ownSandbox ? "Confined by the agent's own mode" : "Sandboxed"}: ${
      CHOICES[sandbox!].detail.toLowerCase()
    }`;
    return html`<span class="row muted" role="img" aria-label=${words} data-tip=${words}>${icon(Shield, 12)}</span>`;
  },
});
