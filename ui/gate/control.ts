import { nothing } from "lit";
import { ShieldAlert, ShieldCheck } from "lucide";
import type { Gate, Subject } from "../../mod/features/gate/contract.ts";
import { STANDINGS } from "../../mod/features/gate/words_contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { button, type Content } from "../kit/mod.ts";

export async function reviewGate(subject: Subject, name: string, gate: Gate): Promise<void> {
  await (await fetchCode(() => import("./approve_dialog.ts"))).askToApprove(subject, name, gate);
}

/** The button beside Land and Merge, for work that needs an approval or has one. `runsChecks` is for Land. */
export function gateControl(
  subject: Subject,
  name: string,
  { small, runsChecks }: { small?: boolean; runsChecks?: boolean } = {},
): Content {
  const gate = live("gate.get", subject).value;
  if (!gate?.reasons.some(({ kind }) => !runsChecks || kind !== "unverified")) return nothing;
  const isApproved = gate.state === "approved";
  return button({
    label: isApproved ? "Approved" : "Approve…",
    icon: isApproved ? ShieldCheck : ShieldAlert,
    variant: isApproved ? "ghost" : "secondary",
    tip: STANDINGS[gate.state],
    small,
    onClick: () => reviewGate(subject, name, gate),
  });
}
