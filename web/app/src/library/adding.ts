// Taking games in: as PGN, in a page that `tessera analyse` wrote, or in a backup.

import type { Color, Entry, Summary } from "tessera-chess";
import { EngineSlot } from "../engine/engine";
import { COLOURS, grouped } from "../review/games";
import { readPage } from "../review/page";
import { chosenPersons } from "../review/viewpoint";
import { notify } from "../shell/notices";
import { importBackup, isBackup } from "../store/backup";
import { fits, REVIEW_VERSION } from "../store/records";
import { setting } from "../store/settings";
import { type Change, shelves, write } from "../store/store";
import { COLOUR_NAMES, counted, messageOf } from "../ui/words";
import { type Part, partsOf, streamOf } from "./unpacking";

export interface Intake {
  ids: string[];
  added: number;
  problems: string[];
  /** The players' names. */
  names: (string | null | undefined)[];
}

interface Origin {
  /** The user's name in these games, if it is known. */
  user?: string;
  isSample?: boolean;
}

/** The samples are for a first look, which should not take minutes. */
const SAMPLE_NODES = 50_000;
/** The name that the user has in games against the engine. */
export const PLAYER_NAME = "You";

export function addGames(text: string, origin?: Origin): Promise<Intake> {
  return addParts([{ content: text }], origin);
}

async function addParts(parts: readonly Part[], { user, isSample = false }: Origin = {}): Promise<Intake> {
  const { entries, problems } = await readParts(parts);
  const isKnown = (id: string) => shelves.games.peek().has(id) || shelves.waiting.peek().has(id);
  const distinct = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
  const fresh = distinct.filter(({ id }) => !isKnown(id));
  const pairs = distinct.map(({ tags }) => COLOURS.map((colour) => nameIn(tags, colour)));
  const name = (user ?? (isSample ? undefined : likelyUser(pairs)))?.toLowerCase();
  const nodes = isSample ? Math.min(SAMPLE_NODES, setting("nodes")) : setting("nodes");
  const now = Date.now();
  await write(
    fresh.map(({ id, text, plies, tags }, index) => {
      const own = COLOURS.find((colour) => name && nameIn(tags, colour)?.toLowerCase() === name) ?? null;
      const title = COLOURS.map((colour) => nameIn(tags, colour) ?? COLOUR_NAMES[colour]).join(" – ");
      return {
        shelf: "waiting",
        key: id,
        value: { text, title, plies, nodes, added: now - index, isSample, own, failure: null },
      };
    }),
  );
  // Asks the browser not to clear the store when it is short of room.
  if (!isSample && fresh.length > 0) navigator.storage?.persist?.().catch(() => {});
  return {
    ids: distinct.map(({ id }) => id),
    added: fresh.length,
    names: pairs.flat(),
    problems,
  };
}

async function readParts(parts: readonly Part[]): Promise<{ entries: Entry[]; problems: string[] }> {
  // The board's engine may be in a search that has no end.
  const reader = new EngineSlot();
  const read = await reader
    .run((engine) => Promise.all(parts.map(({ content }) => engine.readGames(content))))
    .finally(() => reader.close());
  return {
    entries: read.flatMap(({ entries }) => entries),
    // The name goes after `error:` or `warning:`, as on the command line.
    problems: parts.flatMap(({ name }, index) =>
      read[index].problems.map(({ message }) =>
        name ? message.replace(": ", () => `: ${name}: `) : message,
      ),
    ),
  };
}

function nameIn(tags: Entry["tags"], colour: Color): string | undefined {
  return tags[COLOUR_NAMES[colour]]?.replace(/^\?$/, "") || undefined;
}

/** The first games that someone brings are their own, if one name is in most of them. Settings can change that. */
function likelyUser(pairs: readonly (string | null | undefined)[][]): string | undefined {
  if ([...shelves.names.peek().keys()].some((person) => person !== PLAYER_NAME.toLowerCase())) return;
  const [most, next] = grouped(pairs.flat(), (name) => name);
  return most && most[1].length > Math.max(pairs.length / 2, next?.[1].length ?? 0) ? most[0] : undefined;
}

async function addPage(html: string): Promise<Intake> {
  const { games, isComplete } = readPage(new DOMParser().parseFromString(html, "text/html"));
  if (games.length === 0)
    throw new Error("this page holds no review. Choose a PGN file, or a page that `tessera analyse` wrote.");
  if (games.some(({ version }) => version !== REVIEW_VERSION)) {
    throw new Error(
      "another version of tessera wrote this page. It still opens by itself; to have its games here, add their PGN.",
    );
  }
  const intake: Intake = {
    ids: [],
    names: [],
    added: 0,
    problems: isComplete ? [] : ["warning: the page's analysis had not finished"],
  };
  const changes: Change[] = [];
  const fresh: Summary[] = [];
  const now = Date.now();
  for (const [index, { summary, detail }] of games.entries()) {
    const value = { summary, added: now - index, isSample: false };
    const moves = await detail().catch(() => undefined);
    if (!fits("games", value) || !fits("details", moves)) {
      intake.problems.push(`error: game ${index + 1} is damaged`);
    } else if (!intake.ids.includes(summary.id)) {
      const key = summary.id;
      intake.ids.push(key);
      intake.names.push(...summary.sides.map(({ name }) => name));
      if (shelves.games.peek().has(key)) continue;
      intake.added++;
      changes.push(
        { shelf: "games", key, value },
        { shelf: "details", key, value: moves },
        { shelf: "waiting", key },
      );
      fresh.push(summary);
    }
  }
  const chosen = fresh.flatMap(chosenPersons);
  const user = likelyUser(fresh.map(({ sides }) => sides.map(({ person }) => person)));
  for (const key of chosen.length === 0 && user ? [user] : chosen)
    changes.push({ shelf: "names", key, value: true });
  await write(changes);
  return intake;
}

/** The content decides what a file is, not its name. */
export async function addFile(file: Blob, name: string): Promise<Intake | undefined> {
  try {
    const { value: firstChunk } = await (await streamOf(file)).getReader().read();
    const start = new TextDecoder().decode(firstChunk?.subarray(0, 100));
    if (isBackup(start)) {
      const { added, problems } = await importBackup(await streamOf(file));
      notify({
        subject: name,
        text: `${name}: restored, with ${counted(added, "new game")}.`,
        details: problems,
      });
      return;
    }
    const intake = /^\s*<(!doctype|html)/i.test(start)
      ? await addPage(await new Response(await streamOf(file)).text())
      : await addParts(await partsOf(file));
    tell(name, intake);
    return intake;
  } catch (error) {
    notify({ subject: name, text: `${name}: ${messageOf(error)}`, isError: true });
  }
}

export function tell(source: string, { ids, added, problems }: Intake): void {
  const known = ids.length - added;
  const text =
    ids.length === 0
      ? `${source}: no game was found.`
      : `${source}: ${counted(added, "new game")}${known > 0 ? `, and ${known} that you already have` : ""}.`;
  notify({ subject: source, text, details: problems, isError: ids.length === 0 });
}
