// The store on the device. A change shows at once, and is held in memory until the browser has saved it.

import { batch, type Signal, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { SHELF_NAMES, type Shelf, STORE_VERSION, type Stored } from "./records";

/** A change with no value removes the record. */
export type Change = { [S in Shelf]: { shelf: S; key: string; value?: Stored<S> } }[Shelf];
/** The shelves that are small enough to keep in memory. */
type Small = Exclude<Shelf, "details">;
export type Trouble = "full" | "refused" | "outdated";

const NAME = "tessera";
const SMALL = SHELF_NAMES.filter((shelf) => shelf !== "details");

export const shelves = Object.fromEntries(SMALL.map((shelf) => [shelf, signal(new Map())])) as unknown as {
  [S in Small]: Signal<ReadonlyMap<string, Stored<S>>>;
};
export const isLoaded = signal(false);
/** Whether the page can be left now with nothing lost. */
export const isSaved = signal(true);
/** Why changes are not being saved. */
export const trouble = signal<Trouble | null>(null);

const unsaved = new Map<string, Change>();
const otherTabs = new BroadcastChannel(NAME);
let database: Promise<IDBPDatabase> | undefined;
let saving = Promise.resolve();

const slotOf = ({ shelf, key }: Pick<Change, "shelf" | "key">) => `${shelf} ${key}`;

export async function openStore(): Promise<void> {
  otherTabs.onmessage = ({ data }) => refresh(data);
  try {
    const connection = await connect();
    const reading = connection.transaction(SMALL);
    const contents = await Promise.all(
      SMALL.map(async (shelf) => {
        const records = reading.objectStore(shelf);
        const [keys, values] = await Promise.all([records.getAllKeys(), records.getAll()]);
        return keys.map((key, index) => ({ shelf, key, value: values[index] }) as Change);
      }),
    );
    show(contents.flat());
  } catch (error) {
    trouble.value = troubleOf(error);
  }
  isLoaded.value = true;
}

async function connect(): Promise<IDBPDatabase> {
  database ??= openDB(NAME, STORE_VERSION, {
    upgrade(created) {
      for (const shelf of SHELF_NAMES) created.createObjectStore(shelf);
    },
    // A newer version in another tab is waiting to convert the store.
    blocking() {
      disconnect();
      trouble.value = "outdated";
    },
    terminated: disconnect,
  });
  return database;
}

function disconnect(): void {
  database?.then((open) => open.close()).catch(() => {});
  database = undefined;
}

function troubleOf(error: unknown): Trouble {
  const name = error instanceof Error ? error.name : "";
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "outdated" : "refused";
}

function show(changes: readonly Change[]): void {
  batch(() => {
    for (const shelf of SMALL) {
      const own = changes.filter((change) => change.shelf === shelf);
      if (own.length === 0) continue;
      const held: Signal<ReadonlyMap<string, unknown>> = shelves[shelf];
      const records = new Map(held.peek());
      for (const { key, value } of own) value === undefined ? records.delete(key) : records.set(key, value);
      held.value = records;
    }
  });
}

/** Takes up what another tab has saved. */
export async function refresh(slots: readonly Pick<Change, "shelf" | "key">[]): Promise<void> {
  const small = slots.filter(({ shelf }) => shelf !== "details");
  const fresh = await Promise.all(
    small.map(async (slot) => ({ ...slot, value: await read(slot.shelf, slot.key) }) as Change),
  ).catch(() => []);
  show(fresh.filter((change) => !unsaved.has(slotOf(change))));
}

export async function read<S extends Shelf>(shelf: S, key: string): Promise<Stored<S> | undefined> {
  const change = unsaved.get(slotOf({ shelf, key }));
  return change ? (change.value as Stored<S> | undefined) : (await connect()).get(shelf, key);
}

/** The changes are saved all or none, with any that failed before. It never rejects: see `trouble`. */
export function write(changes: readonly Change[]): Promise<void> {
  for (const change of changes) unsaved.set(slotOf(change), change);
  isSaved.value = unsaved.size === 0;
  saving = saving.then(save);
  show(changes);
  return saving;
}

async function save(): Promise<void> {
  const changes = [...unsaved.values()];
  if (changes.length === 0) return;
  try {
    await commit(changes);
    isSaved.value = unsaved.size === 0;
    trouble.value = null;
  } catch (error) {
    trouble.value = troubleOf(error);
    if (trouble.value === "refused") disconnect();
  }
}

async function commit(changes: readonly Change[]): Promise<void> {
  const writing = (await connect()).transaction(SHELF_NAMES, "readwrite");
  const requests = changes.map(async ({ shelf, key, value }) => {
    const records = writing.objectStore(shelf);
    try {
      await (value === undefined ? records.delete(key) : records.put(value, key));
    } catch (error) {
      // A request that throws at once does not end its transaction.
      if (!writing.error) writing.abort();
      throw error;
    }
  });
  await Promise.all([...requests, writing.done]);
  for (const change of changes) if (unsaved.get(slotOf(change)) === change) unsaved.delete(slotOf(change));
  otherTabs.postMessage(changes.map(({ shelf, key }) => ({ shelf, key })));
}
