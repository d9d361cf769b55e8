// What is drawn under and over the pieces, on a board that is 800 wide.

import "./board.css";
import type { Color, Square } from "tessera-chess";
import { type Arrow, cornerOf, FILES, GLYPHS, piecesOf, type Scene } from "./scene";

export interface LayerProps {
  scene: Scene;
  bottom: Color;
}

const ARROW_HEAD = 40;
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const DARK_SQUARES = EIGHT.flatMap((y) =>
  EIGHT.filter((x) => (x + y) % 2).map((x) => `M${100 * x} ${100 * y}h100v100h-100z`),
).join("");

export function Squares({ scene, bottom }: LayerProps) {
  const touched = new Set(scene.last?.flatMap(({ from, to }) => (from && to ? [from, to] : [])));
  return (
    <>
      <rect class="light" width="800" height="800" />
      <path class="dark" d={DARK_SQUARES} />
      {[...touched].map((square) => (
        <Tile key={square} square={square} bottom={bottom} kind="touched" />
      ))}
      {scene.hint && <Tile square={scene.hint} bottom={bottom} kind="hinted" />}
      {scene.check && <Disc square={scene.check} bottom={bottom} kind="checked" radius={44} />}
    </>
  );
}

interface SpotProps {
  square: Square;
  bottom: Color;
  kind: string;
}

export function Tile({ square, bottom, kind }: SpotProps) {
  return <rect class={kind} {...cornerOf(square, bottom)} width="100" height="100" />;
}

export function Disc({ square, bottom, kind, radius }: SpotProps & { radius: number }) {
  const { x, y } = cornerOf(square, bottom);
  return <circle class={kind} cx={x + 50} cy={y + 50} r={radius} />;
}

export function Coordinates({ bottom }: { bottom: Color }) {
  return (
    <g class="coordinates">
      {EIGHT.map((index) => {
        const { x, y } = cornerOf(FILES[index] + (index + 1), bottom);
        return (
          <g key={index}>
            <text x={x + 85} y={795}>
              {FILES[index]}
            </text>
            <text x={3} y={y + 20}>
              {index + 1}
            </text>
          </g>
        );
      })}
    </g>
  );
}

export function Signs({ scene, bottom }: LayerProps) {
  const landing = scene.last?.at(-1)?.to;
  const corner = landing && cornerOf(landing, bottom);
  return (
    <>
      {scene.arrows?.map((arrow) => (
        <ArrowShape key={`${arrow.from}${arrow.to}${arrow.kind}`} arrow={arrow} bottom={bottom} />
      ))}
      {scene.badge && corner && (
        <g
          class={`badge ${scene.badge}`}
          transform={`translate(${Math.min(corner.x + 90, 775)} ${Math.max(corner.y + 10, 25)})`}
        >
          <circle r="23" />
          <text y="9">{GLYPHS[scene.badge]}</text>
        </g>
      )}
    </>
  );
}

function ArrowShape({ arrow, bottom }: { arrow: Arrow; bottom: Color }) {
  if (!arrow.from || !arrow.to) return null;
  const [from, to] = [cornerOf(arrow.from, bottom), cornerOf(arrow.to, bottom)];
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 12;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - ARROW_HEAD;
  return (
    <g
      class={`arrow ${arrow.kind}`}
      data-move={arrow.from + arrow.to}
      transform={`translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`}
    >
      <line x1="24" x2={neck} />
      <polygon points={`${neck},-24 ${length},0 ${neck},24`} />
    </g>
  );
}

/** A board that is only looked at. */
export function Diagram({ scene, bottom }: LayerProps) {
  return (
    <svg class="diagram" viewBox="0 0 800 800" aria-hidden="true">
      <Squares scene={scene} bottom={bottom} />
      {[...piecesOf(scene.fen)].map(([square, letter]) => (
        <use
          key={square}
          href={`#${letter < "a" ? "w" : "b"}${letter.toLowerCase()}`}
          {...cornerOf(square, bottom)}
        />
      ))}
      <Signs scene={scene} bottom={bottom} />
    </svg>
  );
}
