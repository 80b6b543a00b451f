import { failedWith } from "../errors/mod.ts";
import { BUILD } from "../process/build.ts";
import type { Profile } from "../profile/mod.ts";
import type { Channel } from "../rpc/channel.ts";
import { Client } from "../rpc/client.ts";
import type { Protocol } from "../rpc/contract.ts";
import type { Handshake } from "../rpc/handshake.ts";
import { findService, reachService } from "./reach.ts";

/** A daemon may be leaving just as we connect; only one that keeps doing so is an error. */
const MAX_ATTEMPTS = 5;

/** Connects to the daemon, starting it if it is down and replacing it if it is an older build. */
export async function connectDaemon<P extends Protocol<P>>(profile: Profile): Promise<Client<P>> {
  if (Deno.env.get("YARDSORT_SANDBOX")) return await fromSandbox();
  for (let attempt = 1;; attempt++) {
    try {
      return await greet(await reachService(profile, "daemon"), BUILD.builtAt);
    } catch (error) {
      if (!failedWith(error, "disconnected") || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

/** Connects to the daemon only if it is running, whatever its build. */
export async function findDaemon<P extends Protocol<P>>(profile: Profile): Promise<Client<P> | undefined> {
  if (Deno.env.get("YARDSORT_SANDBOX")) return await fromSandbox<P>().catch(() => undefined);
  const channel = await findService(profile, "daemon");
  return channel && await greet<P>(channel, 0).catch(() => undefined);
}

/**
 * Says hello to a running daemon, which can answer while the caller does other work. It starts and replaces nothing.
 * The function it returns gives that connection, if it is still open and the daemon is not an older build.
 */
export async function greetAhead<P extends Protocol<P>>(
  profile: Profile,
): Promise<(() => Promise<Client<P> | undefined>) | undefined> {
  const channel = Deno.env.get("YARDSORT_SANDBOX") ? undefined : await findService(profile, "daemon");
  if (!channel) return undefined;
  const client = new Client<Handshake>(channel, "the daemon");
  const answer = hello(client, 0).catch(() => undefined);
  let isOpen = true;
  client.closed.then(() => isOpen = false);
  return async () => {
    const { builtAt = 0 } = await answer ?? {};
    if (isOpen && builtAt >= BUILD.builtAt) return client as unknown as Client<P>;
    client.close();
  };
}

/** The relay has said hello already, so nothing inside chooses who it is taken for. */
async function fromSandbox<P extends Protocol<P>>(): Promise<Client<P>> {
  const { connectRelay } = await import("../socket/relay.ts");
  return new Client<P>(await connectRelay(Deno.env.get("YARDSORT_SANDBOX")!), "the daemon");
}

async function greet<P extends Protocol<P>>(channel: Channel, builtAt: number): Promise<Client<P>> {
  const client = new Client<Handshake>(channel, "the daemon");
  await hello(client, builtAt);
  return client as unknown as Client<P>;
}

function hello(client: Client<Handshake>, builtAt: number): Promise<Handshake["hello"]["output"]> {
  return client.call("hello", { builtAt, pid: Deno.pid, sessionId: Deno.env.get("YARDSORT_SESSION_RECORD_ID") });
}
