// https://lichess.org/api#tag/Games/operation/apiGamesUser

import { linesOf } from "../store/lines";
import { request, type Site } from "./request";

const SPEEDS = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";

/** All the games come in one answer, which the site sends at its own pace. */
export const lichess: Site = {
  name: "Lichess",
  async *games(fetching) {
    const query = new URLSearchParams({
      max: String(fetching.count),
      perfType: SPEEDS,
      pgnInJson: "true",
      clocks: "true",
    });
    const url = `https://lichess.org/api/games/user/${encodeURIComponent(fetching.user)}?${query}`;
    const { body } = await request(this.name, url, "application/x-ndjson", fetching);
    try {
      if (body) for await (const line of linesOf(body)) yield JSON.parse(line).pgn ?? "";
    } catch {
      throw new Error("Lichess broke off its answer. Fetch again for the rest.");
    }
  },
};
