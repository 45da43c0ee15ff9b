export { BotsPage } from "./BotsPage";
export { EnterBots } from "./EnterBots";
