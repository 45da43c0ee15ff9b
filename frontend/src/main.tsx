import "./styles/index.css";
import { render } from "preact";
import { App } from "./app/App";
import { applyTheme } from "./app/preferences";
import { startRouter } from "./app/router";
import { enableSounds } from "./room/sounds";

applyTheme();
startRouter();
enableSounds();
render(<App />, document.getElementById("app") as HTMLElement);
