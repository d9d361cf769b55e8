export { Engine } from "./engine.js";
export { TesseraError } from "./error.js";
export { Rules } from "./rules.js";
export type * from "./types/chess.js";
export type * from "./types/dice.js";
export type * from "./types/review.js";
export type * from "./types/search.js";
export { openUci, type UciWorker } from "./uci.js";
