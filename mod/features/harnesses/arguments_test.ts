import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fill, invocation, writeInvocation } from "./arguments.ts";
import { BUILTINS } from "./builtins.ts";

const builtin = (id: string) => BUILTINS.find((harness) => harness.id === id)!;
const words = (text: string) => text.split(" ");

Deno.test("fill drops a group with an unfilled placeholder, and leaves other braces alone", () => {
  assert.deepEqual(fill(["--model", "{model}"], { model: null }), []);
  assert.deepEqual(fill(['{"a":"{model}"}', "{other}"], { model: "m" }), ['{"a":"m"}', "{other}"]);
});

Deno.test("invocation puts auto first on a start and last on a resume", () => {
  const claude = { ...builtin("claude"), auto_mode: true };
  const values = { model: "opus", session_id: "S", context: "C" };
  assert.deepEqual(
    invocation(claude, { ...values, prompt: "P" }, { extra: ["--ours"] }).args,
    words("--permission-mode auto --model opus --session-id S --append-system-prompt C --ours -- P"),
  );
  assert.deepEqual(
    invocation(claude, { ...values, context: "" }, { continuation: "resume" }).args,
    words("--model opus --resume S --permission-mode auto"),
  );
});

Deno.test("invocation pastes a prompt that is too many bytes for an argument", () => {
  const prompt = "語".repeat(40_000);
  assert.deepEqual(invocation(builtin("opencode"), { prompt }), { args: [], paste: { text: prompt, quietMs: 1500 } });
});

Deno.test("invocation pastes a prompt that no argument would carry", () => {
  const pasted = (changes) => invocation({ ...builtin("opencode"), ...changes }, { prompt: "P" }).paste?.text;
  for (const prompt_args of [[], ["-p"], ["{model}", "{prompt}"]]) assert.equal(pasted({ prompt_args }), "P");
  assert.equal(pasted({ base_args: ["{prompt}"], prompt_args: [] }), undefined);
});

Deno.test("a prompt for a conversation of OpenCode's is kept from its home screen", () => {
  for (const continuation of ["resume", "fork"]) {
    assert.match(invocation(builtin("opencode"), { prompt: "Go on" }, { continuation }).paste.splash, /^Ask anything/);
  }
});

Deno.test("any prompt reaches any built-in whole, in one argument that cannot be taken for a flag of its own", async () => {
  const piece = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("{model}", "$&", "--help", "@f", "'", "\n"));
  const prompts = fc.array(piece).map((pieces) => pieces.join("")).filter(Boolean);
  await fc.assert(
    fc.property(fc.constantFrom(...BUILTINS), prompts, (harness, prompt) => {
      const { args } = invocation(harness, { prompt, model: "m" });
      const usual = invocation(harness, { prompt: "MARK", model: "m" }).args;
      assert.deepEqual(args, usual.map((argument) => argument.replace("MARK", () => prompt)));
      assert(usual.at(-2) === "--" || /^--[\w-]+=MARK$/.test(usual.at(-1)!));
    }),
    { seed: 3 },
  );
});

Deno.test("writeInvocation pipes a long prompt where it can, and otherwise keeps both ends", () => {
  const prompt = `start ${"語".repeat(100_000)} end`;
  assert.equal(writeInvocation(builtin("claude"), { prompt }).stdin, prompt);
  assert.deepEqual(writeInvocation({ ...builtin("grok"), write_args: ["-q"] }, { prompt }), {
    args: ["-q"],
    stdin: prompt,
  });
  const clipped = writeInvocation(builtin("grok"), { prompt }).args.at(-1)!;
  assert.match(clipped, /^start .*too long.* end$/s);
  assert(new TextEncoder().encode(clipped).length <= 100_000);
});

Deno.test("writeInvocation never passes the auto-approval arguments", () => {
  const { args } = writeInvocation({ ...builtin("opencode"), auto_mode: true }, { prompt: "P" });
  assert.deepEqual(args, words("run -- P"));
});
