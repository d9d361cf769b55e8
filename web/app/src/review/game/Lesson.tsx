// The words and lines beside the board.

import { MoveLine } from "../../board/moves";
import { GLYPHS } from "../../board/scene";
import { COLOUR_NAMES, capitalised, dotted, numbered, percent, scoreText, spanText } from "../../ui/words";
import { COLOURS, nameOf, PACE_NAMES, rarity, sideOf } from "../games";
import { Marks } from "../Marks";
import { enter, type LineName, type Study } from "./study";

const LINE_TITLES: Record<LineName, string> = {
  better: "Better",
  refutation: "Reply",
  continuation: "Best play",
};
/** A smaller loss of winning chances is within the search's own error. */
const NOTICEABLE_LOSS = 0.02;

interface Props {
  study: Study;
  onFirstMistake?: () => void;
  onLeave?: () => void;
}

export function Lesson({ study, onFirstMistake, onLeave }: Props) {
  const { game, detail, made, lines, line, step } = study;
  const comment = made > 0 ? detail.moves[made - 1].comment : detail.comment;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="words lesson" aria-label="Explanation" tabIndex={0}>
      <div aria-live="polite">{made > 0 ? <Verdict {...study} /> : <Opening {...study} />}</div>
      {made === 0 && onFirstMistake && (
        <div class="row">
          <button type="button" class="button primary" onClick={onFirstMistake}>
            Go to the first mistake
          </button>
        </div>
      )}
      {lines.map(({ name, moves }) => {
        const title = game.test ? "Solution" : LINE_TITLES[name];
        const isShown = line?.name === name;
        return (
          <MoveLine
            key={name}
            label={title}
            moves={moves}
            made={isShown ? step : null}
            onChoose={(to) => enter(name, to)}
          >
            <button
              type="button"
              class={`move line-name ${name}`}
              aria-current={isShown && step === 0}
              onClick={() => enter(name, 0)}
            >
              {title}
            </button>
          </MoveLine>
        );
      })}
      {comment && <p class="comment">{comment}</p>}
      {onLeave && (
        <button type="button" class="button plain" onClick={onLeave}>
          Back to the game
        </button>
      )}
    </section>
  );
}

function Opening({ game, detail }: Study) {
  const { test } = game;
  if (!test) {
    return COLOURS.map((colour) => (
      <p key={colour} class="row standing">
        <strong class="grow clipped">{nameOf(game, colour)}</strong>
        <Marks faults={sideOf(game, colour).faults} />
        {percent(sideOf(game, colour).accuracy)} <small class="quiet">accuracy</small>
      </p>
    ));
  }
  return (
    <p>
      <strong>{COLOUR_NAMES[test.toMove]} to move.</strong>{" "}
      <span class="quiet">{scoreText(detail.start.score)}</span>
      {test.demands && ` The test asks for ${test.demands}.`}
      {test.solved !== null && (test.solved ? " The engine solved it." : " The engine missed it.")}
    </p>
  );
}

function Verdict({ game, detail, made }: Study) {
  const [move, before] = [detail.moves[made - 1], detail.moves[made - 2] ?? detail.start];
  const fault = game.sides.flatMap(({ faults }) => faults).find(({ ply }) => ply === made - 1);
  const praise = game.sides.flatMap((side) => side.praise).find(({ ply }) => ply === made - 1);
  const time = dotted(
    move.seconds !== null && (move.seconds < 60 ? `${Math.round(move.seconds)} s` : spanText(move.seconds)),
    fault?.pace && PACE_NAMES[fault.pace].toLowerCase(),
  );
  if (fault) {
    return (
      <>
        <p>
          <strong class={fault.mark}>
            {numbered(move) + GLYPHS[fault.mark]} {capitalised(fault.mark)}
          </strong>{" "}
          <small class="quiet">
            {dotted(`${scoreText(before.score)} to ${scoreText(move.score)}`, time)}
          </small>
        </p>
        <p>
          {fault.reason ? `It ${fault.reason}.` : `${fault.best.san} was best.`}
          {fault.engineOnly && <span class="quiet"> Only an engine would see this.</span>}
        </p>
      </>
    );
  }
  const isMate = "mate" in move.score && move.score.mate === 0;
  const loss = (before.chances - move.chances) * (move.number.endsWith("...") ? -1 : 1);
  const remark = () => {
    if (praise) return `Well found. ${rarity(praise.share)}`;
    if (isMate) return "Checkmate.";
    if (!before.best || !move.from) return "";
    if (before.best.san === move.san)
      return loss > 5 * NOTICEABLE_LOSS ? "The engine found nothing better." : "The best move.";
    return loss > NOTICEABLE_LOSS
      ? `The engine prefers ${before.best.san}.`
      : `About as good as the engine's ${before.best.san}.`;
  };
  return (
    <>
      <p>
        <strong class={praise && "praise"}>{numbered(move) + (praise ? GLYPHS.praise : "")}</strong>{" "}
        <small class="quiet">{dotted(!isMate && scoreText(move.score), time)}</small>
      </p>
      <p>{remark()}</p>
    </>
  );
}
