import "./player.css";

export { PlayerPage } from "./PlayerPage";
export { RatingsPage } from "./RatingsPage";
