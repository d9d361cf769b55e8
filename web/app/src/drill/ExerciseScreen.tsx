// An exercise on the board. Nothing here gives the answer away before it is asked for.

import { ArrowRight, Eye, Lightbulb, Microscope } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Detail, LegalMove, Rules, Step } from "tessera-chess";
import { Board } from "../board/Board";
import { MoveField } from "../board/MoveField";
import { MoveLine } from "../board/moves";
import { Stage, stepsAlong } from "../board/Stage";
import { arrowOf, GLYPHS, opposite, type Scene, sceneAfter } from "../board/scene";
import { NO_TOPIC, nameOf } from "../review/games";
import type { Moment } from "../review/moments";
import { linkTo, view } from "../ui/address";
import { Tool } from "../ui/controls";
import { useKeys } from "../ui/hooks";
import { COLOUR_NAMES, dotted, numbered } from "../ui/words";
import { Attempt, MAX_HINTS, type Stand } from "./attempt";
import type { Outcome } from "./exercises";

interface Props {
  rules: Rules;
  moment: Moment;
  detail: Detail;
  title: string;
  back: string;
  onOutcome: (outcome: Outcome) => void;
  onNext: () => void;
}

export function ExerciseScreen({ rules, moment, detail, title, back, onOutcome, onNext }: Props) {
  const { game, side, fault } = moment;
  const [attempt] = useState(() => new Attempt(fault, detail, game.variant === "chess960", onOutcome));
  useEffect(() => () => attempt.end(), [attempt]);
  const [stand, made] = [attempt.stand.value, attempt.made.value];
  // How far the line that the present stand shows has been followed.
  const [followed, setFollowed] = useState<{ stand: Stand; step: number }>();
  const line =
    stand.is === "wrong" ? [stand.move, ...stand.refutation] : stand.is === "shown" ? stand.solution : [];
  const step = followed?.stand === stand ? followed.step : stand.is === "wrong" ? 1 : 0;
  const follow = (to: number) => setFollowed({ stand, step: to });

  const isOver = stand.is === "solved" || stand.is === "shown";
  const isBusy = stand.is === "judging" || stand.is === "answering";
  const hint =
    isOver || isBusy || (stand.is === "asking" && stand.hints === MAX_HINTS)
      ? undefined
      : () => attempt.hint();
  const reveal = isOver || isBusy ? undefined : () => attempt.reveal();
  const steps = stepsAlong(step, line.length, follow);
  useKeys({
    h: hint,
    s: reveal,
    n: onNext,
    arrowleft: steps.back,
    arrowright: steps.forward,
    home: steps.first,
    end: steps.last,
  });

  const arrival = made.at(-1) ?? detail.moves[fault.ply - 1];
  const asked: Scene = arrival ? sceneAfter(arrival) : { fen: detail.fen, check: detail.check };
  const canMove = stand.is === "asking" || (stand.is === "wrong" && step === 0);
  const type = (text: string) => {
    if (isOver || isBusy) throw new Error(isOver ? "This exercise is over." : "One moment.");
    attempt.try(rules.parseMove(attempt.game, text));
  };
  const tried = [...made, ...line.slice(0, step)].map(({ san }) => san).join(" ");
  return (
    <Stage
      kind="drilling"
      title={title}
      subtitle={dotted(`Against ${nameOf(game, opposite(side))}`, game.date, game.opening?.family)}
      back={{ label: "All exercises", href: back }}
      actions={
        isOver && (
          <Tool
            icon={Microscope}
            label="Analyse"
            caption
            href={linkTo({
              tab: "analyse",
              game: game.id,
              node: fault.ply,
              moves: tried,
              bottom: side,
              player: view.value.player,
            })}
          />
        )
      }
      board={
        <Board
          scene={sceneOf(stand, asked, attempt.answers[0]?.step, line, step)}
          bottom={side}
          moves={canMove ? rules.position(attempt.game).legalMoves : []}
          onMove={(move: LegalMove) => attempt.try(move)}
        />
      }
      controls={
        <>
          <MoveField onText={type} />
          <Tool icon={Lightbulb} label="Hint" shortcut="H" caption isOff={!hint} onClick={hint} />
          <Tool icon={Eye} label="Solution" shortcut="S" caption isOff={!reveal} onClick={reveal} />
          <Tool icon={ArrowRight} label={isOver ? "Next" : "Skip"} shortcut="N" caption onClick={onNext} />
        </>
      }
    >
      <div class="words">
        <div role="status">
          <Words stand={stand} moment={moment} made={made} />
        </div>
        {line.length > 0 && (
          <MoveLine
            label={stand.is === "wrong" ? "Why it fails" : "Solution"}
            moves={line}
            made={step}
            onChoose={follow}
          />
        )}
        {(isOver || stand.is === "wrong") && (
          <div class="row">
            <button type="button" class="button primary" onClick={isOver ? onNext : () => attempt.retry()}>
              {isOver ? "Continue" : "Try again"}
            </button>
          </div>
        )}
      </div>
    </Stage>
  );
}

