// https://www.chess.com/news/view/published-data-api

import * as v from "valibot";
import { type Fetching, NotFound, request, type Site } from "./request";

const NAME = "Chess.com";
const RULES = ["chess", "chess960"];
const archives = v.object({ archives: v.array(v.string()) });
const month = v.object({
  games: v.array(v.object({ pgn: v.optional(v.string()), rules: v.string(), end_time: v.number() })),
});

/** The games come a month at a time. */
export const chessCom: Site = {
  name: NAME,
  async *games(fetching) {
    const player = `https://api.chess.com/pub/player/${encodeURIComponent(fetching.user.toLowerCase())}/games`;
    const listed = await get(`${player}/archives`, archives, fetching);
    // Only the dates are taken, so that an answer cannot send us elsewhere.
    const months = listed.archives.flatMap((url) => url.match(/\d{4}\/\d\d$/) ?? []);
    let wanted = fetching.count;
    for (const date of months.sort().reverse()) {
      const { games } = await get(`${player}/${date}`, month, fetching).catch((error) => {
        if (error instanceof NotFound) return { games: [] };
        throw error;
      });
      for (const { pgn, rules } of games.sort((first, second) => second.end_time - first.end_time)) {
        if (!pgn || !RULES.includes(rules)) continue;
        yield pgn;
        if (--wanted === 0) return;
      }
    }
  },
};

async function get<T>(url: string, shape: v.GenericSchema<T>, fetching: Fetching): Promise<T> {
  const response = await request(NAME, url, "application/json", fetching);
  const answer = await response.json().catch(() => undefined);
  if (!v.is(shape, answer)) throw new Error(`${NAME} sent an answer that cannot be read. Try again later.`);
  return answer;
}
