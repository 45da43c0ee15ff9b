// The pages and controls for learning. None is part of the first load.

import { lazy } from "../app/lazy";

export const AnalysisPage = lazy(() => import("../learn/AnalysisPage"));
export const ImportPage = lazy(() => import("../learn/ImportPage"));
export const ThinkPage = lazy(() => import("../learn/ThinkPage"));
export const WatchPage = lazy(() => import("../learn/WatchPage"));
export const ReviewPage = lazy(() => import("../learn/ReviewPage"));
export const HintButton = lazy(() => import("../learn/HintButton"));
export const ExhibitionControls = lazy(() => import("../learn/ExhibitionControls"));
