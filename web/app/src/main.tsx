import { addFiles } from "./library/AddGames";
import { startQueue } from "./library/queue";
import { App } from "./shell/App";
import { guardData, keepOffline } from "./shell/safety";
import { openStore } from "./store/store";
import { start } from "./ui/start";

const opening = openStore();
start(<App key="app" />);
guardData();
keepOffline();
opening.then(startQueue);

// Without this, the browser would leave the app to show a dropped file.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  opening.then(() => addFiles(files));
});
