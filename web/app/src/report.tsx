// The page that `tessera analyse --format html` writes. It has no engine, and its games follow it in the file.

import { readPage } from "./review/page";
import { Review } from "./review/Review";
import { chosenPersons, viewpointsOn } from "./review/viewpoint";
import { adjust, view } from "./ui/address";
import { start } from "./ui/start";

const page = readPage(document);
// A file may hold a game twice, so here a game is known by its place.
const games = page.games.map(({ summary }, index) => ({ ...summary, id: String(index + 1) }));
if (games.length === 1 && Object.keys(view.value).length === 0) adjust({ game: 1 });

start(
  <main key="review">
    <Review
      games={games}
      viewpoints={viewpointsOn(games, [...new Set(games.flatMap(chosenPersons))])}
      detailOf={({ id }) => page.games[Number(id) - 1].detail()}
      givenOrder="As in the file"
    >
      {!page.isComplete && (
        <p class="card">The analysis has not finished. These are the games that were done.</p>
      )}
    </Review>
  </main>,
);
