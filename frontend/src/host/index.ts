export { HostPage } from "./HostPage";
