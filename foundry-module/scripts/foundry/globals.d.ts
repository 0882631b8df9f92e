export {};

declare global {
  interface SettingConfig {
    "tenagain.address": string;
    "tenagain.keys": string;
  }

  interface FlagConfig {
    ChatMessage: { tenagain: { table: string; seq: number } };
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }
}
