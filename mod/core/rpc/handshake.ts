/** The first call on a connection to the daemon. Nothing else is answered before it. */
export interface Handshake {
  /**
   * On the socket. A daemon older than the caller's build exits instead of answering, and the caller starts its own.
   * The answer is the daemon's own build, which early builds do not give.
   */
  hello: {
    kind: "action";
    input: { builtAt: number; pid: number; sessionId?: string };
    output: { builtAt: number } | undefined;
  };
  /**
   * On the WebSocket at `/ws`. A ticket works once and is traded for a token, which also outlives a restart of the
   * daemon. A wrong one fails with the code `forbidden`.
   */
  login: { kind: "action"; input: { ticket: string } | { token: string }; output: { token: string } };
}
