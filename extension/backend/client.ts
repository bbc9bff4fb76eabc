/** Runs in the background worker, so that the token never comes near a page. */

import { API_VERSION, type Endpoints, type Problem, type Result } from "./contract";
import { currentPairing } from "./pairing";

const HEALTH_TIMEOUT_MS = 10_000;
const ANSWER_TIMEOUT_MS = 180_000;

// No cache, cookie or redirect may carry a post anywhere else.
const PRIVATE: RequestInit = { cache: "no-store", credentials: "omit", redirect: "error" };

/** Asked before every call, so that another program on the port is sent no token and no post. */
async function checkHealth(url: string): Promise<Problem | undefined> {
  const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
  const response = await fetch(`${url}/v1/health`, { ...PRIVATE, signal });
  const { api } = (await response.json()) as { api?: unknown };
  if (typeof api !== "number") return { kind: "offline" };
  if (api === API_VERSION) return undefined;
  return { kind: api < API_VERSION ? "old-backend" : "old-extension" };
}

export async function callBackend(
  endpoint: keyof Endpoints,
  body: unknown,
): Promise<Result<unknown>> {
  try {
    const { url, token } = await currentPairing();
    const problem = await checkHealth(url);
    if (problem) return { problem };
    const response = await fetch(`${url}/v1/${endpoint}`, {
      ...PRIVATE,
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body ? JSON.stringify(body) : undefined,
    });
    if (response.status === 401) return { problem: { kind: "unpaired" } };
    if (!response.ok) {
      const { error } = (await response.json()) as { error: { message: string } };
      return { problem: { kind: "refused", message: error.message } };
    }
    if (endpoint !== "export") return { answer: (await response.json()) as unknown };
    // Spreadsheets need the byte order mark that response.text() would drop.
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    return { answer: decoder.decode(await response.arrayBuffer()) };
  } catch {
    return { problem: { kind: "offline" } };
  }
}
