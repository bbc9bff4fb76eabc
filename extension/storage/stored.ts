import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { onAbort } from "../backend/messages";

export const FORMAT_VERSION = 1;
export const DAY_MS = 86_400_000;

type Change<T> = (value: T) => Partial<T>;

export interface Stored<T> {
  read(): Promise<T>;
  /** A change that is not kept holds in this tab until it is closed, and reaches no disk. */
  update(change: Change<T>, isKept?: boolean): Promise<void>;
  /** Calls back with the value now, and whenever any tab changes it. */
  watch(listener: (value: T) => void, signal: AbortSignal): void;
  erase(): Promise<void>;
}

/** Whether this is a site's page in a private window, from which nothing may be stored. */
export function isPrivateWindow(): boolean {
  return browser.extension.inIncognitoContext && !location.protocol.endsWith("-extension:");
}

export function refuseNewer(version: number, what: string): void {
  if (version > FORMAT_VERSION) {
    throw new Error(`A newer version of M3 saved ${what}. Update the extension to use them.`);
  }
}

/**
 * A record in the extension's storage. Fields that an older release did not have get their
 * defaults. A record from a newer release is neither used nor replaced, as it would be under
 * WXT's own versioning.
 */
export function stored<T extends object>(name: string, defaults: T): Stored<T> {
  const key = `local:${name}` as const;
  const unkept: Change<T>[] = [];
  const unkeptChanges = new EventTarget();
  const applied = (value: T, change: Change<T>) => ({ ...value, ...change(value) });
  let lastUpdate = Promise.resolve();

  async function load(): Promise<T & { version: number }> {
    return { ...defaults, version: FORMAT_VERSION, ...(await storage.getItem<Partial<T>>(key)) };
  }

  async function read(): Promise<T> {
    const value = await load();
    return unkept.reduce(applied, value.version > FORMAT_VERSION ? defaults : value);
  }

  async function save(change: Change<T>): Promise<void> {
    const value = await load();
    refuseNewer(value.version, `your ${name}`);
    await storage.setItem(key, applied(value, change));
  }

  async function hold(change: Change<T>): Promise<void> {
    // One that throws must not be applied at every reading.
    change(await read());
    unkept.push(change);
    unkeptChanges.dispatchEvent(new Event("change"));
  }

  return {
    read,
    update(change, isKept = true) {
      const apply = () => (isKept && !isPrivateWindow() ? save(change) : hold(change));
      // In turn, or two quick changes would start from the same value.
      return (lastUpdate = lastUpdate.then(apply, apply));
    },
    watch(listener, signal) {
      const tell = () => void read().then((value) => signal.aborted || listener(value));
      onAbort(signal, storage.watch(key, tell));
      unkeptChanges.addEventListener("change", tell, { signal });
      tell();
    },
    erase: () => storage.removeItem(key),
  };
}

/** Throws, with a message for the user, if anything stored is from a newer release. */
export async function checkStoredVersions(): Promise<void> {
  const records = (await storage.snapshot("local")) as Record<string, { version: number }>;
  for (const [name, { version }] of Object.entries(records)) refuseNewer(version, `your ${name}`);
}
