export { TransferPage } from "./TransferPage";
