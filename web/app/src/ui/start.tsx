import "./base.css";
import { type ComponentChild, render } from "preact";
import { Pieces } from "../board/Pieces";
import { followAddress } from "./address";
import { keepFocus } from "./focus";

/** What the app and the report both do to come on screen. */
export function start(screen: ComponentChild): void {
  followAddress();
  keepFocus();
  render([<Pieces key="pieces" />, screen], document.getElementById("root") ?? document.body);
}
