import type { App } from "./app.ts";

/** Codex wants a tool's server in a field that the scripted model cannot write, so it is added on the way back. */
export async function letCodexCallYardsort(app: App): Promise<void> {
  const file = `${app.home}/.codex/config.toml`;
  const config = await Deno.readTextFile(file);
  const [model] = /http:\/\/127\.0\.0\.1:\d+/.exec(config)!;
  const relay = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { method, url } = request;
    const body = method === "POST" ? await request.bytes() : undefined;
    const reply = await fetch(model + new URL(url).pathname, { method, body });
    const text = (await reply.text()).replaceAll('"name":"mcp__yardsort__', '"namespace":"mcp__yardsort","name":"');
    return new Response(text, { status: reply.status, headers: { "content-type": "text/event-stream" } });
  });
  app.deferLast(() => relay.shutdown());
  await Deno.writeTextFile(file, config.replace(model, `http://127.0.0.1:${relay.addr.port}`));
}
