// Short names for the schemas of /spice.
import type { Schemas, With } from "../core/types.js";

/** The extras that an answer had to do without, each with the service's reason. */
export type Forgone = { forgone: Record<string, string> };

export type Cost = Schemas["SpiceCounts"];
export type Spanned = Schemas["SpiceEstimate"] & Partial<Schemas["SpiceValue"]>;
export type Card = Schemas["SpiceCardResult"];
export type Fit = Schemas["SpiceAnswer"] & Forgone;
export type Listing = With<Fit, "cards">;
export type Quotes = With<Fit, "quotes">;
export type Trades = With<Fit, "trades">;
export type Designs = With<Fit, "designs">;
export type Preview = Schemas["SpicePreview"];
export type Read = Schemas["SpiceRead"];
/** The service gives the parts of a cost the role "cost" too. */
export type Role = Read["roles"][number] | "part";
