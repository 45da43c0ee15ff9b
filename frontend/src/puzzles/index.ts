export { PuzzlesPage } from "./PuzzlesPage";
