// Short names for the schemas of the three /penney routes.
import type { Schemas, With } from "../core/types.js";

export type Game = Schemas["PenneyGameUsed"];
export type Player = Schemas["PenneyPlayer"];
export type Race = Schemas["PenneyRaceAnswer"];
export type Played = With<Race, "simulation">;
export type Table = With<Schemas["PenneyTableAnswer"], "equilibrium">;
export type Opening = Schemas["PenneyOpeningAnswer"];
