export { LanguageDialog } from "./LanguageDialog";
export { SettingsDialog } from "./SettingsDialog";
