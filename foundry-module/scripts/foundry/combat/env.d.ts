export {};

declare global {
  interface SettingConfig {
    "tenagain.encounters": string;
  }
}
