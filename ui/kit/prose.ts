import { html } from "lit";
import type { Content } from "./view.ts";

/** Shows what a message puts between backticks as code. Anything but text is left as it is. */
export function withCode(message: Content): Content {
  if (typeof message !== "string") return message;
  return message.split(/`([^`\n]+)`/).map((part, index) => index % 2 ? html`<code>${part}</code>` : part);
}
