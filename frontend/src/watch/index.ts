export { ExhibitionControls } from "./ExhibitionControls";
export { WatchPage } from "./WatchPage";
