/** Runs in the background worker, so that the token never comes near a page. */

import { API_VERSION, type Endpoints, type Result } from "./contract";
import { currentPairing, type Pairing, typedPairing } from "./pairing";
import { Seal } from "./seal";

const PROMPT_TIMEOUT_MS = 6000;
const WORK_TIMEOUT_MS = 180_000;

// No cache, cookie or redirect may carry a call anywhere else.
const PRIVATE: RequestInit = { cache: "no-store", credentials: "omit", redirect: "error" };

/**
 * Whoever holds the port proves that it knows the token before each call. Another program could
 * take the port just after that, so the call is sealed as well.
 */
async function call(
  { url, token }: Pairing,
  endpoint: keyof Endpoints,
  body: unknown,
  signal: AbortSignal,
): Promise<Result<unknown>> {
  const port = new URL(url).port || "80";
  // Never "localhost": that may be ::1, where a relay could hold the same port as the backend.
  const routes = `http://127.0.0.1:${port}/v1`;
  const seal = new Seal(token, port);
  const unpaired = { problem: { kind: "unpaired", port } } as const;

  const health = await fetch(`${routes}/health?challenge=${seal.challenge}`, {
    ...PRIVATE,
    signal,
  });
  const { api, proof } = ((await health.json().catch(() => null)) ?? {}) as Record<string, unknown>;
  if (typeof api === "number" && api !== API_VERSION)
    return { problem: { kind: api < API_VERSION ? "old-backend" : "old-extension" } };
  if (!(await seal.isProvedBy(proof))) return unpaired;

  const response = await fetch(`${routes}/${endpoint}`, {
    ...PRIVATE,
    signal,
    method: body ? "POST" : "GET",
    headers: { Authorization: await seal.authorization() },
    body: body ? await seal.close(JSON.stringify(body)) : undefined,
  });
  const text = await seal.open(await response.arrayBuffer());
  if (text === undefined) return unpaired;
  if (!response.ok) {
    const { error } = JSON.parse(text) as { error: { message: string } };
    return { problem: { kind: "refused", message: error.message } };
  }
  return { answer: endpoint === "export" ? text : (JSON.parse(text) as unknown) };
}

export async function callBackend(
  endpoint: keyof Endpoints,
  body: unknown,
  unwanted: AbortSignal,
): Promise<Result<unknown>> {
  const timeout = AbortSignal.timeout(endpoint === "status" ? PROMPT_TIMEOUT_MS : WORK_TIMEOUT_MS);
  const pairing = await currentPairing();
  try {
    return await call(pairing, endpoint, body, AbortSignal.any([timeout, unwanted]));
  } catch {
    if (timeout.aborted) return { problem: { kind: "silent" } };
    const isTyped = (await typedPairing.read()).url !== "";
    return { problem: { kind: "offline", address: pairing.url, isTyped } };
  }
}
