// Runs inside the page, in either browser, and takes a stop's steps.
globalThis.tour = (() => {
  const errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  function* elements(root = document) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* elements(element.shadowRoot);
    }
  }
  const shown = (selector, root) =>
    [...elements(root)].filter((element) => element.matches(selector) && element.getClientRects().length > 0);

  async function until(what, find) {
    for (const end = Date.now() + 15_000; Date.now() < end; await pause(50)) {
      const found = find();
      if (found) return found;
    }
    throw new Error(`Gave up waiting for ${what}`);
  }

  async function settle() {
    await until("the window", () => shown("ys-sidebar").length > 0);
    await pause(150);
    await until("loading to end", () => shown(".state.loading").length === 0);
    await pause(150);
  }

  /** The last control whose name matches, in the topmost dialog if there is one. */
  function control(name, selector = "button, summary, [role]") {
    const root = [...document.querySelectorAll("ys-overlay")].at(-1)?.shadowRoot;
    const matches = (element) => new RegExp(name).test(element.ariaLabel ?? element.textContent.trim());
    return until(name, () => shown(selector, root).findLast(matches));
  }

  const actions = {
    click: async (name) => (await control(name)).click(),
    async fill(name, text) {
      Object.assign(await control(name, "input, textarea"), { value: text }).dispatchEvent(
        new InputEvent("input", { bubbles: true }),
      );
    },
    async command(title) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "K", code: "KeyK", ctrlKey: true, shiftKey: true }));
      if (!title) return;
      await actions.fill("^Command palette$", title);
      await actions.click(`^${title}`);
    },
  };

  async function take(steps) {
    await settle();
    for (const [action, ...args] of steps) {
      await actions[action](...args);
      await settle();
    }
    return errors.splice(0);
  }

  async function show(theme, width) {
    await until(`${theme} at ${width}`, () => document.documentElement.dataset.theme === theme && innerWidth === width);
    // Lists and editors measure themselves again after a resize, some frames later.
    for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
    await pause(250);
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    return errors.splice(0);
  }

  return { take, show };
})();
