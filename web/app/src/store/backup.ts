// Everything in one file: gzipped JSON lines. The first gives the version and counts the others, each a record.

import * as v from "valibot";
import { download } from "../ui/download";
import { counted } from "../ui/words";
import { linesOf } from "./lines";
import { fits, SHELF_NAMES, type Shelf, STORE_VERSION } from "./records";
import { type Change, read, shelves, write } from "./store";

const FORMAT = "tessera-app";
const header = v.object({ format: v.literal(FORMAT), version: v.number(), records: v.number() });
const record = v.object({ shelf: v.picklist(SHELF_NAMES), key: v.string(), value: v.unknown() });

export const today = () => new Date().toLocaleDateString("sv");

export function isBackup(start: string): boolean {
  return /^\s*\{\s*"format"\s*:\s*"tessera-app"/.test(start);
}

export async function exportAll(): Promise<void> {
  const lines: string[] = [];
  const add = (shelf: Shelf, key: string, value: unknown) =>
    lines.push(`${JSON.stringify({ shelf, key, value })}\n`);
  for (const shelf of SHELF_NAMES) {
    if (shelf !== "details") for (const [key, value] of shelves[shelf].peek()) add(shelf, key, value);
  }
  for (const key of shelves.games.peek().keys()) {
    // A store that cannot be read still has its own copy. What is only in memory must get out.
    const detail = await read("details", key).catch(() => undefined);
    if (detail) add("details", key, detail);
  }
  const first = `${JSON.stringify({ format: FORMAT, version: STORE_VERSION, records: lines.length })}\n`;
  const packed = new Blob([first, ...lines]).stream().pipeThrough(new CompressionStream("gzip"));
  download(`tessera-${today()}.jsonl.gz`, await new Response(packed).blob());
}

/** Adds a backup to what is here, and removes nothing. */
export async function importBackup(
  bytes: ReadableStream<Uint8Array<ArrayBuffer>>,
): Promise<{ added: number; problems: string[] }> {
  const lines = linesOf(bytes);
  const { version, records } = v.parse(header, JSON.parse((await lines.next()).value));
  if (version > STORE_VERSION)
    throw new Error("it was exported by a newer version of tessera. Update this one first.");

  const changes: Change[] = [];
  try {
    for await (const line of lines) {
      const change = parse(line);
      if (change) changes.push(change);
    }
  } catch {
    // The file is cut short. What came before the cut is good, and the rest is counted below.
  }
  const missing = records - changes.length;
  const keysOn = (wanted: Shelf) =>
    new Set(changes.filter(({ shelf }) => shelf === wanted).map(({ key }) => key));
  const [games, details] = [keysOn("games"), keysOn("details")];
  const isWhole = ({ shelf, key }: Change) =>
    (shelf !== "games" && shelf !== "details") || (games.has(key) && details.has(key));
  const news = changes.filter((change) => isWhole(change) && isNews(change));
  await write(news);
  return {
    added: news.filter(({ shelf }) => shelf === "games" || shelf === "waiting").length,
    problems:
      missing > 0 ? [`error: ${missing} of its ${counted(records, "record")} are damaged or missing`] : [],
  };
}

function parse(line: string): Change | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), record), line);
  return success && fits(output.shelf, output.value) ? (output as Change) : undefined;
}

function isNews({ shelf, key, value }: Change): boolean {
  if (shelf === "details") return !shelves.games.peek().has(key);
  if (shelf === "waiting" && shelves.games.peek().has(key)) return false;
  const here = shelves[shelf].peek().get(key);
  const timeOf = (record: unknown) => (v.is(v.object({ updated: v.number() }), record) ? record.updated : 0);
  return here === undefined || timeOf(value) > timeOf(here);
}
