import type { Fields } from "../../../core/documents/mod.ts";
import { isCredentialFile } from "../../../core/secrets/file_names.ts";
import type { Action, Production } from "../model.ts";
import type { Templates } from "./step.ts";
import { ACTIONS } from "./vocabulary.ts";

export const SOURCES = {
  file: ["path"],
  text: ["text"],
  output: ["field"],
  transcript: ["session", "raw"],
  brief: ["session"],
};

/** Beyond the credential files: nothing at or under one of these names. */
const PRIVATE_NAME =
  /^\.(ssh|git|kube|docker|aws|gnupg)$|^(\.env(rc)?|secrets?|credentials)($|\.)|^id_(rsa|dsa|ecdsa|ed25519)|\.tfvars\.json$/i;

/** Why a path, taken from the workspace's folder, cannot be an artifact. */
export function objectionToPath(path: string): string | undefined {
  const names = path.split(/[\\/]/);
  if (/^([\\/~]|[a-z]:)/i.test(path) || names.includes("..")) return "it must stay inside the workspace";
  if (names.some((name) => PRIVATE_NAME.test(name) || isCredentialFile(name))) return "it looks as if it holds secrets";
}

export function readProduction(fields: Fields, step: Action, templates: Templates): Production | undefined {
  const name = fields.required("name").id()!;
  const from = fields.required("from").oneOf(Object.keys(SOURCES) as Production["from"][]);
  if (!from) return;
  fields.allowOnly(["name", "from", ...SOURCES[from]], `an artifact from ${from}`);
  const endsAtOnce = step.action === "start_session" || step.action === "send_to_session";
  if (endsAtOnce && from !== "text" && from !== "output") {
    fields.get("from").problem(`${step.action} ends before the agent has worked; produce this in a wait_session.`);
  }
  if (from === "text") return { name, from, text: templates.text(fields.required("text"))! };
  if (from === "output") return { name, from, field: fields.required("field").oneOf(ACTIONS[step.action].leaves)! };
  if (from === "file") {
    const path = templates.text(fields.required("path"))!;
    const objection = path && objectionToPath(path);
    if (objection) fields.get("path").problem(`This path cannot be an artifact: ${objection}.`);
    return { name, from, path };
  }
  const own = "session" in step ? step.session : undefined;
  const session = templates.session(own || endsAtOnce ? fields.get("session") : fields.required("session")) ?? own!;
  return from === "brief"
    ? { name, from, session }
    : { name, from, session, raw: fields.get("raw").boolean() ?? false };
}
