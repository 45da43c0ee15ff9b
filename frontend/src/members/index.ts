export { CardsPage } from "./CardsPage";
export { DoorPage } from "./DoorPage";
