import { standardKeymap } from "@codemirror/commands";
import { type Chunk, diff, getChunks, MergeView, uncollapseUnchanged, unifiedMergeView } from "@codemirror/merge";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Hunk } from "../../mod/features/changes/contract.ts";
import {
  chunkAt,
  commentedLine,
  inset,
  insets,
  numberRemovedLines,
  rewrittenLines,
  setInsets,
  syntaxColours,
} from "./extensions.ts";
import { docOf, type LoadedFile } from "./versions.ts";
import { across, changesFrom, hunkOf } from "./word_diff.ts";

export type Layout = "inline" | "split";

/** Lines of one side of a diff, counted from 1. */
export interface LineRange {
  side: "old" | "new";
  startLine: number;
  endLine: number;
}

export interface EditorOptions {
  parent: HTMLElement;
  layout: Layout;
  /** Single keys, such as "n". */
  keys: Record<string, () => unknown>;
  /** On a click or a drag over line numbers. */
  onPickLines(lines: LineRange): void;
}

/** Side by side, each wrapped line that comes into sight lines every hunk up again. */
const MAX_WRAPPED_HUNKS = 200;
const FOLDING = { margin: 3, minSize: 5 };

/** What follows the last newline is no line, and must not be tinted as one. */
function withoutLastNewline(doc: Text): Text {
  return doc.lines > 1 && doc.line(doc.lines).length === 0 ? doc.slice(0, doc.length - 1) : doc;
}

/** One version pair of one file, in CodeMirror. It never changes: a new version gets a new editor. */
export class DiffEditor {
  readonly #old: Text;
  readonly #new: Text;
  /** Absent in the inline layout, where removed lines are drawn inside the main view. */
  readonly #left?: EditorView;
  readonly #main: EditorView;
  readonly #whole: EditorView | MergeView;
  /** Positions in the new text whose folds were opened. */
  #opened: number[] = [];

