import "./styles/index.css";
import { render } from "preact";
import { takeSignInLinks } from "./account/links";
import { App } from "./app/App";
import { keepFocus } from "./app/focus";
import { applyTheme } from "./app/preferences";
import { startRouter } from "./app/router";
import { applyBoardSettings } from "./board/settings";
import { enableSounds } from "./room/sounds";
import { followChoice } from "./words/choice";

followChoice();
applyTheme();
applyBoardSettings();
startRouter();
keepFocus();
takeSignInLinks();
enableSounds();
render(<App />, document.getElementById("app") as HTMLElement);
