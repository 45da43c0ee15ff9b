export { WallPage } from "./WallPage";
