// The entry of the page.
import { render } from "preact";
import { followState } from "./editor/rules-editor.js";
import { start } from "./state/actions.js";
import { refuse } from "./state/notice.js";
import { App } from "./views/app.js";

// As when an example cannot be fetched, or a dropped folder cannot be read.
addEventListener("unhandledrejection", ({ reason }) => refuse(`That did not work. ${String(reason)}`));

await start();
followState();
const root = document.getElementById("page")!;
root.replaceChildren();
render(<App />, root);
