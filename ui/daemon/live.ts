import { effect, type Signal, signal } from "@preact/signals-core";
import type { NamesOf } from "../../mod/core/rpc/contract.ts";
import type { Api } from "../../mod/features/api.ts";
import { type Input, type Output, resubscribe } from "./connection.ts";

/** A watch outlives its last reader this long, so going back to a view shows it at once. */
const LINGER_MS = 5000;

/** Watching these has the daemon poll the forge, which is wasted on a hidden window. */
const POLLED = /^(pulls|tasks)\./;

/** Watching these has the daemon run git, which would hold up a terminal that is opening. */
const COSTLY = /^(changes|checkpoints|conflicts|review)\.|^system\.checks$/;

let urgentWork: Promise<void> = Promise.resolve();

const isVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => isVisible.value = !document.hidden);

const shared = new Map<string, Live<unknown>>();

type Start<T> = (show: (state: { value?: T; error?: unknown }) => void) => () => void;

/** The latest result of a query. It is watched for as long as a view or an effect reads it. */
export class Live<T> {
  readonly #state: Signal<{ value?: T; error?: unknown }>;
  readonly #start: () => () => void;
  #stop?: () => void;
  #linger?: ReturnType<typeof setTimeout>;

  constructor(start: Start<T>, onRelease?: () => void) {
    let isRead = false;
    // A watch that has failed is over, so the next reader must get a new one.
    const linger = (): void => {
      clearTimeout(this.#linger);
      this.#linger = setTimeout(() => {
        this.#stop?.();
        this.#stop = undefined;
        onRelease?.();
      }, this.#state.peek().error ? 0 : LINGER_MS);
    };
    this.#start = () =>
      start((state) => {
        this.#state.value = state;
        if (state.error && !isRead) linger();
      });
    this.#state = signal({}, {
      watched: () => {
        isRead = true;
        clearTimeout(this.#linger);
        this.#stop ??= this.#start();
      },
      unwatched: () => {
        isRead = false;
        linger();
      },
    });
  }

  /** Undefined while it loads, and after an error. */
  get value(): T | undefined {
    return this.#state.value.value;
  }

  get error(): unknown {
    return this.#state.value.error;
  }

  /** Asks again, as after an error. */
  refresh(): void {
    if (!this.#stop) return;
    this.#stop();
    this.#stop = this.#start();
  }
}

/** Call it straight from `render`: equal inputs share one watch, which resumes after a reconnection. */
export function live<Name extends NamesOf<Api, "query">>(name: Name, input: Input<Name>): Live<Output<Name>> {
  const key = name + JSON.stringify(input);
  if (!shared.has(key)) {
    const watch: Start<unknown> = (show) =>
      resubscribe((client) => client.watch(name, input, (value) => show({ value })), (error) => show({ error }));
    const start: Start<unknown> = POLLED.test(name)
      ? (show) => effect(() => isVisible.value ? watch(show) : undefined)
      : COSTLY.test(name)
      ? afterUrgentWork(watch)
      : watch;
    shared.set(key, new Live(start, () => shared.delete(key)));
  }
  return shared.get(key) as Live<Output<Name>>;
}

/** Costly watches that begin meanwhile wait for `work`. */
export function putFirst(work: Promise<void>): void {
  urgentWork = work;
}

function afterUrgentWork(watch: Start<unknown>): Start<unknown> {
  return (show) => {
    const mayStart = signal(false);
    const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
    // The render that asked for this may go on to open a terminal, and the frame that paints it has to end.
    nextTask().then(() => urgentWork).then(nextTask).then(() => mayStart.value = true);
    return effect(() => mayStart.value ? watch(show) : undefined);
  };
}

/** Resolves once `isReady`, which reads signals, is true, or when the time is up. */
export async function until(isReady: () => unknown, timeoutMs = 2000): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, timeoutMs);
  const stop = effect(() => void (isReady() && resolve()));
  await promise;
  clearTimeout(timer);
  stop();
}
