export { BotsOnline } from "./BotsOnline";
export { ChallengeBar } from "./ChallengeBar";
export { ChallengePage } from "./ChallengePage";
