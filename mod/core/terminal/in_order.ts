/** Delivers values in the order they were added, each as soon as it and those before it are known. */
export class InOrder<Value> {
  readonly #deliver: (value: Value) => void;
  #last?: Promise<void>;

  constructor(deliver: (value: Value) => void) {
    this.#deliver = deliver;
  }

  add(value: Value | Promise<Value>): void {
    if (!this.#last && !(value instanceof Promise)) return this.#deliver(value);
    const last: Promise<void> = this.#last = Promise.allSettled([this.#last, value])
      .then(async () => this.#deliver(await value))
      .catch(reportError)
      .finally(() => this.#last === last && (this.#last = undefined));
  }
}
