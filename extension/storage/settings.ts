import type { Method } from "../backend/contract";
import { stored } from "./stored";

export interface Settings {
  method: Method;
  side: "left" | "right";
  width: number;
  /** What a muted post leaves behind. */
  folds: "line" | "none";
  hidesRead: boolean;
  /** Whether visits, read marks and corrections are stored. */
  remembers: boolean;
  /** Site keys. */
  switchedOff: string[];
  collapsed: string[];
}

export const settings = stored<Settings>("settings", {
  method: "auto",
  side: "right",
  width: 300,
  folds: "line",
  hidesRead: false,
  remembers: true,
  switchedOff: [],
  collapsed: [],
});

export function listSite(list: "switchedOff" | "collapsed", key: string, listed: boolean) {
  return settings.update((saved) => ({
    [list]: [...saved[list].filter((other) => other !== key), ...(listed ? [key] : [])],
  }));
}
