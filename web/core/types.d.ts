// The API's types. `npm run types` makes build/api.d.ts from openapi.yaml.
import type { components } from "../../build/api.js";

export type Schemas = components["schemas"];
export type Exact = Schemas["Exact"];
export type Warning = Schemas["Warning"];

/** An answer with the optional parts that its request asked for. */
export type With<Answer, Parts extends keyof Answer> = Answer & Required<Pick<Answer, Parts>>;
