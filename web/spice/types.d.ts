// Short names for the schemas of /spice.
import type { Schemas, With } from "../core/types.js";

export type Cost = Schemas["SpiceCounts"];
export type Spanned = Schemas["SpiceEstimate"] & Partial<Schemas["SpiceValue"]>;
export type Card = Schemas["SpiceCardResult"] & { worth: number; surplus: number };
export type Fit = Omit<Schemas["SpiceAnswer"], "cards"> & { cards: Card[] };
export type Quotes = With<Schemas["SpiceAnswer"], "quotes">;
export type Trades = With<Schemas["SpiceAnswer"], "trades">;
export type Preview = Schemas["SpicePreview"];
