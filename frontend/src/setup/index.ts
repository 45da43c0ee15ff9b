export { NewGameDialog } from "./NewGameDialog";
