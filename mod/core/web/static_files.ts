import { extname } from "node:path";
import { assetUrl } from "../process/build.ts";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

function securityHeaders(request: Headers): Record<string, string> {
  // WebKit starts a second process to cut a page off from its opener, so that is asked only when there may be one.
  const mayHaveOpener = !["none", "same-origin"].includes(request.get("sec-fetch-site")!);
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ws://${request.get("host")}`,
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-security-policy": policy.join("; "),
    ...mayHaveOpener && { "cross-origin-opener-policy": "same-origin" },
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
  };
}

/** A file of the built UI. No segment may start with a dot or hold an escape, so none leads out of its folder. */
export async function staticFile(pathname: string, request: Headers): Promise<Response> {
  const name = pathname === "/" ? "/index.html" : pathname;
  const type = CONTENT_TYPES[extname(name)];
  const isPlain = type && /^(\/[\w-][\w.-]*)+$/.test(name);
  const body = isPlain && await Deno.readFile(assetUrl(`ui${name}`)).catch(() => undefined);
  if (!body) return new Response("Not found", { status: 404 });
  return new Response(body, { headers: { "content-type": type, ...securityHeaders(request) } });
}
