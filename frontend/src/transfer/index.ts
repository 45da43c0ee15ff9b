export { Arrival } from "./Arrival";
export { TransferPage } from "./TransferPage";
