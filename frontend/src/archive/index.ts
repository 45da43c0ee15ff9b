export { GamePage } from "./GamePage";
export { MyGamesPage } from "./MyGamesPage";
