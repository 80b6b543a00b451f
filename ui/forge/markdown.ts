import { css, html, nothing } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";
import { Image, Square, SquareCheck } from "lucide";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { printable } from "../../mod/core/text/mod.ts";
import { attempt, type Content, icon, View } from "../kit/mod.ts";
import { openLink } from "../shell/mod.ts";

/** Tags that bots wrap their text in. They are dropped; any other HTML is shown as the text it is. */
const WRAPPERS = /<!--[^]*?(-->|$)|<\/?(details|summary|p|div|span|su[bp]|[bi]|strong|em|br)\s*(open\s*)?\/?>/gi;

/** A stranger's Markdown, built from text nodes: no HTML is parsed and no image is loaded. */
class Markdown extends View {
  static override properties = { text: {}, base: {} };
  declare text: string;
  /** The page that relative links start from. */
  declare base?: string;

  static override styles = css`
    :host {
      display: block;
      min-width: 0;
      line-height: 1.55;
      overflow-wrap: anywhere;
      user-select: text;
    }
    p,
    ul,
    ol,
    pre,
    blockquote,
    .table,
    .heading,
    hr {
      margin: 0 0 8px;
    }
    :host > :last-child,
    blockquote > :last-child,
    li > :last-child {
      margin-bottom: 0;
    }
    .heading {
      font-weight: 600;
    }
    * + .heading {
      margin-top: 16px;
    }
    .heading[aria-level="3"],
    .heading[aria-level="4"] {
      font-size: var(--text-lg);
    }
    ul,
    ol {
      padding-left: 20px;
    }
    li.task {
      list-style: none;
      margin-left: -20px;
    }
    .icon {
      display: inline;
      vertical-align: -2px;
      margin-right: 4px;
    }
    a {
      color: var(--accent-text);
      text-decoration: underline;
      text-underline-offset: 2px;
      cursor: pointer;
    }
    code,
    pre {
      font: var(--text-sm) / 1.5 var(--font-mono);
      background: var(--selected);
      border-radius: var(--radius-sm);
    }
    code {
      padding: 1px 4px;
    }
    pre {
      padding: 8px 12px;
      white-space: pre-wrap;
    }
    blockquote {
      padding-left: 12px;
      border-left: 2px solid var(--border-strong);
      color: var(--text-muted);
    }
    hr {
      border: 0;
      border-top: var(--hairline);
    }
    table {
      border-collapse: collapse;
    }
    th,
    td {
      padding: 4px 12px;
      border: var(--hairline);
      text-align: left;
    }
    .source {
      white-space: pre-wrap;
    }
  `;

  override render(): Content {
    const text = printable(this.text ?? "");
    try {
      return this.#all(Lexer.lex(text, { gfm: true, breaks: true }));
    } catch {
      // Nested too deeply.
      return html`<span class="source">${text}</span>`;
    }
  }

  #all(tokens: Token[] = []): Content {
    return tokens.map((token) => this.#one(token as MarkedToken));
  }

  #one(token: MarkedToken): Content {
    const inside = (): Content => this.#all((token as Tokens.Generic).tokens);
    switch (token.type) {
      case "paragraph":
        return html`<p>${inside()}</p>`;
      case "heading":
        return html`<div class="heading" role="heading" aria-level=${token.depth + 2}>${inside()}</div>`;
      case "blockquote":
        return html`<blockquote>${inside()}</blockquote>`;
      case "list": {
        const items = token.items.map(({ task, tokens }) =>
          html`<li class=${task ? "task" : ""}>${this.#all(tokens)}</li>`
        );
        return token.ordered
          ? html`<ol start=${ifDefined(token.start || undefined)}>${items}</ol>`
          : html`<ul>${items}</ul>`;
      }
      case "checkbox":
        return icon(token.checked ? SquareCheck : Square);
      case "table": {
        const head = token.header.map(({ tokens }) => html`<th>${this.#all(tokens)}</th>`);
        const cells = (row: Tokens.TableCell[]): Content =>
          row.map(({ tokens }) => html`<td>${this.#all(tokens)}</td>`);
        const rows = [head, ...token.rows.map(cells)].map((row) => html`<tr>${row}</tr>`);
        return html`
          <div class="table">
            <table>${rows}</table>
          </div>
        `;
      }
      case "code":
        return html`<pre>${token.text}</pre>`;
      case "codespan":
        return html`<code>${token.text}</code>`;
      case "strong":
        return html`<strong>${inside()}</strong>`;
      case "em":
        return html`<em>${inside()}</em>`;
      case "del":
        return html`<del>${inside()}</del>`;
      case "br":
        return html`<br>`;
      case "hr":
        return html`<hr>`;
      case "link":
        return this.#link(token.href, inside());
      case "image":
        return this.#link(token.href, [icon(Image), token.text || "Image"]);
      case "html": {
        const source = token.text.replace(WRAPPERS, "").trim();
        if (!source) return nothing;
        return token.block ? html`<p class="source">${source}</p>` : source;
      }
      case "text":
        return token.tokens ? inside() : withCharacters(token.text);
      case "escape":
        return token.text;
      default:
        return nothing;
    }
  }

  #link(href: string, label: Content): Content {
    const url = URL.parse(href, this.base);
    if (!url || !/^https?:$/.test(url.protocol)) return label;
    const open = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
      attempt(() => openLink(url.href));
    };
    return html`<a href=${url.href} data-tip=${url.href} @click=${open} @auxclick=${open}>${label}</a>`;
  }
}
customElements.define("ys-markdown", Markdown);

/** Only a character reference itself reaches the parser, and its document is inert. */
function withCharacters(text: string): string {
  const parser = new DOMParser();
  const read = (reference: string): string => parser.parseFromString(reference, "text/html").body.textContent;
  return printable(text.replace(/&#?\w{1,32};/g, read));
}
