// Asking a chess site for something, as its API wants: one request at a time, and a pause when it says so.

import { sleep } from "../ui/sleep";

export interface Fetching {
  user: string;
  /** How many of the latest games are wanted. */
  count: number;
  signal: AbortSignal;
  /** Called when the site asks for a pause, and with 0 when it is over. */
  onWait: (seconds: number) => void;
}

export interface Site {
  name: string;
  /** The PGN of each finished game of chess or Chess960, the latest first. */
  games: (fetching: Fetching) => AsyncGenerator<string>;
}

/** Lichess asks for a full minute after a 429. Chess.com names no time, and gets the same. */
const PAUSE_MS = 60_000;
const MAX_PAUSES = 2;
const quietUntil = new Map<string, number>();

export async function request(
  site: string,
  url: string,
  accept: string,
  fetching: Fetching,
): Promise<Response> {
  const { signal, user, onWait } = fetching;
  for (let pauses = 0; ; pauses++) {
    const wait = (quietUntil.get(site) ?? 0) - Date.now();
    if (wait > 0) {
      onWait(wait / 1000);
      await sleep(wait, signal);
      onWait(0);
    }
    const response = await fetch(url, { headers: { accept }, credentials: "omit", signal }).catch(() => {
      throw new Error(`${site} could not be reached. Check the connection, and try again.`);
    });
    if (response.ok) return response;
    if (response.status === 404 || response.status === 410)
      throw new NotFound(`${site} has no player named “${user}”.`);
    if (response.status !== 429)
      throw new Error(`${site} answered with error ${response.status}. Try again later.`);
    quietUntil.set(site, Date.now() + PAUSE_MS);
    if (pauses === MAX_PAUSES) throw new Error(`${site} is getting too many requests. Try again later.`);
  }
}

export class NotFound extends Error {}
