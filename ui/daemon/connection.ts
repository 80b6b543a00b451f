import { effect, signal, untracked } from "@preact/signals-core";
import { failedWith, Failure } from "../../mod/core/errors/mod.ts";
import { webSocketChannel } from "../../mod/core/rpc/channel.ts";
import { type CallOptions, Client, type Subscription } from "../../mod/core/rpc/client.ts";
import type { NamesOf } from "../../mod/core/rpc/contract.ts";
import type { Api, DaemonClient } from "../../mod/features/api.ts";

export type Input<Name extends keyof Api> = Api[Name]["input"];
export type Output<Name extends keyof Api> = Api[Name]["output"];
export type ConnectionState = "connecting" | "connected" | "reconnecting" | "refused";

const TOKEN_KEY = "yardsort.token";
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;

export const connection = signal<ConnectionState>("connecting");
const client = signal<DaemonClient | undefined>(undefined);

/** Logs in, and again whenever the daemon comes back, until it refuses. */
export async function stayConnected(): Promise<void> {
  let credential = takeCredential();
  let delay = FIRST_RETRY_MS;
  while (credential) {
    const candidate = await openClient();
    try {
      if (candidate) {
        const login = candidate.call("login", credential);
        // The daemon takes requests in order, so the watches need not wait for its answer.
        client.value = candidate;
        const { token } = await login;
        sessionStorage.setItem(TOKEN_KEY, token);
        credential = { token };
        delay = FIRST_RETRY_MS;
        connection.value = "connected";
        await candidate.closed;
      }
    } catch (error) {
      candidate?.close();
      if (failedWith(error, "forbidden")) break;
    } finally {
      client.value = undefined;
    }
    connection.value = "reconnecting";
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay = Math.min(delay * 2, SLOWEST_RETRY_MS);
  }
  connection.value = "refused";
}

/** Calls an operation once. It is never repeated, since it may already have taken effect. */
export function call<Name extends NamesOf<Api, "query" | "action">>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
): Promise<Output<Name>> {
  return client.peek()?.call(name, input, options) ?? unreachable();
}

/** Runs an `import()`, unless the daemon that serves the code is down: a browser never tries a failed one again. */
export function fetchCode<Module>(load: () => Promise<Module>): Promise<Module> {
  return client.peek() ? load() : unreachable();
}

function unreachable(): Promise<never> {
  const message = "Cannot reach the daemon; run ys open if it does not come back by itself.";
  return Promise.reject(new Failure(message, { code: "disconnected" }));
}

/** Opens a watch or a stream now and after each reconnection. Returns the function that ends it. */
export function resubscribe(
  open: (client: DaemonClient) => Subscription<never>,
  onError: (error: unknown) => void,
): () => void {
  return effect(() => {
    const current = client.value;
    if (!current) return;
    const subscription = untracked(() => open(current));
    subscription.done.catch((error) => failedWith(error, "disconnected") || onError(error));
    return () => subscription.close();
  });
}

function takeCredential(): Input<"login"> | undefined {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  history.replaceState(null, "", location.pathname);
  if (ticket) return { ticket };
  const token = sessionStorage.getItem(TOKEN_KEY);
  return token ? { token } : undefined;
}

function openClient(): Promise<DaemonClient | undefined> {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  return new Promise((resolve) => {
    socket.onopen = () => resolve(new Client<Api>(webSocketChannel(socket), "the daemon"));
    socket.onclose = () => resolve(undefined);
  });
}
