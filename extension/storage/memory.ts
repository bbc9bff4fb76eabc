/** What holds for all that M3 remembers. */

import { corrections, unexpired } from "./corrections";
import { follows } from "./follows";
import { stored } from "./stored";
import { eraseVisits } from "./visits";

export const memory = stored("memory", {
  /** Goes into each fingerprint, so that none can be looked up or compared with another user's. */
  salt: "",
  /** Tells the open tabs to forget too. */
  forgottenAt: 0,
});

export const randomId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

export async function ownSalt(): Promise<string> {
  const fresh = randomId();
  if (!(await memory.read()).salt)
    await memory.update(({ salt }) => ({ salt: salt || fresh })).catch(() => undefined);
  // A newer release's record can be neither read nor written, so this salt then goes unsaved.
  return (await memory.read()).salt || fresh;
}

export async function eraseExpiredCorrections(): Promise<void> {
  const saved = (await corrections.read()).corrections;
  if (JSON.stringify(unexpired(saved)) !== JSON.stringify(saved))
    await corrections.update((now) => ({ corrections: unexpired(now.corrections) }));
}

/** Mutes and settings stay. */
export async function forgetEverything(): Promise<void> {
  await memory.update(() => ({ forgottenAt: Date.now() }));
  await Promise.all([corrections.erase(), follows.erase(), eraseVisits()]);
}
