import { browser } from "wxt/browser";

export const FORMAT_VERSION = 1;

export interface Stored<T> {
  read(): Promise<T>;
  update(change: (value: T) => Partial<T>): Promise<void>;
  /** Calls back with the value now, and whenever any tab changes it. */
  watch(listener: (value: T) => void, signal: AbortSignal): void;
}

export function refuseNewer(version: number, what: string): void {
  if (version > FORMAT_VERSION) {
    throw new Error(`A newer version of M3 saved ${what}. Update the extension to use them.`);
  }
}

/** A record in the extension's storage. One from a newer release is neither used nor replaced. */
export function stored<T extends object>(key: string, defaults: T): Stored<T> {
  async function load(): Promise<T & { version: number }> {
    const saved = (await browser.storage.local.get(key))[key] as Partial<T> | undefined;
    return { ...defaults, version: FORMAT_VERSION, ...saved };
  }

  async function read(): Promise<T> {
    const value = await load();
    return value.version > FORMAT_VERSION ? defaults : value;
  }

  let lastUpdate = Promise.resolve();

  return {
    read,
    update(change) {
      const save = async () => {
        const value = await load();
        refuseNewer(value.version, `your ${key}`);
        await browser.storage.local.set({ [key]: { ...value, ...change(value) } });
      };
      // In turn, or two quick changes would start from the same value.
      return (lastUpdate = lastUpdate.then(save, save));
    },
    watch(listener, signal) {
      const tell = () => void read().then((value) => signal.aborted || listener(value));
      const onChanged = (changes: object) => void (key in changes && tell());
      browser.storage.local.onChanged.addListener(onChanged);
      signal.addEventListener("abort", () => {
        // An extension that was removed or reloaded has no storage left to talk to.
        if (browser.runtime?.id) browser.storage.local.onChanged.removeListener(onChanged);
      });
      tell();
    },
  };
}

/** Throws, with a message for the user, if anything stored is from a newer release. */
export async function checkStoredVersions(): Promise<void> {
  const records = await browser.storage.local.get<Record<string, { version: number }>>(null);
  for (const [key, { version }] of Object.entries(records)) refuseNewer(version, `your ${key}`);
}
