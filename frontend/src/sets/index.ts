import "./sets.css";

export { GivenPage } from "./GivenPage";
export { PositionPage } from "./PositionPage";
export { SetPage } from "./SetPage";
export { SetsSection } from "./SetsSection";
export { SheetPage } from "./SheetPage";