function sceneOf(
  stand: Stand,
  asked: Scene,
  best: Step | undefined,
  line: readonly Step[],
  step: number,
): Scene {
  switch (stand.is) {
    case "asking":
      return {
        ...asked,
        hint: stand.hints > 1 ? best?.from : null,
        arrows: arrowOf(stand.hints > 2 ? best : null, "good"),
      };
    case "judging":
    case "answering":
      return { ...sceneAfter(stand.move), badge: stand.is === "answering" ? "right" : null };
    case "solved":
      return { ...asked, badge: "right" };
    case "wrong":
      return step === 0
        ? asked
        : {
            ...sceneAfter(line[step - 1]),
            badge: step === 1 ? "wrong" : null,
            arrows: arrowOf(line[step], "line"),
          };
    case "shown":
      return {
        ...(step === 0 ? asked : sceneAfter(line[step - 1])),
        arrows: arrowOf(line[step], step % 2 ? "faint" : "good"),
      };
  }
}

function Words({
  stand,
  moment: { side, fault },
  made,
}: {
  stand: Stand;
  moment: Moment;
  made: readonly Step[];
}) {
  const played = numbered(fault.played) + GLYPHS[fault.mark];
  const lesson = `The game's ${played}${fault.reason ? ` ${fault.reason}` : ` was a ${fault.mark}`}.`;
  const say = (heading: string, tone: string, text: string) => (
    <>
      <h2 class={tone}>{heading}</h2>
      <p>{text}</p>
    </>
  );
  switch (stand.is) {
    case "asking": {
      const task =
        made.length > 0
          ? `The reply is ${made.at(-1)?.san}. Find the next move.`
          : `The game went ${played}. Find a better move.`;
      const idea =
        fault.topic === NO_TOPIC || made.length > 0
          ? "Look at every check, capture and threat, for both sides."
          : `What went wrong in the game: ${fault.topic.toLowerCase()}.`;
      const hints = [task, idea, "Move the piece on the blue square.", "Play the move of the arrow."];
      return say(`${COLOUR_NAMES[side]} to move`, "", hints[stand.hints]);
    }
    case "judging":
      return say(`${stand.move.san}…`, "", "The engine is looking at it.");
    case "answering":
      return say(`${stand.move.san} is right`, "praise", "There is more to come.");
    case "wrong":
      return say(`${stand.move.san} is not it`, "blunder", refusal(stand.reason));
    case "solved":
      return say(
        `${made.at(-1)?.san} is ${stand.other ? "good too" : "right"}`,
        "praise",
        `${stand.other ? `The engine plays ${stand.other.san}. ` : ""}${lesson}`,
      );
    case "shown":
      return say("The solution", "", lesson);
  }
}

/** What a move misses would name the answer. */
function refusal(reason: string | null): string {
  return reason && !/\bmiss/.test(reason)
    ? `It ${reason}.`
    : "There is something stronger. This is how play would go on.";
}