  constructor(readonly loaded: LoadedFile, readonly options: EditorOptions) {
    const { before, after, hunks } = loaded;
    const { parent } = options;
    const root = parent.getRootNode() as ShadowRoot;
    const isWhollyTinted = hunks.length === 0 && !(before && after);
    const docs = [docOf(before), docOf(after)].map((doc) => isWhollyTinted ? withoutLastNewline(doc) : doc);
    const [a, b] = [this.#old, this.#new] = docs as [Text, Text];
    const config = {
      gutter: true,
      collapseUnchanged: FOLDING,
      diffConfig: { override: () => changesFrom(hunks, a, b) },
    };
    if (hunks.length === 0) {
      const tint = EditorView.editorAttributes.of({ class: !after ? "all-removed" : before ? "" : "all-added" });
      const extensions = [this.#extensions(after ? "new" : "old"), tint];
      this.#whole = this.#main = new EditorView({ parent, root, doc: after ? b : a, extensions });
    } else if (options.layout === "inline") {
      const unified = unifiedMergeView({ ...config, original: a, mergeControls: false });
      const extensions = [this.#extensions("new"), unified, numberRemovedLines];
      this.#whole = this.#main = new EditorView({ parent, root, doc: b, extensions });
      this.#main.dom.addEventListener("click", (event) => this.#pickRemovedLine(event));
    } else {
      const sides = {
        a: { doc: a, extensions: this.#extensions("old") },
        b: { doc: b, extensions: this.#extensions("new") },
      };
      this.#whole = new MergeView({ ...config, ...sides, parent, root });
      [this.#left, this.#main] = [this.#whole.a, this.#whole.b];
    }
  }

  get hasFocus(): boolean {
    return this.#main.hasFocus || !!this.#left?.hasFocus;
  }

  get #chunks(): readonly Chunk[] {
    return getChunks(this.#main.state)?.chunks ?? [];
  }

  get #active(): EditorView {
    return this.#left?.hasFocus ? this.#left : this.#main;
  }

  focus(): void {
    this.#main.focus();
  }

  destroy(): void {
    this.#whole.destroy();
  }

  /** The lines that hold the cursor or the selection. */
  selectedLines(): LineRange {
    const { doc, selection: { main: { from, to } } } = this.#active.state;
    const side = this.#active === this.#left || !this.loaded.after ? "old" : "new";
    return { side, startLine: doc.lineAt(from).number, endLine: doc.lineAt(Math.max(from, to - 1)).number };
  }

  hunkAtCursor(): Hunk | undefined {
    const chunk = chunkAt(this.#active.state, this.#active.state.selection.main.head);
    return chunk && hunkOf(chunk, this.#old, this.#new);
  }

  /** The hunk at a height in the window, and the height of its top. */
  hunkAt(y: number): { hunk: Hunk; top: number } | undefined {
    for (const view of [this.#main, this.#left ?? []].flat()) {
      const chunk = chunkAt(view.state, view.lineBlockAtHeight(y - view.documentTop).from);
      if (!chunk) continue;
      const start = Math.min(view === this.#main ? chunk.fromB : chunk.fromA, view.state.doc.length);
      return { hunk: hunkOf(chunk, this.#old, this.#new), top: view.lineBlockAt(start).top + view.documentTop };
    }
  }

  /** Moves the cursor to the next or previous hunk. False when there is none that way. */
  stepHunk(direction: 1 | -1): boolean {
    const { head } = this.#main.state.selection.main;
    const starts = this.#chunks.map(({ fromB }) => Math.min(fromB, this.#new.length));
    const anchor = direction > 0 ? starts.find((at) => at > head) : starts.findLast((at) => at < head);
    if (anchor === undefined) return false;
    this.#main.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
    return true;
  }

  goToLine(number: number): void {
    const anchor = this.#new.line(Math.min(number, this.#new.lines)).from;
    this.#unfold(anchor);
    this.#main.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "start", yMargin: 40 }),
    });
    this.focus();
  }

  /** Draws each element under its lines, and unfolds them. */
  showInsets(items: (LineRange & { element: HTMLElement })[]): void {
    const ranges = new Map([this.#main, this.#left ?? []].flat().map((view) => [view, [] as Range<Decoration>[]]));
    for (const { side, startLine, endLine, element } of items) {
      const doc = side === "old" ? this.#old : this.#new;
      const line = (number: number) => doc.line(Math.min(number, doc.lines));
      const inNew = side === "old"
        ? Math.min(across(this.#chunks, line(endLine).from), this.#new.length)
        : line(endLine).from;
      this.#unfold(inNew);
      if (side === "old" && !this.#left && this.loaded.after) {
        ranges.get(this.#main)!.push(inset(element, -1).range(this.#new.lineAt(inNew).from));
        continue;
      }
      const own = ranges.get(side === "old" && this.#left || this.#main)!;
      for (let number = startLine; number <= endLine; number++) own.push(commentedLine.range(line(number).from));
      own.push(inset(element, 1).range(line(endLine).to));
    }
    for (const [view, own] of ranges) view.dispatch({ effects: setInsets.of(Decoration.set(own, true)) });
  }

  /** Notes what is in sight. The result gives the next version's editor the same lines, folds and cursor. */
  rememberPlace(): (next: DiffEditor) => void {
    const view = this.#main;
    const edge = this.options.parent.getBoundingClientRect().top - view.documentTop;
    const first = view.lineBlockAtHeight(edge);
    const top = first.top < edge && first.to < view.state.doc.length ? view.lineBlockAt(first.to + 1) : first;
    const { hasFocus } = this;
    const isScrolled = this.options.parent.scrollTop > 0;
    return (next) => {
      const { doc } = next.#main.state;
      const changes = diff(view.state.doc.toString(), doc.toString(), { timeout: 30 });
      const moved = (at: number): number => Math.min(across(changes, at), doc.length);
      for (const at of this.#opened) next.#unfold(moved(at));
      next.#main.dispatch({ selection: { anchor: moved(view.state.selection.main.head) } });
      if (isScrolled) next.#scrollTo(moved(top.from), top.top - edge);
      if (hasFocus) next.focus();
    };
  }

  /** Puts a line `margin` below the top. Heights are estimates until the lines are drawn, so it looks twice. */
  #scrollTo(at: number, margin: number): void {
    const { parent } = this.options;
    const align = (): void => {
      const y = this.#main.lineBlockAt(at).top + this.#main.documentTop;
      if (this.#main.dom.isConnected) parent.scrollTop += y - parent.getBoundingClientRect().top - margin;
    };
    align();
    this.#main.dispatch({ effects: EditorView.scrollIntoView(at, { y: "start", yMargin: Math.max(0, margin) }) });
    requestAnimationFrame(align);
  }

  #unfold(at: number): void {
    if (this.#chunks.length === 0) return;
    const { from, to } = this.#main.lineBlockAt(at);
    if (this.#new.lineAt(from).to === to) return;
    this.#main.dispatch({ effects: uncollapseUnchanged.of(from) });
    const backwards = this.#chunks.map(({ fromA, toA, fromB, toB }) => ({
      fromA: fromB,
      toA: toB,
      fromB: fromA,
      toB: toA,
    }));
    this.#left?.dispatch({ effects: uncollapseUnchanged.of(across(backwards, from)) });
  }

  #extensions(side: LineRange["side"]): Extension {
    const label = `${this.loaded.file.path}, ${side === "old" ? "before" : "after"}`;
    const wraps = this.options.layout === "inline" || this.loaded.hunks.length <= MAX_WRAPPED_HUNKS;
    const ownKeys = Object.entries(this.options.keys).map(([key, run]) => ({ key, run: () => (run(), true) }));
    return [
      EditorState.readOnly.of(true),
      wraps ? EditorView.lineWrapping : [],
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ transactions, state }) => {
        for (const effect of side === "new" ? transactions.flatMap(({ effects }) => effects) : []) {
          // A few lines in, since the fold's edge moves with the change beside it.
          if (effect.is(uncollapseUnchanged)) {
            this.#opened.push(
              state.doc.line(Math.min(state.doc.lineAt(effect.value).number + 2, state.doc.lines)).from,
            );
          }
        }
      }),
      lineNumbers({
        formatNumber: (number, { doc }) => number === doc.lines && doc.line(number).length === 0 ? "" : `${number}`,
        domEventHandlers: {
          mousedown: (view, block, event) => this.#dragLines(view, side, block.from, event as MouseEvent),
        },
      }),
      highlightSpecialChars(),
      search({ top: true }),
      keymap.of([...ownKeys, ...searchKeymap, ...standardKeymap]),
      this.loaded.language ?? [],
      [syntaxColours, insets, rewrittenLines],
    ];
  }

  #dragLines(view: EditorView, side: LineRange["side"], from: number, down: MouseEvent): boolean {
    if (down.button !== 0 || !(down.target as Element).textContent) return false;
    const { doc, selection } = view.state;
    const first = doc.lineAt(down.shiftKey ? selection.main.anchor : from);
    const linesTo = ({ clientY }: MouseEvent) =>
      [first, doc.lineAt(view.lineBlockAtHeight(clientY - view.documentTop).from)].sort((a, b) => a.from - b.from);
    const dragging = new AbortController();
    view.focus();
    addEventListener("mousemove", (event) => {
      const [start, end] = linesTo(event);
      view.dispatch({ selection: { anchor: start!.from, head: end!.to } });
    }, dragging);
    addEventListener("mouseup", (event) => {
      dragging.abort();
      const [start, end] = linesTo(event);
      view.dispatch({ selection: { anchor: start!.from } });
      this.options.onPickLines({ side, startLine: start!.number, endLine: end!.number });
    }, dragging);
    return true;
  }

  #pickRemovedLine({ target, clientX }: MouseEvent): void {
    const row = (target as Element).closest(".cm-deletedLine");
    if (!row || clientX >= row.getBoundingClientRect().left) return;
    const line = Number(row.getAttribute("data-number"));
    this.options.onPickLines({ side: "old", startLine: line, endLine: line });
  }
}
