// The first visit.

import { Diagram } from "../board/layers";
import { arrowOf } from "../board/scene";
import { complain } from "../shell/notices";
import { linkTo } from "../ui/address";
import { Title } from "../ui/controls";
import { AddGames } from "./AddGames";
import { addGames } from "./adding";

const FORK = {
  fen: "r3k2r/pp1n1ppp/4pn2/1N1p4/1b1P1B2/4P3/PP3PPP/R2K1B1R",
  arrows: arrowOf({ from: "b5", to: "c7" }, "good"),
};

async function addSamples(): Promise<void> {
  const samples = await import("../../../../samples/games.pgn?raw");
  await addGames(samples.default, { isSample: true });
}

export function Welcome() {
  return (
    <div class="page welcome">
      <div class="stack">
        <Title text="Learn from your own games" />
        <p class="quiet">
          tessera finds your mistakes, says why they fail, and brings them back as exercises. There is no
          account, and your games stay on this device.
        </p>
        <div class="card">
          <AddGames />
        </div>
        <div class="row wrap">
          <button type="button" class="button" onClick={() => addSamples().catch(complain)}>
            Try sample games
          </button>
          <a class="button" href={linkTo({ tab: "play" })}>
            Play a game
          </a>
        </div>
      </div>
      <Diagram scene={FORK} bottom="white" />
    </div>
  );
}
