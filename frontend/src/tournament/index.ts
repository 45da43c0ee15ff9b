import "./tournament.css";
import "./boards.css";
import "./standings.css";
import "./print.css";

export { TournamentRows, TournamentsPage, TournamentsSection } from "./List";
export { NewTournamentPage } from "./setup/NewTournamentPage";
export { TournamentPage } from "./TournamentPage";
