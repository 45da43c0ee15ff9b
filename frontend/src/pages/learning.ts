// The pages and controls for learning. None is part of the first load.

import { lazy } from "../app/lazy";

const pages = () => import("./learningPages");

export const AnalysisPage = lazy(async () => (await pages()).AnalysisPage);
export const ImportPage = lazy(async () => (await pages()).ImportPage);
export const ThinkPage = lazy(async () => (await pages()).ThinkPage);
export const WatchPage = lazy(async () => (await pages()).WatchPage);
export const ReviewPage = lazy(async () => (await pages()).ReviewPage);
export const HintButton = lazy(async () => (await import("../learn/HintButton")).default);
export const ExhibitionControls = lazy(async () => (await import("../learn/ExhibitionControls")).default);
