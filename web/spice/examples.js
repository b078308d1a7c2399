// The decks and questions behind the buttons of examples.

const VILLAGE = `Card,Wood,Clay,Stone,Gold,VP
Hut,2,1,,,3
Well,,,2,,5
Barn,4,2,,,6
Mill,2,1,1,,6
Chapel,,,2,1,9
Market,2,1,,2,12
Tower,,,4,,10
Castle,2,1,3,2,17`;

const HARBOUR = `Card\tWood\tStone\tGold\tPoints
Jetty\t2\t0\t0\t2
Net Shed\t3\t0\t0\t3
Smokehouse\t2\t1\t0\t4
Sea Wall\t0\t3\t0\t6
Boatyard\t4\t1\t0\t6
Tavern\t2\t0\t1\t5
Crane\t3\t2\t0\t7
Toll Booth\t0\t1\t1\t5
Bank\t0\t0\t3\t9
Chapel\t1\t3\t0\t11
Warehouse\t5\t2\t0\t9
Mint\t0\t2\t2\t10
Market\t1\t1\t1\t9
Guildhall\t2\t1\t1\t10
Lighthouse\t1\t3\t1\t13
Customs House\t2\t2\t2\t15
Dry Dock\t4\t2\t1\t14
Flagship\t4\t0\t2\t7`;

export const EXAMPLES = {
  "Century: Spice Road": {},
  "Century’s hidden rule": { discover: "true", quotes: "YRGB\nBBBBBB" },
  "A prototype to balance": {
    table: HARBOUR,
    discover: "true",
    quotes: "3 Wood + 2 Gold",
    "design.points": "16",
  },
  "A list that leaves values open": { table: VILLAGE },
};
