import "./styles/index.css";
import { render } from "preact";
import { App } from "./app/App";
import { applyTheme } from "./app/preferences";
import { startRouter } from "./app/router";

applyTheme();
startRouter();
render(<App />, document.getElementById("app") as HTMLElement);
