import { createHash, randomBytes } from "node:crypto";
import { Failure } from "../errors/mod.ts";
import { type Channel, webSocketChannel } from "../rpc/channel.ts";
import type { IdleWatch } from "../service/idle.ts";
import type { Store } from "../store/mod.ts";
import { staticFile } from "./static_files.ts";

const HOSTNAME = "127.0.0.1";
const TICKET_LIFE_MS = 5 * 60_000;

/** The window's way in: a loopback server that listens only once a window has been asked for. */
export class WebServer {
  readonly #db: Store;
  readonly #idle: IdleWatch;
  readonly #accept: (channel: Channel) => void;
  /** An unused ticket keeps the daemon up. */
  readonly #tickets = new Map<string, Disposable>();
  #port?: number;

  constructor(db: Store, idle: IdleWatch, accept: (channel: Channel) => void) {
    this.#db = db;
    this.#idle = idle;
    this.#accept = accept;
  }

  /** Null until it listens. */
  get port(): number | null {
    return this.#port ?? null;
  }

  /** Listens where the last daemon did, if a window may still be looking there. */
  resume(): void {
    const last = this.#db.get<{ port: number }>("SELECT port FROM window_tokens");
    try {
      if (last) this.#listen(last.port);
    } catch {
      // Another program has the port, and those windows may have shown it their tokens.
      this.revokeTokens();
    }
  }

  /** An address that opens the window once. */
  ticketUrl(): string {
    const port = this.#port ?? this.#listen(0);
    const ticket = newSecret();
    const hash = hashOf(ticket);
    this.#tickets.set(hash, this.#idle.hold());
    setTimeout(() => this.#redeem(hash), TICKET_LIFE_MS);
    return `http://${HOSTNAME}:${port}/#ticket=${ticket}`;
  }

  login({ ticket, token }: { ticket?: string; token?: string }): { token: string } {
    if (ticket && this.#redeem(hashOf(ticket))) {
      const token = newSecret();
      this.#db.insert("window_tokens", { hash: hashOf(token), port: this.#port });
      return { token };
    }
    if (token && this.#db.get("SELECT 1 FROM window_tokens WHERE hash = ?", hashOf(token))) return { token };
    throw new Failure("This address was already used or has expired; run `ys open` for a new one.", {
      code: "forbidden",
    });
  }

  revokeTokens(): void {
    this.#db.run("DELETE FROM window_tokens");
  }

  #redeem(hash: string): boolean {
    this.#tickets.get(hash)?.[Symbol.dispose]();
    return this.#tickets.delete(hash);
  }

  #listen(port: number): number {
    const server = Deno.serve({ hostname: HOSTNAME, port, onListen() {} }, (request) => this.#answer(request));
    return this.#port = server.addr.port;
  }

  #answer(request: Request): Response | Promise<Response> {
    const host = request.headers.get("host") ?? "";
    const origin = request.headers.get("origin");
    const isOurHost = [HOSTNAME, "localhost"].some((name) => host === `${name}:${this.#port}`);
    const isOurPage = origin === `http://${host}`;
    if (!isOurHost || request.method !== "GET" || (origin !== null && !isOurPage)) return forbidden();

    const { pathname } = new URL(request.url);
    if (pathname !== "/ws") return staticFile(pathname, request.headers);
    if (!isOurPage || request.headers.get("upgrade")?.toLowerCase() !== "websocket") return forbidden();
    // No pings: they would be work while idle, and on loopback the kernel reports a closed peer.
    const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
    socket.addEventListener("open", () => this.#accept(webSocketChannel(socket)));
    return response;
  }
}

function forbidden(): Response {
  return new Response("Forbidden", { status: 403 });
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
