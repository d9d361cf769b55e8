import { shelves, write } from "./store";

const DEFAULTS = {
  /** The command line's own default. */
  nodes: 200_000,
  isPaused: false,
  lichess: "",
  chessCom: "",
  variant: "chess",
  side: "white",
  level: 1200,
  /** Minutes and the increment in seconds, as in `10+5`. */
  clock: "",
  warnsOfBlunders: false,
  takesTime: true,
  isEngineOn: true,
};
type Settings = typeof DEFAULTS;

export function setting<K extends keyof Settings>(key: K): Settings[K] {
  const stored = shelves.settings.value.get(key);
  return typeof stored === typeof DEFAULTS[key] ? (stored as Settings[K]) : DEFAULTS[key];
}

export function choose<K extends keyof Settings>(key: K, value: Settings[K]): void {
  write([{ shelf: "settings", key, value }]);
}
