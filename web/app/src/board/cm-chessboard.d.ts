// The package has no types. These are the parts that we use.

declare module "cm-chessboard/src/Chessboard.js" {
  export interface MoveInput {
    type:
      | "moveInputStarted"
      | "movingOverSquare"
      | "validateMoveInput"
      | "moveInputCanceled"
      | "moveInputFinished";
    squareFrom: string;
    squareTo: string;
  }

  export class Chessboard {
    constructor(container: HTMLElement, options: object);
    setPosition(fen: string, isAnimated: boolean): Promise<void>;
    /** The handler's answer says whether the piece may be lifted, or put down. */
    enableMoveInput(handler: (input: MoveInput) => boolean): void;
    cancelMoveInput(): void;
    destroy(): void;
  }
}
