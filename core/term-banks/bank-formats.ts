export const BANK_FORMATS = ["csv", "tbx"] as const;

export type BankFormat = (typeof BANK_FORMATS)[number];
