// Short names for the schemas of the three /penney routes.
import type { Schemas, With } from "../core/types.js";

export type Game = Schemas["PenneyGameUsed"];
export type Player = Schemas["PenneyPlayer"];
export type Race = Schemas["PenneyRaceAnswer"];
export type Played = With<Race, "simulation">;
export type Worked = With<Race, "working">;
export type Curved = With<Race, "curve">;
export type State = Schemas["PenneyState"];
export type Table = With<Schemas["PenneyTableAnswer"], "equilibrium">;
export type Opening = Schemas["PenneyOpeningAnswer"];
