/** The module's entry point. */

export {};
