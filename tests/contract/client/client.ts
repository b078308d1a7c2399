// A client as a user would generate it from openapi.yaml. It must compile strictly, with no casts.
import createClient from "openapi-fetch";
import type { components, paths } from "../../../build/api.js";

type WarningCode = components["schemas"]["WarningCode"];

export async function askEverything(baseUrl: string) {
  const client = createClient<paths>({ baseUrl });
  const split = await client.POST("/pirates", { body: { pirates: 5, coins: 100 } });
  const strict = await client.GET("/pirates", {
    params: { query: { pirates: 6, coins: 100, "rules.strict": true, include: ["votes"] } },
  });
  const race = await client.POST("/penney", {
    body: { patterns: ["HHT"], game: { kind: "coin" }, simulate: {} },
  });
  const linked = await client.GET("/penney", { params: { query: { patterns: ["HHT", "THH"] } } });
  const table = await client.POST("/penney/table", { body: { length: 2 } });
  const opening = await client.GET("/penney/opening", { params: { query: { length: 5 } } });
  const fit = await client.POST("/spice", { body: { cards: [{ cost: "WC", points: 6 }] } });
  const preview = await client.POST("/spice/preview", { body: { table: "wood,VP\n1,2\n" } });
  const refusal = await client.POST("/pirates", {
    body: { pirates: 5, coins: 100, rules: { quorum: 1, strict: true } },
  });
  const game = race.data?.game;
  const heads: string | undefined = game?.kind === "coin" ? game.heads : undefined;
  const warnings: WarningCode[] | undefined = fit.data?.warnings.map(({ code }) => code);
  return {
    allocation: split.data?.allocation,
    strictVotes: strict.data?.votes?.filter(({ vote }) => vote).length,
    heads,
    reply: race.data?.best_reply?.pattern,
    odds: linked.data?.odds,
    cell: table.data?.matrix[0]?.[2]?.value,
    opening: opening.data?.opening,
    most: fit.data?.values.W?.max?.exact,
    warnings,
    points: preview.data?.read.points,
    code: refusal.error?.code,
    fix: refusal.error?.fixes?.[0]?.set,
  };
}
