openapi: 3.1.0
info:
  title: puzzled
  version: 0.1.0
  summary: Exact answers to the pirate game, Penney's game and the pricing of game resources.
  description: |
    The service stores nothing, and within one version the same question always gets the same
    answer, so any request may be retried.

    - A question is the query of a GET, or the body of a POST: JSON, a form, or for `/spice` a card
      file, whatever its Content-Type says. A query may go with a body, but no field may be in both.
    - In a query or a form, a dot or a bracket nests, a list has commas or a repeated key, and any
      value may be JSON text. An integer may be a string of digits, and a path may end in a
      slash.
    - An unknown or repeated field is an error. `null` is the same as leaving a field out.
    - `format`, or `Accept`, gets an answer as `text/plain`, `text/markdown` or `text/csv`, and an
      error as either of the first two. Only JSON is typed here, so that generated clients need no
      casts.
    - HEAD works wherever GET does, and every reply carries `X-Request-Id`.
    - Later versions may add fields to answers, so a client should ignore those it does not know.
  license:
    name: GNU General Public License v3.0 or later
    identifier: GPL-3.0-or-later
servers:
  - url: "{base}"
    variables:
      base:
        default: http://localhost:8080
        description: Where the service runs, with any prefix that a proxy adds.
# Authentication, where it is wanted, is the reverse proxy's job.
security: []
tags:
  - name: pirates
    description: How rational pirates split their gold.
  - name: penney
    description: Races between patterns of coin tosses, dice, cards or roulette spins.
  - name: spice
    description: What a game's resources are worth, inferred from its cards.
  - name: service
    description: The web page, limits, health and metrics.
paths:
  /pirates:
    parameters:
      - name: pirates
        in: query
        schema: {$ref: "#/components/schemas/PiratesRequest/properties/pirates"}
      - name: coins
        in: query
        schema: {$ref: "#/components/schemas/PiratesRequest/properties/coins"}
      - name: rules.quorum
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/quorum"}
      - name: rules.strict
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/strict"}
      - name: rules.votes
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/votes"}
      - name: rules.proposer_votes
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/proposer_votes"}
      - name: rules.greed
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/greed"}
      - name: rules.minimum
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/minimum"}
      - name: rules.bloodlust
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/bloodlust"}
      - name: rules.favour
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/favour"}
      - name: rules.risk
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/risk"}
      - name: rules.rejected
        in: query
        schema: {$ref: "#/components/schemas/PiratesRules/properties/rejected"}
      - name: ranks.from
        in: query
        schema: {$ref: "#/components/schemas/PiratesRanks/properties/from"}
      - name: ranks.to
        in: query
        schema: {$ref: "#/components/schemas/PiratesRanks/properties/to"}
      - name: include
        in: query
        schema: {$ref: "#/components/schemas/PiratesRequest/properties/include"}
      - name: proposal
        in: query
        schema: {$ref: "#/components/schemas/PiratesRequest/properties/proposal"}
      - $ref: "#/components/parameters/Format"
      - name: part
        in: query
        description: The table that CSV holds; by default the first that the answer has.
        schema: {type: string, enum: [split, votes, rounds, crews, ballot]}
    get:
      operationId: getPirates
      tags: [pirates]
      summary: The pirate game, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PiratesAnswer"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: solvePirates
      tags: [pirates]
      summary: Who dies and who gets what in the pirate game
      description: >-
        The most senior living pirate proposes how to share the coins, and is thrown overboard if
        the vote goes against him. Pirates value their lives above coins, and coins above the
        deaths of their seniors. The answer is the split that perfect play ends in.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PiratesRequest"
            examples:
              classic:
                summary: Five pirates and 100 coins
                value: {pirates: 5, coins: 100}
              window:
                summary: Four ranks of a crew in which 44 die
                value: {pirates: 500, coins: 100, ranks: {from: 43, to: 46}}
              explained:
                summary: Other rules, with the votes, the rounds and a plan of one's own
                value:
                  pirates: 3
                  coins: 10
                  rules: {quorum: 2/3, greed: [1, 1, 4]}
                  include: [votes, rounds]
                  proposal: [4, 3, 3]
              variants:
                summary: Votes by crew size, expulsion and ties drawn by lot, with every crew
                value:
                  pirates: 3
                  coins: 10
                  rules: {votes: [1, 2, 2], rejected: expelled, favour: random}
                  include: [crews]
      responses:
        "200":
          description: The outcome of the game.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PiratesAnswer"
              examples:
                classic:
                  value:
                    warnings: []
                    pirates: 5
                    coins: 100
                    rules:
                      quorum: "1/2"
                      strict: false
                      proposer_votes: true
                      greed: 1
                      minimum: 0
                      bloodlust: "0"
                      favour: "junior"
                      rejected: dies
                    deaths: 0
                    proposer: 1
                    proposer_coins: 98
                    votes_needed: 3
                    unique: true
                    first_tie: null
                    paid: {from: 3, to: 5}
                    ranks: {from: 1, to: 5}
                    allocation: [98, 0, 1, 0, 1]
                    payouts:
                      - {coins: 98, pirates: 1}
                      - {coins: 1, pirates: 2}
                      - {coins: 0, pirates: 2}
                window:
                  value:
                    warnings: []
                    pirates: 500
                    coins: 100
                    rules:
                      quorum: "1/2"
                      strict: false
                      proposer_votes: true
                      greed: 1
                      minimum: 0
                      bloodlust: "0"
                      favour: "junior"
                      rejected: dies
                    deaths: 44
                    proposer: 45
                    proposer_coins: 0
                    votes_needed: 228
                    unique: false
                    first_tie: 202
                    paid: {from: 302, to: 500}
                    ranks: {from: 43, to: 46}
                    allocation: [null, null, 0, 0]
                    payouts: [{coins: 1, pirates: 100}, {coins: 0, pirates: 356}]
                explained:
                  value:
                    warnings: []
                    pirates: 3
                    coins: 10
                    rules:
                      quorum: "2/3"
                      strict: false
                      proposer_votes: true
                      greed: [1, 1, 4]
                      minimum: 0
                      bloodlust: "0"
                      favour: "junior"
                      rejected: dies
                    deaths: 0
                    proposer: 1
                    proposer_coins: 10
                    votes_needed: 2
                    unique: true
                    first_tie: null
                    paid: null
                    ranks: {from: 1, to: 3}
                    allocation: [10, 0, 0]
                    payouts: [{coins: 10, pirates: 1}, {coins: 0, pirates: 2}]
                    votes:
                      - {rank: 2, offer: 0, fallback: null, price: 0, vote: true}
                      - {rank: 3, offer: 0, fallback: 10, price: 14, vote: false}
                    ballot:
                      passes: true
                      "yes": 2
                      votes_needed: 2
                      votes:
                        - {rank: 2, offer: 3, fallback: null, price: 0, vote: true}
                        - {rank: 3, offer: 3, fallback: 10, price: 14, vote: false}
                    rounds:
                      - {crew: 1, allocation: [10]}
                      - {crew: 2, allocation: [null, 10]}
                      - {crew: 3, allocation: [10, 0, 0]}
                variants:
                  value:
                    warnings: []
                    pirates: 3
                    coins: 10
                    rules:
                      votes: [1, 2, 2]
                      proposer_votes: true
                      greed: 1
                      minimum: 0
                      bloodlust: "0"
                      favour: random
                      risk: neutral
                      rejected: expelled
                    deaths: 0
                    proposer: 1
                    proposer_coins: 9
                    votes_needed: 2
                    unique: true
                    first_tie: null
                    paid: {from: 2, to: 2}
                    ranks: {from: 1, to: 3}
                    allocation: [9, 1, 0]
                    expected:
                      - {exact: "9", value: 9}
                      - {exact: "1", value: 1}
                      - {exact: "0", value: 0}
                    payouts:
                      - {coins: 9, pirates: 1}
                      - {coins: 1, pirates: 1}
                      - {coins: 0, pirates: 1}
                    crews:
                      - {crew: 1, proposer_coins: 10, shortfall: 0}
                      - {crew: 2, proposer_coins: null, shortfall: 1}
                      - {crew: 3, proposer_coins: 9, shortfall: 0}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /penney:
    parameters:
      - name: patterns
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/patterns"}
      - $ref: "#/components/parameters/PenneyGame"
      - $ref: "#/components/parameters/PenneyHeads"
      - $ref: "#/components/parameters/PenneyFaces"
      - $ref: "#/components/parameters/PenneyWeights"
      - $ref: "#/components/parameters/PenneyRed"
      - $ref: "#/components/parameters/PenneyBlack"
      - $ref: "#/components/parameters/PenneyGreens"
      - $ref: "#/components/parameters/PenneyGreen"
      - $ref: "#/components/parameters/PenneyScore"
      - $ref: "#/components/parameters/PenneyTosses"
      - name: reply
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/reply"}
      - name: streams
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/streams"}
      - name: ties
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/ties"}
      - name: start
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/start"}
      - name: timeline
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/timeline"}
      - name: include
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/include"}
      - name: quantiles
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/quantiles"}
      - name: turns
        in: query
        schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/turns"}
      - name: simulate.games
        in: query
        schema: {$ref: "#/components/schemas/PenneySimulationRequest/properties/games"}
      - name: simulate.seed
        in: query
        schema: {$ref: "#/components/schemas/PenneySimulationRequest/properties/seed"}
      - $ref: "#/components/parameters/Format"
      - name: part
        in: query
        description: The table that CSV holds; by default the first that the answer has.
        schema: {type: string, enum: [players, timeline, states, curve]}
    get:
      operationId: getPenneyRace
      tags: [penney]
      summary: A race, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PenneyRaceAnswer"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: solvePenneyRace
      tags: [penney]
      summary: Each pattern's chance in a race, and the best reply
      description: >-
        Every player has a pattern, and symbols come one at a time from a coin, die, deck or wheel.
        All chances are exact. The work is estimated first, and a request that would take too long
        is refused with `over_limit`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PenneyRaceRequest"
            examples:
              reply:
                summary: The best reply to HHT on a fair coin
                value: {patterns: ["HHT"]}
              cards:
                summary: The card game for tricks, with a short deck
                value:
                  patterns: ["BBB", "RBB"]
                  game: {kind: "deck", red: 8, black: 8}
                  simulate: {games: 1000, seed: 1}
              die:
                summary: Three players on a loaded die, with a timeline
                value:
                  patterns: ["ab", "bb", "c"]
                  game: {kind: "die", faces: "abc", weights: [2, 1, 1]}
                  timeline: 3
      responses:
        "200":
          description: The chances, and whatever else was asked for.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PenneyRaceAnswer"
              examples:
                reply:
                  value:
                    warnings: []
                    game: {kind: "coin", heads: "1/2"}
                    score: "first"
                    players:
                      - pattern: "HHT"
                        wins: {exact: "1/4", value: 0.25}
                        waiting_time: {exact: "8", value: 8.0}
                      - pattern: "THH"
                        wins: {exact: "3/4", value: 0.75}
                        waiting_time: {exact: "8", value: 8.0}
                    best_reply: {pattern: "THH", equally_good: []}
                    draw: {exact: "0", value: 0.0}
                    odds: "1:3"
                    duration:
                      mean: {exact: "13/2", value: 6.5}
                      variance: {exact: "77/4", value: 19.25}
                cards:
                  value:
                    warnings: []
                    game: {kind: "deck", red: 8, black: 8}
                    score: "tricks"
                    tosses: 16
                    players:
                      - pattern: "BBB"
                        wins: {exact: "27/1430", value: 0.0188811188811189}
                        mean_score: {exact: "266/1287", value: 0.206682206682207}
                      - pattern: "RBB"
                        wins: {exact: "1099/1287", value: 0.853923853923854}
                        mean_score: {exact: "28/15", value: 1.86666666666667}
                    draw: {exact: "1637/12870", value: 0.127195027195027}
                    odds: "243:10990"
                    simulation:
                      games: 1000
                      seed: 1
                      games_won: [20, 860]
                      games_drawn: 120
                      sample:
                        symbols: "BBBRRBBRRBRBRRRB"
                        length: 16
                        winner: null
                        winner_index: null
                        scores: [1, 1]
                        hits: [{toss: 3, player: 0, points: 1}, {toss: 7, player: 1, points: 1}]
                die:
                  value:
                    warnings: []
                    game: {kind: "die", faces: "abc", weights: ["2", "1", "1"]}
                    score: "first"
                    players:
                      - pattern: "ab"
                        wins: {exact: "5/16", value: 0.3125}
                        waiting_time: {exact: "8", value: 8.0}
                        timeline: [0.0, 0.125, 0.09375]
                      - pattern: "bb"
                        wins: {exact: "1/16", value: 0.0625}
                        waiting_time: {exact: "20", value: 20.0}
                        timeline: [0.0, 0.0625, 0.0]
                      - pattern: "c"
                        wins: {exact: "5/8", value: 0.625}
                        waiting_time: {exact: "4", value: 4.0}
                        timeline: [0.25, 0.1875, 0.09375]
                    draw: {exact: "0", value: 0.0}
                    duration:
                      mean: {exact: "5/2", value: 2.5}
                      variance: {exact: "9/4", value: 2.25}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /penney/table:
    parameters:
      - name: length
        in: query
        schema: {$ref: "#/components/schemas/PenneyTableRequest/properties/length"}
      - $ref: "#/components/parameters/PenneyGame"
      - $ref: "#/components/parameters/PenneyHeads"
      - $ref: "#/components/parameters/PenneyFaces"
      - $ref: "#/components/parameters/PenneyWeights"
      - $ref: "#/components/parameters/PenneyRed"
      - $ref: "#/components/parameters/PenneyBlack"
      - $ref: "#/components/parameters/PenneyGreens"
      - $ref: "#/components/parameters/PenneyGreen"
      - $ref: "#/components/parameters/PenneyScore"
      - $ref: "#/components/parameters/PenneyTosses"
      - name: equilibrium
        in: query
        schema: {$ref: "#/components/schemas/PenneyTableRequest/properties/equilibrium"}
      - $ref: "#/components/parameters/Format"
      - name: part
        in: query
        description: The table that CSV holds; by default the first that the answer has.
        schema: {type: string, enum: [matrix, replies]}
    get:
      operationId: getPenneyTable
      tags: [penney]
      summary: The table, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PenneyTableAnswer"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: solvePenneyTable
      tags: [penney]
      summary: Every pattern of one length against every other
      description: >-
        The chances of every pair, the best reply to each pattern, the loop that best replies form,
        and a mix that cannot be beaten when both players choose unseen.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PenneyTableRequest"
            examples:
              pairs:
                summary: Length 2 on a fair coin
                value: {length: 2}
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PenneyTableAnswer"
              examples:
                pairs:
                  value:
                    warnings: []
                    game: {kind: "coin", heads: "1/2"}
                    score: "first"
                    length: 2
                    patterns: ["HH", "HT", "TH", "TT"]
                    matrix:
                      - - null
                        - {exact: "1/2", value: 0.5}
                        - {exact: "1/4", value: 0.25}
                        - {exact: "1/2", value: 0.5}
                      - - {exact: "1/2", value: 0.5}
                        - null
                        - {exact: "1/2", value: 0.5}
                        - {exact: "3/4", value: 0.75}
                      - - {exact: "3/4", value: 0.75}
                        - {exact: "1/2", value: 0.5}
                        - null
                        - {exact: "1/2", value: 0.5}
                      - - {exact: "1/2", value: 0.5}
                        - {exact: "1/4", value: 0.25}
                        - {exact: "1/2", value: 0.5}
                        - null
                    replies:
                      - pattern: "HH"
                        reply: "TH"
                        reply_wins: {exact: "3/4", value: 0.75}
                        draw: {exact: "0", value: 0.0}
                        reply_odds: "3:1"
                        waiting_time: {exact: "6", value: 6.0}
                      - pattern: "HT"
                        reply: "HH"
                        reply_wins: {exact: "1/2", value: 0.5}
                        draw: {exact: "0", value: 0.0}
                        reply_odds: "1:1"
                        waiting_time: {exact: "4", value: 4.0}
                      - pattern: "TH"
                        reply: "HT"
                        reply_wins: {exact: "1/2", value: 0.5}
                        draw: {exact: "0", value: 0.0}
                        reply_odds: "1:1"
                        waiting_time: {exact: "4", value: 4.0}
                      - pattern: "TT"
                        reply: "HT"
                        reply_wins: {exact: "3/4", value: 0.75}
                        draw: {exact: "0", value: 0.0}
                        reply_odds: "3:1"
                        waiting_time: {exact: "6", value: 6.0}
                    cycle: ["HH", "TH", "HT"]
                    equilibrium: [{pattern: "HT", share: 0.5}, {pattern: "TH", share: 0.5}]
                    equilibrium_rounded: false
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /penney/opening:
    parameters:
      - name: length
        in: query
        schema: {$ref: "#/components/schemas/PenneyOpeningRequest/properties/length"}
      - $ref: "#/components/parameters/PenneyGame"
      - $ref: "#/components/parameters/PenneyHeads"
      - $ref: "#/components/parameters/PenneyFaces"
      - $ref: "#/components/parameters/PenneyWeights"
      - $ref: "#/components/parameters/PenneyRed"
      - $ref: "#/components/parameters/PenneyBlack"
      - $ref: "#/components/parameters/PenneyGreens"
      - $ref: "#/components/parameters/PenneyGreen"
      - $ref: "#/components/parameters/PenneyScore"
      - $ref: "#/components/parameters/PenneyTosses"
      - $ref: "#/components/parameters/Format"
      - name: part
        in: query
        description: The table that CSV holds; by default the first that the answer has.
        schema: {type: string, enum: [openings]}
    get:
      operationId: getPenneyOpening
      tags: [penney]
      summary: The best opening, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PenneyOpeningAnswer"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: solvePenneyOpening
      tags: [penney]
      summary: The first player's best pattern
      description: >-
        The pattern whose best reply has the least chance to win.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PenneyOpeningRequest"
            examples:
              fair:
                summary: Length 5 on a fair coin
                value: {length: 5}
              wheel:
                summary: Length 3 at roulette, with green wild
                value: {length: 3, game: {kind: "roulette", green: "wild"}}
      responses:
        "200":
          description: The opening and its reply.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PenneyOpeningAnswer"
              examples:
                fair:
                  value:
                    warnings: []
                    game: {kind: "coin", heads: "1/2"}
                    score: "first"
                    length: 5
                    opening: "HTTHH"
                    reply: "THTTH"
                    reply_wins: {exact: "17/26", value: 0.653846153846154}
                    draw: {exact: "0", value: 0.0}
                    reply_odds: "17:9"
                    all_openings: ["HTTHH", "THHTT"]
                wheel:
                  value:
                    warnings: []
                    game: {kind: "roulette", greens: 2, green: "wild"}
                    score: "first"
                    length: 3
                    opening: "RBR"
                    reply: "RRB"
                    reply_wins: {exact: "9/14", value: 0.642857142857143}
                    draw: {exact: "1/280", value: 0.00357142857142857}
                    reply_odds: "20:11"
                    all_openings: ["RBR", "RBB", "BRR", "BRB"]
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /spice:
    parameters: &spiceParameters
      - name: deck
        in: query
        schema: {$ref: "#/components/schemas/SpiceRequest/properties/deck"}
      - name: table
        in: query
        description: A small table, as CSV or TSV text.
        schema: {type: string}
      - name: objective
        in: query
        description: The least total error (`sum`), or the least worst error (`max`).
        schema: {type: string, enum: [sum, max], default: sum}
      - name: negative
        in: query
        description: Lets values fall below 0.
        schema: {type: boolean, default: false}
      - name: bounds
        in: query
        description: >-
          `name:min:max` for each bounded value, with commas between; either end may be empty.
        schema: {type: string, examples: ["Y:1:3,R::5"]}
      - name: order
        in: query
        description: Resources whose values may not fall along the list.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: bonuses
        in: query
        description: Extra terms of either sign.
        explode: false
        schema: {type: array, items: {type: string, examples: [variety, "bulk:6", "pair:Y+R"]}}
      - name: guess
        in: query
        description: >-
          `name:value` for every term, with commas between.
        schema: {type: string, examples: ["Y:1,R:2"]}
      - name: quotes
        in: query
        description: Costs to price, with any tags. A comma parts them, unless a space follows it.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: trades
        in: query
        description: >-
          `give:get` for each trade, with commas between, or `century`.
        schema: {type: string, examples: ["YY:G,R:YYY"]}
      - name: discover
        in: query
        description: Looks for the rules that the cards support, and fits with them.
        schema: {type: boolean, default: false}
      - name: step
        in: query
        description: Makes every value and bonus a multiple of this.
        schema: {type: string, examples: ["1/2"]}
      - name: tolerance
        in: query
        description: The share by which a fit may be worse and still count in a range, or `auto`.
        schema: {type: string, examples: [auto, "2%"]}
      - name: repairs
        in: query
        description: Gives each listed card that has a surplus the nearby cost that is fairest.
        schema: {type: boolean, default: false}
      - name: design.points
        in: query
        description: Asks for costs for a new card of these points.
        schema: {type: string, examples: ["12"]}
      - name: design.max_units
        in: query
        description: The most units in such a cost; by default the most on any card.
        schema: {type: integer, minimum: 1}
      - name: design.count
        in: query
        description: How many costs to give.
        schema: {type: integer, minimum: 1, maximum: 1000, default: 10}
      - name: design.tags
        in: query
        description: The tags of the new card.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: sort
        in: query
        description: With `surplus`, the least fair cards and the best trades come first.
        schema: {type: string, enum: [none, surplus], default: none}
      - name: top
        in: query
        description: How many cards to list.
        schema: {type: integer, minimum: 1}
      - name: per_card
        in: query
        description: False leaves the list of cards out of the answer.
        schema: {type: boolean, default: true}
      - name: points
        in: query
        description: The column of points, by name or as `#3`.
        schema: {type: string}
      - name: cost
        in: query
        description: The column of costs, by name or as `#3`, or a group of nested fields.
        schema: {type: string}
      - name: name
        in: query
        description: The column of card names, by name or as `#3`.
        schema: {type: string}
      - name: weight
        in: query
        description: The column that says how many times each card counts, by name or as `#3`.
        schema: {type: string}
      - name: resources
        in: query
        description: The columns that each count one resource.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: ignore
        in: query
        description: Columns to leave out.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: parts
        in: query
        description: Columns that name a cost's resources, and those that hold their amounts.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: rewards
        in: query
        description: >-
          `column:resource` for each column that is taken off a resource, with commas between.
        schema: {type: string, examples: ["Gold gained:Gold"]}
      - name: tags
        in: query
        description: Columns whose words each become a bonus.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: columns
        in: query
        description: >-
          The `columns` object as JSON, for names that hold commas or colons. Its members may also
          be given by their names alone, as above.
        schema: {type: string}
      - name: where
        in: query
        description: >-
          `column:value`, to keep only matching rows. Repeat it for more conditions; values for
          one column are alternatives.
        schema: {type: array, items: {type: string}}
      - name: skip_bad_rows
        in: query
        description: Leaves out rows with a bad cell, rather than refuse the table.
        schema: {type: boolean, default: false}
      - name: blank_points
        in: query
        description: Whether a card with no points has 0 of them, or is left out.
        schema: {type: string, enum: [zero, skip]}
      - name: sheet
        in: query
        description: >-
          The sheets to read as one list: by name, as `#2`, or by a dotted path in a JSON file.
          With it, a body that starts with `{` is a file and not a request.
        explode: false
        schema: {type: array, items: {type: string}}
      - name: notation
        in: query
        description: How costs are written, if that is not to be worked out.
        schema: {type: string, enum: [characters, words, mana]}
      - name: preview
        in: query
        description: Answers as `/spice/preview` does.
        schema: {type: boolean, default: false}
      - name: decimal
        in: query
        description: The decimal mark, which settles a cell such as `1,000`.
        schema: {type: string, enum: [point, comma]}
      - name: separator
        in: query
        description: What parts the cells, if it is not to be worked out.
        schema: {type: string, enum: [comma, semicolon, tab, pipe, spaces]}
      - name: header_line
        in: query
        description: The line of the header, or 0 for none, if it is not to be worked out.
        schema: {type: integer, minimum: 0}
      - $ref: "#/components/parameters/Format"
      - name: part
        in: query
        description: The table that CSV holds; by default the first that the answer has.
        schema: {type: string, enum: [cards, values, quotes, trades, designs]}
    get:
      operationId: getSpice
      tags: [spice]
      summary: The values, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpiceAnswer"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: solveSpice
      tags: ["spice"]
      summary: What each resource of a card game is worth
      description: >-
        Finds the values of the resources that bring each card's worth closest to its points, and
        how far each value could move without making the fit worse. The body is a JSON request, or
        a card file with options in the query. JSON is such a file if it is a list, if the query
        has `sheet`, or if none of its keys is a field of the request.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SpiceRequest"}
            examples:
              century:
                summary: "Century: Spice Road, without the list of cards"
                value: {deck: "century", per_card: false}
              priced:
                summary: A small deck, with a guess, a new card and a trade
                value:
                  cards:
                    - {name: "Hut", cost: "2 wood", points: 2}
                    - {name: "Kiln", cost: "2 clay", points: 5}
                    - {name: "Mill", cost: {wood: 1, clay: 1}, points: 4}
                  guess: {wood: 1, clay: 2}
                  quotes: ["3 wood, 1 clay"]
                  trades: [{give: "2 wood", get: "1 clay"}]
              open:
                summary: Two resources that always come together
                value:
                  cards: [{cost: "WC", points: 6}, {cost: "WWCC", points: 12}]
                  per_card: false
          text/csv: &spiceCsv
            schema:
              type: string
              description: >-
                A card list as a spreadsheet saves it, with options in the query. Its separator,
                encoding and header are worked out; a `charset` in Content-Type names the encoding.
          text/tab-separated-values: &spiceTsv
            schema:
              type: string
              description: The same with tabs, as cells are when copied from a spreadsheet.
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: &spiceWorkbook
            schema:
              type: string
              format: binary
              description: A workbook (`.xlsx` or `.ods`), read as its cells' stored values.
          application/vnd.oasis.opendocument.spreadsheet: *spiceWorkbook
          application/octet-stream: &spiceFile
            schema:
              type: string
              format: binary
              description: Any card file, JSON included. Its bytes tell its format.
      responses:
        "200":
          description: The fit.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpiceAnswer"}
              examples:
                century:
                  value:
                    objective: "sum"
                    negative: false
                    bounds: {}
                    order: []
                    unique: true
                    resources: ["Y", "R", "G", "B"]
                    warnings: []
                    values:
                      "Y":
                        exact: "1"
                        value: 1.0
                        min: {exact: "1", value: 1.0}
                        max: {exact: "1", value: 1.0}
                        at_bound: false
                      R:
                        exact: "2"
                        value: 2.0
                        min: {exact: "2", value: 2.0}
                        max: {exact: "2", value: 2.0}
                        at_bound: false
                      G:
                        exact: "3"
                        value: 3.0
                        min: {exact: "3", value: 3.0}
                        max: {exact: "3", value: 3.0}
                        at_bound: false
                      B:
                        exact: "4"
                        value: 4.0
                        min: {exact: "4", value: 4.0}
                        max: {exact: "4", value: 4.0}
                        at_bound: false
                    total_error: {exact: "17", value: 17.0}
                    max_error: {exact: "2", value: 2.0}
                    card_count: 36
                    exact_cards: 24
                priced:
                  value:
                    objective: "sum"
                    negative: false
                    bounds: {}
                    order: []
                    unique: true
                    resources: ["wood", "clay"]
                    warnings: []
                    values:
                      wood:
                        exact: "1"
                        value: 1.0
                        min: {exact: "1", value: 1.0}
                        max: {exact: "1", value: 1.0}
                        at_bound: false
                      clay:
                        exact: "5/2"
                        value: 2.5
                        min: {exact: "5/2", value: 2.5}
                        max: {exact: "5/2", value: 2.5}
                        at_bound: false
                    total_error: {exact: "1/2", value: 0.5}
                    max_error: {exact: "1/2", value: 0.5}
                    card_count: 3
                    exact_cards: 2
                    guess:
                      total_error: {exact: "2", value: 2.0}
                      max_error: {exact: "1", value: 1.0}
                      exact_cards: 1
                      optimal: false
                    quotes:
                      - cost: {wood: 3, clay: 1}
                        fair_points:
                          exact: "11/2"
                          value: 5.5
                          min: {exact: "11/2", value: 5.5}
                          max: {exact: "11/2", value: 5.5}
                    trades:
                      - give: {wood: 2}
                        get: {clay: 1}
                        gain:
                          exact: "1/2"
                          value: 0.5
                          min: {exact: "1/2", value: 0.5}
                          max: {exact: "1/2", value: 0.5}
                    cards:
                      - name: "Hut"
                        cost: {wood: 2}
                        points: 2
                        worth: 2.0
                        surplus: 0.0
                        guess_surplus: 0.0
                      - name: "Kiln"
                        cost: {clay: 2}
                        points: 5
                        worth: 5.0
                        surplus: 0.0
                        guess_surplus: 1.0
                      - name: "Mill"
                        cost: {wood: 1, clay: 1}
                        points: 4
                        worth: 3.5
                        surplus: 0.5
                        guess_surplus: 1.0
                open:
                  value:
                    objective: "sum"
                    negative: false
                    bounds: {}
                    order: []
                    unique: false
                    resources: ["W", "C"]
                    warnings:
                      - code: "not_unique"
                        detail: >-
                          Other fits are just as good: "W" and "C" are open. Each may lie anywhere
                          in its span, though not in every combination.
                        reason: >-
                          Other fits are just as good: "W" and "C" are open. Each may lie anywhere
                          in its span, though not in every combination.
                      - code: "cannot_tell_apart"
                        detail: >-
                          The cards cannot tell "W" and "C" apart: a change in one can be made up by
                          the rest on every card. Add cards that mix them differently, or fix
                          one of the values.
                        reason: >-
                          The cards cannot tell "W" and "C" apart: a change in one can be made up by
                          the rest on every card. Add cards that mix them differently, or fix
                          one of the values.
                    values:
                      W:
                        exact: "3"
                        value: 3.0
                        min: {exact: "0", value: 0.0}
                        max: {exact: "6", value: 6.0}
                        at_bound: false
                      C:
                        exact: "3"
                        value: 3.0
                        min: {exact: "0", value: 0.0}
                        max: {exact: "6", value: 6.0}
                        at_bound: false
                    total_error: {exact: "0", value: 0.0}
                    max_error: {exact: "0", value: 0.0}
                    card_count: 2
                    exact_cards: 2
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /spice/preview:
    parameters: *spiceParameters
    get:
      operationId: getSpicePreview
      tags: [spice]
      summary: How a table is read, asked in the query
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The same answer as to a POST.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpicePreview"}
        "304": {$ref: "#/components/responses/NotModified"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: previewSpice
      tags: [spice]
      summary: How a table is read
      description: >-
        Takes what `/spice` takes, and shows the columns' roles and the first rows, without a fit.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SpiceRequest"}
            examples:
              small:
                summary: One card
                value: {table: "wood,VP\n1,2\n"}
          text/csv: *spiceCsv
          text/tab-separated-values: *spiceTsv
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: *spiceWorkbook
          application/vnd.oasis.opendocument.spreadsheet: *spiceWorkbook
          application/octet-stream: *spiceFile
      responses:
        "200":
          description: How the table was read.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpicePreview"}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /:
    get:
      operationId: getPage
      tags: [service]
      summary: The web page
      description: It shows the three puzzles, and loads its own files from `web/`.
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: {type: string}
        "4XX": {$ref: "#/components/responses/Refused"}
  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [service]
      summary: This specification
      description: The copy that was built into the running version.
      responses:
        "200":
          description: The specification.
          content:
            application/yaml:
              schema: {type: string}
        "4XX": {$ref: "#/components/responses/Refused"}
  /limits:
    get:
      operationId: getLimits
      tags: [service]
      summary: The version, and every limit in force
      description: Both the operator's settings and the limits that are fixed in this version.
      responses:
        "200":
          description: The limits.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Limits"}
        "4XX": {$ref: "#/components/responses/Refused"}
  /problems/{code}:
    get:
      operationId: getProblemType
      tags: [service]
      summary: What a problem's `type` means
      parameters:
        - name: code
          in: path
          required: true
          schema: {$ref: "#/components/schemas/ProblemCode"}
      responses:
        "200":
          description: The kind of problem.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProblemType"}
        "4XX": {$ref: "#/components/responses/Refused"}
  /healthz:
    get:
      operationId: getHealth
      tags: [service]
      summary: Whether the service is alive
      description: It is answered without a worker, under any load and during a drain.
      responses:
        "200":
          description: It is alive.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              examples:
                alive:
                  value: {status: alive}
        "4XX": {$ref: "#/components/responses/Refused"}
  /readyz:
    get:
      operationId: getReadiness
      tags: [service]
      summary: Whether the service takes work
      description: It fails during a drain, and while no worker can be started.
      responses:
        "200":
          description: It takes work.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              examples:
                ready:
                  value: {status: ready}
        "4XX": {$ref: "#/components/responses/Refused"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Metrics for Prometheus
      description: Requests, latency, queues and workers. A proxy should keep this route private.
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        "4XX": {$ref: "#/components/responses/Refused"}
components:
  headers:
    ETag:
      description: >-
        Made from the build, the question, the format, and the settings that bound an answer. So it
        is the same on every replica of one build that has the same settings.
      schema: {type: string}
    CacheControl:
      description: "`max-age=600` on an answer to GET. Problems, and answers to POST, are `no-store`."
      schema: {type: string}
  parameters:
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: Tags, weak or strong, of answers that the client has; or `*` for any answer.
      schema: {type: string}
    Format:
      name: format
      in: query
      description: The view, in place of `Accept`. An error to a request for CSV is JSON.
      schema: {type: string, enum: [json, text, csv, markdown]}
    PenneyGame:
      name: game
      in: query
      description: The kind of game, which `game.kind` also gives.
      schema: {type: string, enum: [coin, die, deck, roulette]}
    PenneyHeads:
      name: game.heads
      in: query
      schema: {$ref: "#/components/schemas/PenneyCoin/properties/heads"}
    PenneyFaces:
      name: game.faces
      in: query
      schema: {$ref: "#/components/schemas/PenneyDie/properties/faces"}
    PenneyWeights:
      name: game.weights
      in: query
      schema: {$ref: "#/components/schemas/PenneyDie/properties/weights"}
    PenneyRed:
      name: game.red
      in: query
      schema: {$ref: "#/components/schemas/PenneyDeck/properties/red"}
    PenneyBlack:
      name: game.black
      in: query
      schema: {$ref: "#/components/schemas/PenneyDeck/properties/black"}
    PenneyGreens:
      name: game.greens
      in: query
      schema: {$ref: "#/components/schemas/PenneyRoulette/properties/greens"}
    PenneyGreen:
      name: game.green
      in: query
      schema: {$ref: "#/components/schemas/PenneyRoulette/properties/green"}
    PenneyScore:
      name: score
      in: query
      schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/score"}
    PenneyTosses:
      name: tosses
      in: query
      schema: {$ref: "#/components/schemas/PenneyRaceRequest/properties/tosses"}
  responses:
    NotModified:
      description: The answer is the one that `If-None-Match` names.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
        Cache-Control: {$ref: "#/components/headers/CacheControl"}
    Refused:
      description: The request was refused, and `code` says why.
      headers:
        Allow:
          description: With 405, the methods that the route takes.
          schema: {type: string}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            misspelt:
              summary: A misspelt field
              value:
                type: /problems/invalid
                title: Invalid request
                status: 422
                code: invalid
                detail: >-
                  ranks.form: The question has a setting that is not known. Did you mean "from"?
                  Accepted here: "from" and "to". To mend the spelling, leave out ranks.form and set
                  ranks.from to 1.
                reason: The question has a setting that is not known.
                fixes: [{title: Mend the spelling, set: {ranks: {form: null, from: 1}}}]
                pointer: /ranks/form
                accepted: [from, to]
    Unavailable:
      description: The service is busy (503), or has met a bug (500).
      headers:
        Retry-After:
          description: With 503, the seconds to wait before trying again.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            draining:
              summary: During a shutdown
              value:
                type: /problems/busy
                title: Busy
                status: 503
                code: busy
                detail: The service is shutting down.
                reason: The service is shutting down.
  schemas:
    Rational:
      description: >-
        A number, which is read as the shortest decimal that gives the same double, so that 0.6 is
        3/5; or a string that holds a fraction, a decimal or a percentage. In lowest terms, its
        numerator and denominator have at most 20 digits.
      type: [number, string]
      examples: [0.6, "9/19", "0.25", "60%", 2]
    Exact:
      description: A rational number, both exactly and rounded.
      type: object
      required: [exact, value]
      additionalProperties: false
      properties:
        exact:
          description: An integer, or a fraction in lowest terms.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        value:
          description: The same to 15 significant digits, or null if that overflows a double.
          type: [number, "null"]
      examples:
        - {exact: "7/8", value: 0.875}
    Problem:
      description: An error, in the form of RFC 9457.
      type: object
      required: [type, title, status, code, detail, reason]
      additionalProperties: false
      properties:
        type:
          description: A relative link to a description of this kind of error.
          type: string
        title:
          description: A short name for this kind of error.
          type: string
        status:
          description: The HTTP status.
          type: integer
        code: {$ref: "#/components/schemas/ProblemCode"}
        detail:
          description: The field at fault, the reason, and what to send instead.
          type: string
        reason: {$ref: "#/components/schemas/Reason"}
        fixes: {$ref: "#/components/schemas/Fixes"}
        accepted:
          description: The names that would do in place of an unknown field, choice, column or path.
          type: array
          items: {type: string}
        pointer:
          description: A JSON Pointer to the field at fault.
          type: string
        line:
          description: The line in the JSON text or in the table's file, from 1.
          type: integer
          minimum: 1
        column:
          description: In JSON text, the column from 1. In a table, the column's name.
          type: [integer, string]
        limit:
          description: The limit that was passed, in the unit that `/limits` gives it.
          type: integer
    ProblemType:
      description: What every problem of one code has in common.
      type: object
      required: [type, title, status, code, description, warnings]
      additionalProperties: false
      properties:
        type: {$ref: "#/components/schemas/Problem/properties/type"}
        title: {$ref: "#/components/schemas/Problem/properties/title"}
        status: {$ref: "#/components/schemas/Problem/properties/status"}
        code: {$ref: "#/components/schemas/ProblemCode"}
        description:
          description: The cause, and whether asking again can help.
          type: string
        warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
    ProblemCode:
      description: |
        A stable name for the cause.

        - `malformed` (400): not JSON, empty, nested too deep, or framed ambiguously.
        - `not_found` (404), `method_not_allowed` (405).
        - `too_slow` (408): the request did not arrive in time.
        - `too_large` (413), `query_too_long` (414), `unsupported_media_type` (415).
        - `invalid` (422): a field or a cell is missing, unknown, repeated or wrong.
        - `over_limit` (422): the question is too large, as judged before solving.
        - `infeasible` (422): the constraints contradict each other.
        - `deadline`, `out_of_memory` (422): the solve outgrew its allowance. Do not retry it, unless
          `reason` says that other solves shared the machine.
        - `rate_limited` (429): sent by the proxy in `deploy/`, not by the service.
        - `internal` (500): a bug. Other requests are not affected.
        - `busy` (503): try again after `Retry-After`.
      type: string
      enum:
        - malformed
        - not_found
        - method_not_allowed
        - too_slow
        - too_large
        - query_too_long
        - unsupported_media_type
        - invalid
        - over_limit
        - infeasible
        - deadline
        - out_of_memory
        - rate_limited
        - internal
        - busy
    Reason:
      description: >-
        The cause, in words that can stand beside a form's control. It names no field, and counts
        from 1.
      type: string
    Fixes:
      description: Changes that would settle the matter, the likeliest first. Left out if none would.
      type: array
      minItems: 1
      items: {$ref: "#/components/schemas/Fix"}
    Fix:
      description: A change to the question. It never leads back to the same refusal or warning.
      type: object
      required: [title, set]
      additionalProperties: false
      properties:
        title:
          description: What it does, as the label of a button.
          type: string
        set:
          description: >-
            A JSON merge patch (RFC 7396) on the request's fields. In a query, take out the pairs
            that it names, and add each member that is not null as JSON text.
          type: object
          additionalProperties: true
    Warning:
      description: A guess made in reading the question, or a doubt about the answer.
      type: object
      required: [code, detail, reason]
      additionalProperties: false
      properties:
        code: {$ref: "#/components/schemas/WarningCode"}
        detail:
          description: The reason, and what to send instead.
          type: string
        reason: {$ref: "#/components/schemas/Reason"}
        fixes: {$ref: "#/components/schemas/Fixes"}
    WarningCode:
      description: Its kind. An answer has at most one of each. Later versions may add kinds.
      type: string
      enum:
        # About a race
        - joined_pattern
        # About a fit
        - not_unique
        - cannot_tell_apart
        - unused_resource
        - held_by_floor
        - untagged_quote
        - untagged_design
        - upgrades_left_out
        - discovery_cut_short
        # About reading cards
        - sheet
        - encoding
        - quote
        - header
        - title
        - comment
        - note
        - totals_row
        - short_rows
        - skipped_rows
        - points_column
        - cost_column
        - resource_column
        - ignored_column
        - derived_column
        - merged_columns
        - blank_weight
        - decimal
        - dash
        - null_counts
        - notation
        - rare_resource
        - unsettled
    Health:
      description: The answer to a health check.
      type: object
      required: [status]
      additionalProperties: false
      properties:
        status:
          description: What was found.
          type: string
          enum: [alive, ready]
    Limits:
      description: The version and the limits, in groups.
      type: object
      required: [version, service, request, pirates, penney, spice, warnings]
      additionalProperties: false
      properties:
        warnings:
          description: What to know about how the question was read, or about the answer.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        version:
          description: The service's version.
          type: string
        service:
          description: On workers, time, memory and connections.
          $ref: "#/components/schemas/LimitGroup"
        request:
          description: On any JSON body.
          $ref: "#/components/schemas/LimitGroup"
        pirates:
          description: On `/pirates`.
          $ref: "#/components/schemas/LimitGroup"
        penney:
          description: On the routes under `/penney`.
          $ref: "#/components/schemas/LimitGroup"
        spice:
          description: On `/spice`.
          $ref: "#/components/schemas/LimitGroup"
    LimitGroup:
      description: Limits by name. A name ends in its unit, unless it is a count.
      type: object
      additionalProperties: {type: integer}
      examples:
        - {deadline_ms: 10000, body_bytes: 16777216, queue: 128}
    PiratesRequest:
      type: object
      description: A game, and what to show of it.
      required: [pirates, coins]
      additionalProperties: false
      properties:
        pirates:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000000
          description: >-
            The size of the crew. The maximum holds under the default rules. It is 1,000,000 under
            others or with crews included; 500,000 with `rules.votes`; 10,000 with a greed list, a
            minimum, lots, votes included or a proposal; and 1,000 with rounds.
        coins:
          $ref: "#/components/schemas/PiratesAmount"
          description: The coins to share.
        rules:
          description: Departures from the classic game.
          anyOf: [{$ref: "#/components/schemas/PiratesRules"}, {type: "null"}]
        ranks:
          description: >-
            The part of the allocation to list, at most 1,000,000 ranks. The default is everyone,
            or ranks 1 to 1,000 of a crew above 1,000,000.
          anyOf: [{$ref: "#/components/schemas/PiratesRanks"}, {type: "null"}]
        include:
          type: [array, "null"]
          description: Explanations to add to the answer.
          items: {type: string, enum: [votes, rounds, crews]}
        proposal:
          type: [array, "null"]
          description: >-
            A plan for pirate 1 to put to the vote: an amount for each pirate, senior first, adding
            up to `coins`.
          minItems: 1
          maxItems: 10000
          items: {$ref: "#/components/schemas/PiratesAmount"}

    PiratesRules:
      type: object
      description: >-
        A voter who would die with the proposer says yes for nothing. Any other has the price
        max(minimum, greed + (fallback + thrill)), where his fallback is the value to him of what he
        gets if the plan fails. The thrill is bloodlust times the deaths that a failed plan brings,
        the proposer's included. The bracket is rounded down, but up for a pirate whose greed is 0.
      additionalProperties: false
      properties:
        quorum:
          description: >-
            The fraction of the voters who must say yes; above 0 and at most 1. The default is 1/2.
          anyOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
        strict:
          type: [boolean, "null"]
          description: >-
            Whether exactly the quorum is too few. It cannot go with a quorum of 1. The default is
            false.
        votes:
          description: >-
            In place of `quorum` and `strict`, which cannot go with it. The proposer must vote.
          anyOf: [{$ref: "#/components/schemas/PiratesVotesNeeded"}, {type: "null"}]
        proposer_votes:
          type: [boolean, "null"]
          description: >-
            Whether the proposer votes, and is counted among the voters. The default is true.
        greed:
          description: How many coins above his fallback a pirate wants. The default is 1.
          anyOf: [{$ref: "#/components/schemas/PiratesTrait"}, {type: "null"}]
        minimum:
          description: A pirate whose life is safe refuses any offer below this. The default is 0.
          anyOf: [{$ref: "#/components/schemas/PiratesTrait"}, {type: "null"}]
        bloodlust:
          description: >-
            The coins that a pirate would give to see one death, from 0 to 10^15. The default is 0.
          anyOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
        favour:
          type: [string, "null"]
          description: >-
            Who is paid when votes cost the same. With `random` the proposer draws evenly among the
            cheapest sets of voters. The default is `junior`.
          enum: [junior, senior, random, null]
        risk:
          type: [string, "null"]
          description: >-
            Whether a voter values a fallback that hangs on a lot at its mean, its worst or its
            best. The default is `neutral`; the others need `favour` to be `random`.
          enum: [neutral, cautious, hopeful, null]
        rejected:
          type: [string, "null"]
          description: >-
            What becomes of a proposer whose plan fails. One who is `expelled` leaves alive with
            nothing, so his vote is not free; what is said here of deaths then holds of expulsions.
            The default is `dies`.
          enum: [dies, expelled, null]

    PiratesVotesNeeded:
      type: array
      description: >-
        The yes votes that a plan needs in each crew from 1 to `pirates`, the proposer's included.
        None may exceed its crew's size.
      minItems: 1
      maxItems: 500000
      items: {type: integer, minimum: 1, maximum: 500000}

    PiratesAmount:
      type: integer
      format: int64
      description: A number of coins.
      minimum: 0
      maximum: 1000000000000000

    PiratesTrait:
      description: One amount for the whole crew, or one for each pirate, senior first.
      oneOf:
        - $ref: "#/components/schemas/PiratesAmount"
        - type: array
          minItems: 1
          maxItems: 10000
          items: {$ref: "#/components/schemas/PiratesAmount"}

    PiratesRank:
      type: integer
      format: int64
      description: A pirate's place in the crew. The most senior is 1.
      minimum: 1
      maximum: 1000000000000000

    PiratesRanks:
      type: object
      description: A run of ranks within the crew.
      required: [from, to]
      additionalProperties: false
      properties:
        from:
          $ref: "#/components/schemas/PiratesRank"
          description: The first rank.
        to:
          $ref: "#/components/schemas/PiratesRank"
          description: The last rank, which is included.

    PiratesAnswer:
      type: object
      description: How the game ends.
      required:
        - warnings
        - pirates
        - coins
        - rules
        - deaths
        - proposer
        - proposer_coins
        - votes_needed
        - unique
        - first_tie
        - paid
        - ranks
        - allocation
        - payouts
      additionalProperties: false
      properties:
        warnings:
          description: What to know about how the question was read, or about the answer.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        pirates: {type: integer, format: int64, minimum: 1, description: The size of the crew.}
        coins:
          $ref: "#/components/schemas/PiratesAmount"
          description: The coins that were shared.
        rules: {$ref: "#/components/schemas/PiratesRulesUsed"}
        deaths:
          type: integer
          format: int64
          minimum: 0
          description: How many die. They are the most senior.
        proposer:
          $ref: "#/components/schemas/PiratesRank"
          description: The pirate whose plan passes.
        proposer_coins:
          $ref: "#/components/schemas/PiratesAmount"
          description: What he keeps.
        votes_needed:
          type: integer
          format: int64
          minimum: 0
          description: The votes that his plan needs, with his own if he has one.
        unique:
          type: boolean
          description: False if he could pass a different split and keep as much.
        first_tie:
          type: [integer, "null"]
          format: int64
          minimum: 1
          description: >-
            The smallest crew whose proposer had such a choice. If null, the answer holds however
            ties are broken.
        paid:
          description: >-
            The first and last rank, besides the proposer's, that gets a coin in the whole
            allocation; null if none does.
          anyOf: [{$ref: "#/components/schemas/PiratesRanks"}, {type: "null"}]
        ranks:
          $ref: "#/components/schemas/PiratesRanks"
          description: The ranks that `allocation` lists.
        allocation: {$ref: "#/components/schemas/PiratesAllocation"}
        expected: {$ref: "#/components/schemas/PiratesExpected"}
        payouts:
          type: array
          description: All the living, counted by amount, largest amount first.
          minItems: 1
          items: {$ref: "#/components/schemas/PiratesPayout"}
        votes:
          type: array
          description: If included, how each of the proposer's juniors votes on his plan.
          items: {$ref: "#/components/schemas/PiratesVote"}
        rounds:
          type: array
          description: If included, the outcome for each crew size from 1.
          items: {$ref: "#/components/schemas/PiratesRound"}
        crews:
          type: array
          description: If included, how the proposer fares in each crew size from 1.
          items: {$ref: "#/components/schemas/PiratesCrew"}
        ballot: {$ref: "#/components/schemas/PiratesBallot"}

    PiratesRulesUsed:
      type: object
      description: >-
        The rules of the game that was solved, with every default. It has `quorum` and `strict`
        unless the request gave `votes`.
      required: [proposer_votes, greed, minimum, bloodlust, favour, rejected]
      additionalProperties: false
      properties:
        quorum: {type: string, description: The quorum as a fraction in lowest terms.}
        strict: {type: boolean, description: Whether exactly the quorum is too few.}
        votes: {$ref: "#/components/schemas/PiratesVotesNeeded"}
        proposer_votes: {type: boolean, description: Whether the proposer votes.}
        greed:
          $ref: "#/components/schemas/PiratesTrait"
          description: What a pirate wants above his fallback.
        minimum:
          $ref: "#/components/schemas/PiratesTrait"
          description: The least that a pirate whose life is safe accepts.
        bloodlust: {type: string, description: A death's worth as a fraction in lowest terms.}
        favour:
          type: string
          enum: [junior, senior, random]
          description: Who is paid when votes cost the same.
        risk:
          type: string
          enum: [neutral, cautious, hopeful]
          description: With `random`, how a voter values a place in a lot.
        rejected:
          type: string
          enum: [dies, expelled]
          description: What becomes of a proposer whose plan fails.

    PiratesAllocation:
      type: array
      description: >-
        Each pirate's coins, senior first, with null for one who dies or is expelled. Of a lot, it
        is the draw that favours juniors.
      minItems: 1
      maxItems: 1000000
      items: {type: [integer, "null"], format: int64, minimum: 0}

    PiratesExpected:
      type: array
      description: With `random`, the mean of each share in the allocation, or null where that is.
      items:
        anyOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]

    PiratesPayout:
      type: object
      description: The pirates who get one amount.
      required: [coins, pirates]
      additionalProperties: false
      properties:
        coins:
          $ref: "#/components/schemas/PiratesAmount"
          description: What each of them gets.
        pirates: {type: integer, format: int64, minimum: 1, description: How many they are.}

    PiratesVote:
      type: object
      description: One vote, and the reason for it.
      required: [rank, offer, fallback, price, vote]
      additionalProperties: false
      properties:
        rank:
          $ref: "#/components/schemas/PiratesRank"
          description: The voter.
        offer:
          $ref: "#/components/schemas/PiratesAmount"
          description: What the plan gives him.
        fallback:
          type: [integer, "null"]
          format: int64
          minimum: 0
          description: >-
            What he gets if the plan fails, or null if he would die too. If that hangs on a lot, it
            is the lot's value to him, rounded as his price is.
        lot:
          type: object
          description: Present if his fallback hangs on a lot, whose losers get nothing.
          required: [coins, chance]
          additionalProperties: false
          properties:
            coins:
              $ref: "#/components/schemas/PiratesAmount"
              description: What he gets if he is drawn.
            chance:
              $ref: "#/components/schemas/Exact"
              description: That he is drawn.
        expelled:
          type: boolean
          description: Present, and true, if his fallback is 0 because he would be expelled too.
        price:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: The least offer that he accepts. Higher prices are shown as 2^53.
        vote: {type: boolean, description: True if the offer reaches his price.}

    PiratesRound:
      type: object
      description: The outcome if only the most junior pirates were left.
      required: [crew, allocation]
      additionalProperties: false
      properties:
        crew: {type: integer, minimum: 1, maximum: 1000, description: How many are left.}
        allocation: {$ref: "#/components/schemas/PiratesAllocation"}
        expected: {$ref: "#/components/schemas/PiratesExpected"}

    PiratesCrew:
      type: object
      description: How the proposer fares if only the most junior pirates are left.
      required: [crew, proposer_coins, shortfall]
      additionalProperties: false
      properties:
        crew: {type: integer, minimum: 1, maximum: 1000000, description: How many are left.}
        proposer_coins:
          description: What he keeps, or null if he dies or is expelled.
          anyOf: [{$ref: "#/components/schemas/PiratesAmount"}, {type: "null"}]
        shortfall:
          type: [integer, "null"]
          minimum: 0
          description: >-
            What he would have to add for a plan to pass, or 0 if one does. It is exact, and with
            huge amounts it can pass 64 bits. Null is for a plan that no sum would carry, which
            the rules here never bring about.

    PiratesBallot:
      type: object
      description: The vote on the request's `proposal`, if it had one.
      required: [passes, "yes", votes_needed, votes]
      additionalProperties: false
      properties:
        passes: {type: boolean, description: Whether the proposal gets the votes that it needs.}
        "yes":
          type: integer
          minimum: 0
          description: The votes in favour, with pirate 1's own if he has one.
        votes_needed: {type: integer, minimum: 0, description: The votes that it needs.}
        votes:
          type: array
          description: How each of the other pirates votes.
          items: {$ref: "#/components/schemas/PiratesVote"}
    PenneyGame:
      description: A source of symbols. With no `kind`, its other members tell which; or it is a coin.
      anyOf:
        - {$ref: "#/components/schemas/PenneyCoin"}
        - {$ref: "#/components/schemas/PenneyDie"}
        - {$ref: "#/components/schemas/PenneyDeck"}
        - {$ref: "#/components/schemas/PenneyRoulette"}

    PenneyCoin:
      type: object
      description: A coin. Its symbols are H and T, also written 表 and 裏, or 1 and 0.
      additionalProperties: false
      properties:
        kind:
          description: Which source this is.
          type: string
          const: coin
        heads:
          description: The chance of H, from 0 to 1. The default is 1/2.
          anyOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]

    PenneyDie:
      type: object
      description: A die. Its symbols are its faces, exactly as they are written.
      additionalProperties: false
      properties:
        kind:
          description: Which source this is.
          type: string
          const: die
        faces:
          description: One Unicode character for each face, all different. The default is 123456.
          type: [string, "null"]
          minLength: 1
          maxLength: 256
        weights:
          description: >-
            How likely each face is, in any unit. None is negative and at least one is positive. The
            default is 1 for each.
          type: [array, "null"]
          minItems: 1
          maxItems: 256
          items: {$ref: "#/components/schemas/Rational"}

    PenneyDeck:
      type: object
      description: >-
        A shuffled deck of at least one card, dealt without putting any back. Its symbols are R and
        B, also written 赤 and 黒.
      additionalProperties: false
      properties:
        kind:
          description: Which source this is.
          type: string
          const: deck
        red:
          description: The number of red cards. The default is 26.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000
        black:
          description: The number of black cards. The default is 26.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000

    PenneyRoulette:
      type: object
      description: >-
        A wheel with 18 red pockets, 18 black and some green. Its symbols are R, B and G, also
        written 赤, 黒 and 緑.
      additionalProperties: false
      properties:
        kind:
          description: Which source this is.
          type: string
          const: roulette
        greens:
          description: The number of green pockets. The default is 2.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000
        green:
          description: >-
            `itself` lets patterns hold G. `restart` undoes every player's progress. `wild` is
            whichever colour each player needs. The default is `itself`.
          type: [string, "null"]
          enum: [itself, restart, wild, null]

    PenneyGameUsed:
      description: The source of a game that was solved. Fractions are in lowest terms.
      oneOf:
        - type: object
          required: [kind, heads]
          additionalProperties: false
          properties:
            kind: {type: string, const: coin}
            heads: {type: string}
        - type: object
          required: [kind, faces, weights]
          additionalProperties: false
          properties:
            kind: {type: string, const: die}
            faces: {type: string}
            weights: {type: array, items: {type: string}}
        - type: object
          required: [kind, red, black]
          additionalProperties: false
          properties:
            kind: {type: string, const: deck}
            red: {type: integer}
            black: {type: integer}
        - type: object
          required: [kind, greens, green]
          additionalProperties: false
          properties:
            kind: {type: string, const: roulette}
            greens: {type: integer}
            green: {type: string, enum: [itself, restart, wild]}

    PenneyScore:
      type: string
      description: >-
        `first` is won by the first pattern to appear. Under `tricks` an appearance takes a trick
        and both players start afresh. `cards` is the same, but a trick is worth the symbols drawn
        since the last. `occurrences` counts appearances, which may overlap. All but `first` need
        a game of limited length, and two players. One will do for `tricks` and `occurrences`.
      enum: [first, tricks, cards, occurrences]

    PenneyStreams:
      type: string
      description: One stream of symbols for all the players, or one for each.
      enum: [shared, separate]

    PenneyTies:
      type: string
      description: >-
        A `draw` ends the game. After a `replay` all progress is lost, and under `play_on` it is
        kept; in both the tosses go on being counted.
      enum: [draw, replay, play_on]

    PenneyRaceRequest:
      type: object
      description: A race, and what to work out for it.
      required: [patterns]
      additionalProperties: false
      properties:
        patterns:
          description: >-
            One for each player, all different if they share a stream, with at most 500,000 symbols
            in all and 20,000 in one. `?` is any symbol, `[16]` is one of several, and `|` parts
            alternatives, unless the die has that character as a face. Except on a die, case is
            ignored, as are spaces, commas and hyphens.
          type: array
          minItems: 1
          maxItems: 1024
          items: {type: string, minLength: 1, examples: ["HHT", "H?T", "HHH|TTT", "[246]1"]}
        game:
          description: >-
            Where the symbols come from. A kind alone stands for that source with its defaults. The
            default is `coin`.
          anyOf:
            - {$ref: "#/components/schemas/PenneyGame"}
            - {type: string, enum: [coin, die, deck, roulette]}
            - {type: "null"}
        score:
          description: >-
            How the game is won. The default is `tricks` for a deck, and otherwise `first`.
          anyOf: [{$ref: "#/components/schemas/PenneyScore"}, {type: "null"}]
        tosses:
          description: >-
            The most symbols drawn; no more than a deck's cards. Without it a deck is dealt out, and
            the other games are endless.
          type: [integer, "null"]
          minimum: 1
          maximum: 1000000
        reply:
          description: >-
            Whether one more player joins, with the best pattern that is as long as the first. The
            default is true for one pattern, and false for more.
          type: [boolean, "null"]
        streams:
          description: >-
            Whether all watch the same symbols, or each player draws his own on every toss. A deck
            is always shared. The default is `shared`.
          anyOf: [{$ref: "#/components/schemas/PenneyStreams"}, {type: "null"}]
        ties:
          description: What follows a shared finish under the score `first`. The default is `draw`.
          anyOf: [{$ref: "#/components/schemas/PenneyTies"}, {type: "null"}]
        start:
          description: >-
            Up to 20,000 symbols that have been drawn already, and have not ended the game. Chances,
            tosses and durations count from there. It needs a shared stream and the score `first`.
          type: [string, "null"]
          examples: ["HT"]
        include:
          description: >-
            Extras of an endless game. `durations` adds each player's `mean_duration`, `working`
            the states and Conway's leading numbers, and `formula`, on a coin, the chances as
            functions of its bias.
          type: [array, "null"]
          items: {type: string, enum: [durations, working, formula]}
        quantiles:
          description: >-
            Chances above 0 and at most 1. For each, the toss by which an endless game is over.
          type: [array, "null"]
          maxItems: 100
          items: {$ref: "#/components/schemas/Rational"}
        turns:
          description: How many people toss in turn, in an endless game. It adds `last_toss`.
          type: [integer, "null"]
          minimum: 1
          maximum: 100
        timeline:
          description: >-
            For how many tosses to list each player's chance of winning on that toss. It needs the
            score `first`. Tosses times players may be at most 1,000,000.
          type: [integer, "null"]
          minimum: 1
          maximum: 1000000
        simulate:
          description: Also play the game.
          anyOf: [{$ref: "#/components/schemas/PenneySimulationRequest"}, {type: "null"}]

    PenneySimulationRequest:
      type: object
      description: Games to play, expected to last at most 200,000,000 tosses in all.
      additionalProperties: false
      properties:
        games:
          description: How many to play. The default is 10000.
          type: [integer, "null"]
          minimum: 1
          maximum: 200000000
        seed:
          description: The same seed plays the same games. The default is 1.
          type: [integer, "null"]
          format: int64
          minimum: 0
          maximum: 9007199254740991

    PenneyRaceAnswer:
      type: object
      description: How a race comes out.
      required: [game, score, players, draw, warnings]
      additionalProperties: false
      properties:
        warnings:
          description: What to know about how the question was read, or about the answer.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        game:
          description: The source, with its defaults filled in.
          $ref: "#/components/schemas/PenneyGameUsed"
        score:
          description: How the game is won.
          $ref: "#/components/schemas/PenneyScore"
        tosses:
          description: The most symbols drawn. An endless game has none.
          type: integer
          minimum: 1
          maximum: 1000000
        streams:
          description: Present if it was given.
          $ref: "#/components/schemas/PenneyStreams"
        ties:
          description: Present if it was given.
          $ref: "#/components/schemas/PenneyTies"
        start:
          description: In canonical symbols. Present if it was given.
          type: string
        players:
          description: In the order given, and then the reply.
          type: array
          items: {$ref: "#/components/schemas/PenneyPlayer"}
        best_reply:
          description: Present if a reply was seated.
          $ref: "#/components/schemas/PenneyBestReply"
        draw:
          description: The chance of a shared finish, a level score, or no pattern in time.
          $ref: "#/components/schemas/Exact"
        odds:
          description: >-
            The first player's chance to the second's, in lowest terms; null if both are 0. Two
            players only.
          type: [string, "null"]
          pattern: "^[0-9]+:[0-9]+$"
        duration:
          description: Endless games only.
          $ref: "#/components/schemas/PenneyDuration"
        last_toss:
          description: With `turns`, each person's chance of making the last toss, in their order.
          type: array
          items: {$ref: "#/components/schemas/Exact"}
        working:
          description: Present if it was asked for.
          $ref: "#/components/schemas/PenneyWorking"
        curve:
          description: With `formula`, the players' chances as that of heads goes from 0.01 to 0.99.
          type: array
          items: {$ref: "#/components/schemas/PenneyCurvePoint"}
          minItems: 99
          maxItems: 99
        fair_biases:
          description: >-
            With `formula` and two players, each chance of heads between 0 and 1 that makes their
            chances equal, in rising order and to 15 digits; null if every one does.
          type: [array, "null"]
          items: {type: number, minimum: 0, maximum: 1}
        simulation:
          description: Present if it was asked for.
          $ref: "#/components/schemas/PenneySimulation"

    PenneyPlayer:
      type: object
      description: One player of a race.
      required: [pattern, wins]
      additionalProperties: false
      properties:
        pattern:
          description: In canonical symbols.
          type: string
        wins:
          description: The chance of being the one winner.
          $ref: "#/components/schemas/Exact"
        waiting_time:
          description: >-
            The mean number of tosses until this pattern appears, with no rival; null if it never
            can. Endless games only.
          anyOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        mean_score:
          description: The mean final score, under all scores but `first`.
          $ref: "#/components/schemas/Exact"
        mean_duration:
          description: With `durations`, the mean length of the games that he wins; null if none.
          anyOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        formula:
          description: With `formula`, his chance of winning.
          $ref: "#/components/schemas/PenneyFormula"
        timeline:
          description: The chance of winning on toss 1, on toss 2, and so on.
          type: array
          items: {type: number, minimum: 0, maximum: 1}

    PenneyBestReply:
      type: object
      description: The patterns that give the last player the highest chance to win.
      required: [pattern, equally_good]
      additionalProperties: false
      properties:
        pattern:
          description: The first of them in symbol order, which plays.
          type: string
        equally_good:
          description: The next ones in symbol order.
          type: array
          items: {type: string}
          maxItems: 100

    PenneyDuration:
      type: object
      description: The number of tosses until the game ends.
      required: [mean, variance]
      additionalProperties: false
      properties:
        mean:
          description: Its mean.
          $ref: "#/components/schemas/Exact"
        variance:
          description: Its variance.
          $ref: "#/components/schemas/Exact"
        quantiles:
          description: One for each chance in the request, in the same order.
          type: array
          items: {$ref: "#/components/schemas/PenneyQuantile"}
        formula:
          description: With `formula`, its mean.
          $ref: "#/components/schemas/PenneyFormula"

    PenneyQuantile:
      type: object
      description: How soon the game is over.
      required: [chance, tosses]
      additionalProperties: false
      properties:
        chance:
          description: The one that was asked for.
          $ref: "#/components/schemas/Exact"
        tosses:
          description: The first toss by which the game is over with at least that chance.
          type: integer
          format: int64
          minimum: 1

    PenneyFormula:
      type: object
      description: >-
        A ratio of polynomials in the chance p of heads, in lowest terms. It holds for p between 0
        and 1, where the denominator is positive.
      required: [numerator, denominator, text]
      additionalProperties: false
      properties:
        numerator:
          description: Its integer coefficients, from the constant up.
          type: array
          items: {type: string, pattern: "^(0|-?[1-9][0-9]*)$"}
          minItems: 1
        denominator:
          description: Its integer coefficients, from the constant up.
          type: array
          items: {type: string, pattern: "^(0|-?[1-9][0-9]*)$"}
          minItems: 1
        text:
          description: The whole, as a calculator would take it.
          type: string
          examples: ["(2*p - p^2) / (1 + p)"]

    PenneyCurvePoint:
      type: object
      description: The race on one coin.
      required: [heads, wins]
      additionalProperties: false
      properties:
        heads:
          description: The chance of heads.
          type: number
          minimum: 0.01
          maximum: 0.99
        wins:
          description: Each player's chance.
          type: array
          items: {$ref: "#/components/schemas/Exact"}

    PenneyWorking:
      type: object
      description: Why the answer is what it is.
      required: [states]
      additionalProperties: false
      properties:
        states:
          description: All that the game can reach. It begins in the first.
          type: array
          items: {$ref: "#/components/schemas/PenneyState"}
          minItems: 1
          maxItems: 600
        leading_numbers:
          description: >-
            Conway's, for plain patterns on one fair stream of q symbols. Row A, column B adds
            q^(k-1) for each k such that A ends with the first k symbols of B.
          type: array
          items:
            type: array
            items: {type: string, pattern: "^(0|[1-9][0-9]*)$"}

    PenneyState:
      type: object
      description: How far the players have got.
      required: [seen, next, wins, mean_duration]
      additionalProperties: false
      properties:
        seen:
          description: >-
            The latest symbols that still matter; empty if none do. Separate streams are listed in
            the players' order, with commas between.
          type: string
        next:
          description: >-
            Where each symbol that can come up leads. On separate streams a key has a symbol for
            each player, with commas between.
          type: object
          additionalProperties: {$ref: "#/components/schemas/PenneyStep"}
        wins:
          description: Each player's chance from here.
          type: array
          items: {$ref: "#/components/schemas/Exact"}
        mean_duration:
          description: The mean number of tosses still to come.
          $ref: "#/components/schemas/Exact"

    PenneyStep:
      type: object
      description: What a toss leads to. It has one of the two members.
      additionalProperties: false
      minProperties: 1
      maxProperties: 1
      properties:
        state:
          description: An index into `states`, if the game goes on.
          type: integer
          minimum: 0
          maximum: 599
        winners:
          description: Indexes into `players`, if it ends. With more than one it is a draw.
          type: array
          items: {type: integer, minimum: 0}
          minItems: 1

    PenneySimulation:
      type: object
      description: The games that were played.
      required: [games, seed, games_won, games_drawn, sample]
      additionalProperties: false
      properties:
        games:
          description: How many.
          type: integer
          minimum: 1
          maximum: 200000000
        seed:
          description: The seed that they came from.
          type: integer
          format: int64
          minimum: 0
        games_won:
          description: By each player.
          type: array
          items: {type: integer, minimum: 0}
        games_drawn:
          description: Those with no single winner.
          type: integer
          minimum: 0
          maximum: 200000000
        sample:
          description: The first of them.
          $ref: "#/components/schemas/PenneySample"

    PenneySample:
      type: object
      description: One game, with all that it takes to play it back.
      required: [symbols, length, winner, hits]
      additionalProperties: false
      properties:
        symbols:
          description: >-
            The last 1,000 symbols or fewer, one character each. Green is G under every reading.
            They leave out any start, and on separate streams are the first player's.
          type: string
          maxLength: 1000
        streams:
          description: On separate streams, those symbols for each player.
          type: array
          items: {type: string, maxLength: 1000}
        length:
          description: The tosses in the whole game.
          type: integer
          format: int64
          minimum: 1
        winner:
          description: The winner's pattern, or null for a draw.
          type: [string, "null"]
        winner_index:
          description: The winner's place in `players`, from 0, or null for a draw.
          type: [integer, "null"]
          minimum: 0
        scores:
          description: Each player's final score, under all scores but `first`.
          type: array
          items: {type: integer, minimum: 0}
          minItems: 1
          maxItems: 2
        hits:
          description: The appearances that end among `symbols`, in order.
          type: array
          items: {$ref: "#/components/schemas/PenneyHit"}

    PenneyHit:
      type: object
      description: An appearance of a pattern.
      required: [toss, player, points]
      additionalProperties: false
      properties:
        toss:
          description: The toss that completes it, counted from 1 in the whole game.
          type: integer
          format: int64
          minimum: 1
        player:
          description: An index into `players`, from 0.
          type: integer
          minimum: 0
          maximum: 1024
        points:
          description: >-
            What it scores: 1, except under `cards`, and 0 in a tie after which the game goes on.
          type: integer
          minimum: 0
          maximum: 1000000

    PenneyTableRequest:
      type: object
      description: A game, and a length that has at most 256 patterns.
      required: [length]
      additionalProperties: false
      properties:
        length:
          description: The length of the patterns.
          type: integer
          minimum: 1
          maximum: 8
        game:
          description: >-
            Where the symbols come from. A kind alone stands for that source with its defaults. The
            default is `coin`.
          anyOf:
            - {$ref: "#/components/schemas/PenneyGame"}
            - {type: string, enum: [coin, die, deck, roulette]}
            - {type: "null"}
        score:
          description: >-
            How the game is won. The default is `tricks` for a deck, and otherwise `first`.
          anyOf: [{$ref: "#/components/schemas/PenneyScore"}, {type: "null"}]
        tosses:
          description: >-
            The most symbols drawn; no more than a deck's cards. Without it a deck is dealt out, and
            the other games are endless.
          type: [integer, "null"]
          minimum: 1
          maximum: 1000000
        equilibrium:
          description: Whether to find the unbeatable mix. The default is true.
          type: [boolean, "null"]

    PenneyTableAnswer:
      type: object
      description: The whole game for one length.
      required: [game, score, length, patterns, matrix, replies, cycle, warnings]
      additionalProperties: false
      properties:
        warnings:
          description: What to know about how the question was read, or about the answer.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        game:
          description: The source, with its defaults filled in.
          $ref: "#/components/schemas/PenneyGameUsed"
        score:
          description: How the game is won.
          $ref: "#/components/schemas/PenneyScore"
        tosses:
          description: The most symbols drawn. An endless game has none.
          type: integer
          minimum: 1
          maximum: 1000000
        length:
          description: The length of the patterns.
          type: integer
          minimum: 1
          maximum: 8
        patterns:
          description: All of them, in symbol order.
          type: array
          items: {type: string}
        matrix:
          description: The chance that the row's pattern beats the column's; null on the diagonal.
          type: array
          items:
            type: array
            items:
              anyOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        replies:
          description: One for each pattern.
          type: array
          items: {$ref: "#/components/schemas/PenneyTableReply"}
        cycle:
          description: >-
            The loop that best replies lead into from the first pattern. Each is answered by the
            next, and the last by the first.
          type: array
          items: {type: string}
        equilibrium:
          description: >-
            A mix against which no pattern wins more often than it loses, when both choose unseen.
            Patterns with no share are left out.
          type: array
          items: {$ref: "#/components/schemas/PenneyShare"}
        equilibrium_rounded:
          description: >-
            Comes with `equilibrium`. True if the exact mix would have taken too long, and this is
            the mix for chances rounded to 60 bits. No pattern gains as much as 2^-60 against it.
          type: boolean

    PenneyTableReply:
      type: object
      description: A pattern and its best reply.
      required: [pattern, reply, reply_wins, draw, reply_odds]
      additionalProperties: false
      properties:
        pattern:
          description: The pattern that is answered.
          type: string
        reply:
          description: The first in symbol order of the best replies.
          type: string
        reply_wins:
          description: The chance that the reply wins.
          $ref: "#/components/schemas/Exact"
        draw:
          description: The chance that neither wins.
          $ref: "#/components/schemas/Exact"
        reply_odds:
          description: The reply's chance to its opponent's, in lowest terms; null if both are 0.
          type: [string, "null"]
          pattern: "^[0-9]+:[0-9]+$"
        waiting_time:
          description: >-
            The mean number of tosses until this pattern appears, with no rival; null if it never
            can. Endless games only.
          anyOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]

    PenneyShare:
      type: object
      description: A pattern's part in a mix.
      required: [pattern, share]
      additionalProperties: false
      properties:
        pattern:
          description: The pattern.
          type: string
        share:
          description: How often to choose it.
          type: number
          minimum: 0
          maximum: 1

    PenneyOpeningRequest:
      type: object
      description: >-
        A game and a length. On an endless fair coin any length will do. On an endless fair die it
        may have 65,536 patterns from length 3 on, and otherwise 1,024.
      required: [length]
      additionalProperties: false
      properties:
        length:
          description: The length of the patterns.
          type: integer
          minimum: 1
          maximum: 20000
        game:
          description: >-
            Where the symbols come from. A kind alone stands for that source with its defaults. The
            default is `coin`.
          anyOf:
            - {$ref: "#/components/schemas/PenneyGame"}
            - {type: string, enum: [coin, die, deck, roulette]}
            - {type: "null"}
        score:
          description: >-
            How the game is won. The default is `tricks` for a deck, and otherwise `first`.
          anyOf: [{$ref: "#/components/schemas/PenneyScore"}, {type: "null"}]
        tosses:
          description: >-
            The most symbols drawn; no more than a deck's cards. Without it a deck is dealt out, and
            the other games are endless.
          type: [integer, "null"]
          minimum: 1
          maximum: 1000000

    PenneyOpeningAnswer:
      type: object
      description: The first player's best choice.
      required: [game, score, length, opening, reply, reply_wins, draw, reply_odds, warnings]
      additionalProperties: false
      properties:
        warnings:
          description: What to know about how the question was read, or about the answer.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        game:
          description: The source, with its defaults filled in.
          $ref: "#/components/schemas/PenneyGameUsed"
        score:
          description: How the game is won.
          $ref: "#/components/schemas/PenneyScore"
        tosses:
          description: The most symbols drawn. An endless game has none.
          type: integer
          minimum: 1
          maximum: 1000000
        length:
          description: The length of the patterns.
          type: integer
          minimum: 1
          maximum: 20000
        opening:
          description: >-
            Csirik's on an endless fair coin from length 4 on. Otherwise the first in symbol order
            of the best.
          type: string
        reply:
          description: The first in symbol order of the best replies.
          type: string
        reply_wins:
          description: The chance that the reply wins.
          $ref: "#/components/schemas/Exact"
        draw:
          description: The chance that neither wins.
          $ref: "#/components/schemas/Exact"
        reply_odds:
          description: The reply's chance to its opponent's, in lowest terms; null if both are 0.
          type: [string, "null"]
          pattern: "^[0-9]+:[0-9]+$"
        all_openings:
          description: >-
            Every best opening, in symbol order. Left out for a fair coin beyond length 16.
          type: array
          items: {type: string}
    SpiceRequest:
      description: >-
        The cards, in exactly one of `cards`, `deck` and `table`, and how to fit them. Names of
        resources match in any letter case.
      type: object
      additionalProperties: false
      properties:
        cards:
          description: The cards, one by one.
          type: ["array", "null"]
          minItems: 1
          items: {$ref: "#/components/schemas/SpiceCard"}
        deck:
          description: "A built-in deck: the 36 point cards of Century: Spice Road."
          type: ["string", "null"]
          enum: ["century", null]
        table:
          description: The cards as a table.
          oneOf: [{$ref: "#/components/schemas/SpiceTable"}, {type: "null"}]
        objective:
          description: >-
            What to make least: the total absolute error (`sum`) or the worst (`max`). The default
            is `sum`.
          type: ["string", "null"]
          enum: ["sum", "max", null]
        negative:
          description: Lets resources be worth less than 0. The default is false.
          type: ["boolean", "null"]
        bounds:
          description: Limits on values, by resource or bonus.
          type: ["object", "null"]
          additionalProperties: {$ref: "#/components/schemas/SpiceBounds"}
        order:
          description: Resources or bonuses, each worth at least as much as the one before.
          type: ["array", "null"]
          maxItems: 64
          uniqueItems: true
          items: {type: "string"}
        bonuses:
          description: >-
            Further terms, of either sign. `base` is earned by every card. `variety` adds
            `variety_K`, earned by cards with exactly K different resources, for each K in the deck
            but its smallest. `largest` is earned per unit of a card's largest stack, `bulk:K` per
            unit beyond K in all, and `pair:A+B` for having both resources.
          type: ["array", "null"]
          uniqueItems: true
          items:
            type: string
            examples: [base, variety, largest, "bulk:6", "pair:Y+R"]
        guess:
          description: >-
            Your own value for every resource and bonus, to be compared with the best fit. With
            `discover`, a bonus that it leaves out counts 0.
          type: ["object", "null"]
          additionalProperties: {oneOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]}
        quotes:
          description: >-
            Costs of new cards, to be priced. Each may name tags as it names resources: `3 gold +
            Swift`, or `{"Black": 7, "Level: 3": 1}`. A tag's column may be left off where that is
            clear.
          type: ["array", "null"]
          maxItems: 10000
          items: {$ref: "#/components/schemas/SpiceCost"}
        trades:
          description: Exchanges to be priced, or `century` for that game's merchant cards.
          oneOf:
            - {type: "array", maxItems: 10000, items: {$ref: "#/components/schemas/SpiceTrade"}}
            - {type: "string", enum: ["century"]}
            - {type: "null"}
        discover:
          description: >-
            Tries every bonus, and as tags each unused column of few values. Those that the cards
            support are added to the fit, and listed in `discovered`. The default is false.
          type: ["boolean", "null"]
        step:
          description: Above 0. Every value and bonus is a multiple of it, in the proved best such fit.
          oneOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
        tolerance:
          description: >-
            Gives each value, bonus and quote its `low` and `high` over all fits, with no step, whose
            error is at most 1 + this times the least. It is a rational from 0, or `auto` for 2 over
            the number of cards.
          anyOf:
            - {$ref: "#/components/schemas/Rational"}
            - {type: "string", enum: ["auto"]}
            - {type: "null"}
        repairs:
          description: Gives each listed card that has a surplus its `repair`. The default is false.
          type: ["boolean", "null"]
        design:
          description: A new card, to find costs for.
          oneOf: [{$ref: "#/components/schemas/SpiceDesignRequest"}, {type: "null"}]
        sort:
          description: >-
            `surplus` lists the cards by absolute surplus and the trades by gain, largest first. The
            default is `none`.
          type: ["string", "null"]
          enum: ["none", "surplus", null]
        top:
          description: Lists only so many cards, once they are sorted. All are still fitted.
          type: ["integer", "null"]
          minimum: 1
        per_card:
          description: Whether the answer lists the cards. The default is true.
          type: ["boolean", "null"]
        columns:
          description: The roles of a table's columns.
          oneOf: [{$ref: "#/components/schemas/SpiceColumns"}, {type: "null"}]
        where:
          description: Which rows of a table to keep.
          oneOf: [{$ref: "#/components/schemas/SpiceWhere"}, {type: "null"}]
        skip_bad_rows:
          description: >-
            Leaves out a table's rows with bad cells, instead of refusing. The default is false.
          type: ["boolean", "null"]
        blank_points:
          description: >-
            What an empty or missing points cell means: 0, or a row to leave out. Without it, such
            a table is refused.
          type: ["string", "null"]
          enum: ["zero", "skip", null]
        sheet:
          description: >-
            The sheet to read, or several to read as one list with a further column `sheet`. One is
            named as in the workbook, by position (`#2`), or by its dotted path in JSON. The default
            is the largest visible sheet that reads as cards.
          type: ["string", "array", "null"]
          minItems: 1
          maxItems: 100
          items: {type: "string"}
        notation:
          $ref: "#/components/schemas/SpiceNotation"
          description: How costs are written. The default is the notation that most of them need.
        preview:
          description: Answers as `/spice/preview` does, which is the way for typed clients.
          type: ["boolean", "null"]
        decimal:
          $ref: "#/components/schemas/SpiceDecimal"
          description: The table's decimal mark.
        separator:
          $ref: "#/components/schemas/SpiceSeparator"
          description: What parts the table's cells.
        header_line:
          $ref: "#/components/schemas/SpiceHeaderLine"
          description: The line of the table's header.
    SpiceDesignRequest:
      description: What a new card is to give, and how large its cost may be.
      type: object
      required: ["points"]
      additionalProperties: false
      properties:
        points:
          $ref: "#/components/schemas/Rational"
          description: What it gives.
        max_units:
          description: >-
            The most units in its cost; by default the most on any card. That may allow up to
            1,000,000 costs.
          type: ["integer", "null"]
          minimum: 1
        count:
          description: How many costs to give. The default is 10.
          type: ["integer", "null"]
          minimum: 1
          maximum: 1000
        tags:
          description: Its tags, named as in a quote.
          type: ["array", "null"]
          items: {type: "string"}
    SpiceBounds:
      description: The least and the most that a value may be.
      type: ["object", "null"]
      additionalProperties: false
      properties:
        min:
          description: The least. It takes the place of the floor of 0.
          oneOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
        max:
          description: The most.
          oneOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
    SpiceTrade:
      description: An exchange of resources, with at least one side.
      type: object
      additionalProperties: false
      properties:
        give:
          description: What is paid; nothing if left out.
          oneOf: [{$ref: "#/components/schemas/SpiceCost"}, {type: "null"}]
        get:
          description: What is received; nothing if left out.
          oneOf: [{$ref: "#/components/schemas/SpiceCost"}, {type: "null"}]
    SpiceAnswer:
      description: The best fit, proved in exact arithmetic, and the span of all that are as good.
      type: object
      required:
        - "objective"
        - "negative"
        - "bounds"
        - "order"
        - "unique"
        - "resources"
        - "warnings"
        - "values"
        - "total_error"
        - "max_error"
        - "card_count"
        - "exact_cards"
      additionalProperties: false
      properties:
        objective:
          description: The objective that was used.
          type: string
          enum: ["sum", "max"]
        negative:
          description: Whether resources could be worth less than 0.
          type: boolean
        bounds:
          description: The bounds that were sent, by term.
          type: object
          additionalProperties: {$ref: "#/components/schemas/SpiceBoundsUsed"}
        order:
          description: The order that was sent.
          type: array
          items: {type: "string"}
        step:
          description: The step, if one was sent.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        tolerance:
          description: The tolerance, if one was sent, with `auto` worked out.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        unique:
          description: Whether every span, of bonuses too, is a single point.
          type: boolean
        resources:
          description: The resources, in the order in which the cards bring them up.
          type: array
          items: {type: "string"}
        warnings:
          description: Guesses made in reading, and doubts about the fit.
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        read:
          $ref: "#/components/schemas/SpiceRead"
          description: How the table was read. Only for a table.
        discovered:
          description: The rules that were found and added to the fit, best first. Only with `discover`.
          type: array
          items: {$ref: "#/components/schemas/SpiceFinding"}
        values:
          description: The value of each resource.
          type: object
          additionalProperties: {$ref: "#/components/schemas/SpiceValue"}
        bonuses:
          description: >-
            The value of each bonus and tag. Only if there are tags or `bonuses` was sent.
          type: object
          additionalProperties: {$ref: "#/components/schemas/SpiceValue"}
        total_error:
          $ref: "#/components/schemas/Exact"
          description: The cards' absolute surpluses, each times its weight, added up.
        max_error:
          $ref: "#/components/schemas/Exact"
          description: The largest absolute surplus.
        unstepped_error:
          $ref: "#/components/schemas/Exact"
          description: With a step, the least error under the objective that there would be without it.
        card_count:
          description: How many cards were fitted.
          type: integer
          minimum: 1
        exact_cards:
          description: How many have a surplus of exactly 0.
          type: integer
          minimum: 0
        guess:
          $ref: "#/components/schemas/SpiceGuessResult"
          description: How the guess fares, if one was sent.
        quotes:
          description: The quotes, in the order sent.
          type: array
          items: {$ref: "#/components/schemas/SpiceQuote"}
        trades:
          description: The trades, in the order sent unless they are sorted.
          type: array
          items: {$ref: "#/components/schemas/SpiceTradeResult"}
        designs:
          description: >-
            Costs that no card has, nearest to the design's points first, and then those of fewest
            units. Only with `design`.
          type: array
          items: {$ref: "#/components/schemas/SpiceDesign"}
        cards:
          description: >-
            The cards, in the order sent unless they are sorted. Left out when `per_card` is false.
          type: array
          items: {$ref: "#/components/schemas/SpiceCardResult"}
    SpiceFinding:
      description: A rule that the cards support. Its errors are under the objective, with no step.
      type: object
      required: ["rule", "error_before", "error_after", "set"]
      additionalProperties: false
      properties:
        rule:
          description: A bonus as `bonuses` would list it, or `tags:` and a column's name.
          type: string
        error_before:
          $ref: "#/components/schemas/Exact"
          description: The least error with the rules before it.
        error_after:
          $ref: "#/components/schemas/Exact"
          description: The least error with this one too.
        set:
          description: A JSON merge patch on the request, which asks for it and the rules before it.
          type: object
          additionalProperties: true
    SpiceDesign:
      description: A cost for a new card.
      type: object
      required: ["cost", "worth", "surplus"]
      additionalProperties: false
      properties:
        cost:
          $ref: "#/components/schemas/SpiceCounts"
          description: What it costs.
        worth:
          description: What that, its bonuses and its tags are worth; null if that overflows a double.
          type: ["number", "null"]
        surplus:
          description: The points less that worth; null if that overflows a double.
          type: ["number", "null"]
    SpiceRepair:
      description: >-
        The cost within 2 units of a card's that leaves the least absolute surplus, bonuses included,
        and then changes the fewest units.
      type: object
      required: ["cost", "surplus"]
      additionalProperties: false
      properties:
        cost:
          $ref: "#/components/schemas/SpiceCounts"
          description: The new cost.
        surplus:
          description: The surplus that is left; null if that overflows a double.
          type: ["number", "null"]
    SpiceBoundsUsed:
      description: A term's bounds, as fractions in lowest terms.
      type: object
      additionalProperties: false
      properties:
        min:
          description: The least, if one was sent.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        max:
          description: The most, if one was sent.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
    SpiceValue:
      description: What one unit of a resource, or a bonus, is worth in points.
      type: object
      required: ["exact", "value", "min", "max", "at_bound"]
      additionalProperties: false
      properties:
        exact:
          description: In the reported fit, as an integer or a fraction in lowest terms.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        value:
          description: The same to 15 significant digits, or null if that overflows a double.
          type: ["number", "null"]
        min:
          description: The least over all equally good fits; null if there is no least.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        max:
          description: The greatest over all equally good fits; null if there is no greatest.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        low:
          description: With a tolerance, the least over all fits within it; null if there is none.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        high:
          description: With a tolerance, the greatest over all fits within it; null if there is none.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        at_bound:
          description: Whether the value equals its floor, or a min or max from `bounds`.
          type: boolean
    SpiceEstimate:
      description: A number of points that follows from the values.
      type: object
      required: ["exact", "value", "min", "max"]
      additionalProperties: false
      properties:
        exact:
          description: In the reported fit, as an integer or a fraction in lowest terms.
          type: string
          pattern: "^(0|-?[1-9][0-9]*(/[1-9][0-9]*)?)$"
        value:
          description: The same to 15 significant digits, or null if that overflows a double.
          type: ["number", "null"]
        min:
          description: The least over all equally good fits; null if there is no least.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        max:
          description: The greatest over all equally good fits; null if there is no greatest.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        low:
          description: With a tolerance, and for a quote, the least over the fits within it, or null.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        high:
          description: With a tolerance, and for a quote, the greatest over the fits within it, or null.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
    SpiceCounts:
      description: The count of each resource, leaving out those of 0.
      type: object
      additionalProperties: {type: "number"}
    SpiceGuessResult:
      description: The errors under the guessed values.
      type: object
      required: ["total_error", "max_error", "exact_cards", "optimal"]
      additionalProperties: false
      properties:
        total_error:
          $ref: "#/components/schemas/Exact"
          description: The cards' absolute surpluses, added up.
        max_error:
          $ref: "#/components/schemas/Exact"
          description: The largest absolute surplus.
        exact_cards:
          description: How many cards have a surplus of exactly 0.
          type: integer
          minimum: 0
        optimal:
          description: Whether the guess keeps the step and every constraint, and is a best fit.
          type: boolean
    SpiceQuote:
      description: The price of a new card.
      type: object
      required: ["cost", "fair_points"]
      additionalProperties: false
      properties:
        cost:
          $ref: "#/components/schemas/SpiceCounts"
          description: What it costs.
        tags:
          description: Its tags, if the cards have any.
          type: array
          items: {type: "string"}
        fair_points:
          $ref: "#/components/schemas/SpiceEstimate"
          description: Its worth, with its tags and the bonuses that it earns.
    SpiceTradeResult:
      description: The profit of an exchange.
      type: object
      required: ["give", "get", "gain"]
      additionalProperties: false
      properties:
        give:
          $ref: "#/components/schemas/SpiceCounts"
          description: What is paid.
        get:
          $ref: "#/components/schemas/SpiceCounts"
          description: What is received.
        gain:
          $ref: "#/components/schemas/SpiceEstimate"
          description: The worth received less the worth paid, without bonuses.
    SpiceCardResult:
      description: A card under the reported fit. Its numbers have up to 15 significant digits.
      type: object
      required: ["cost", "points", "worth", "surplus"]
      additionalProperties: false
      properties:
        name:
          description: Its name, if it has one.
          type: string
        line:
          description: Its line in the table, if it came from one.
          type: integer
          minimum: 1
        position:
          description: Its place among the cards as they were sent, from 1. Only if they are sorted.
          type: integer
          minimum: 1
        cost:
          $ref: "#/components/schemas/SpiceCounts"
          description: What it costs.
        tags:
          description: Its tags, if the cards have any.
          type: array
          items: {type: "string"}
        points:
          description: What it gives.
          type: number
        weight:
          description: How many times it counts in the total error, if the cards have weights.
          type: number
        worth:
          description: What its cost and bonuses are worth; null if that overflows a double.
          type: ["number", "null"]
        surplus:
          description: Its points less its worth; null if that overflows a double.
          type: ["number", "null"]
        guess_surplus:
          description: Its surplus under the guess, if one was sent; null if that overflows a double.
          type: ["number", "null"]
        repair:
          description: With `repairs`, and if it has a surplus. Null if no nearby cost is fairer.
          oneOf: [{$ref: "#/components/schemas/SpiceRepair"}, {type: "null"}]
    SpiceCard:
      type: object
      description: One card, with what it costs and what it gives.
      additionalProperties: false
      required: [cost, points]
      properties:
        name:
          type: [string, "null"]
          description: Repeated in the answer.
        cost:
          $ref: "#/components/schemas/SpiceCost"
          description: What the card costs.
        points:
          $ref: "#/components/schemas/Rational"
          description: What the card gives; may be negative.
        weight:
          description: How many times the card counts in the total error, from 0. The default is 1.
          oneOf: [{$ref: "#/components/schemas/Rational"}, {type: "null"}]
        tags:
          type: [array, "null"]
          description: Each is a bonus of either sign, for the cards that have it.
          maxItems: 64
          items: {type: string}
    SpiceCost:
      description: Counts of resources. Letter case does not tell resources apart.
      oneOf:
        - type: string
          description: >-
            A character for each unit (`YYYGG`), counted characters (`3Y 2G`), words (`2 wood, 1
            clay`), or mana (`{2}{G}{G}`). Empty or `-` is free. A list has one notation.
          examples: [YYYGG, "2 wood, 1 clay"]
        - type: object
          description: The count of each resource, by its name. Null and false are 0.
          additionalProperties:
            oneOf:
              - $ref: "#/components/schemas/Rational"
              - type: "null"
              - {type: boolean, const: false}
    SpiceTable:
      description: A card list with a column of points, and a cost column or one for each resource.
      oneOf:
        - type: string
          description: CSV or TSV text.
          examples: ["Spices\tVP\nYYRR\t6\nRRRR\t8\n"]
        - type: array
          description: >-
            An object for each card. Its keys are the columns, and nested ones have dotted names.
            Or a list for each card, under a first list that names the columns.
          items: {type: [object, array, "null"]}
        - type: object
          description: Cards keyed by their names, or anything that holds a list of cards.
    SpiceColumns:
      type: object
      description: >-
        Roles for a table's columns, in place of the guesses. A column is named as in the header, in
        any letter case, or by position: `#3` is the third. It may have one role.
      additionalProperties: false
      properties:
        points:
          type: [string, "null"]
          description: The column of points.
        cost:
          type: [string, "null"]
          description: The column of costs, or a group whose members are then the resources.
        name:
          type: [string, "null"]
          description: The column of card names.
        weight:
          type: [string, "null"]
          description: The column that says how many times each card counts. It is never guessed.
        resources:
          type: [array, "null"]
          description: Columns that each count one resource, a tick as 1. No others are then guessed.
          maxItems: 64
          items: {type: string}
        parts:
          type: [array, "null"]
          description: >-
            The columns that a cost is spread over. Some name a resource, and any others hold the
            amounts, paired with them in the table's order. A number that names one gives `id3`.
          items: {type: string}
        ignore:
          type: [array, "null"]
          description: Columns to leave out.
          items: {type: string}
        rewards:
          type: [object, "null"]
          description: For each column of what a card pays back, the resource to take it off.
          maxProperties: 64
          additionalProperties: {type: [string, "null"]}
        tags:
          type: [array, "null"]
          description: >-
            Columns of comma-separated words. Each word becomes a bonus, named `Column: word`.
          maxItems: 64
          items: {type: string}
    SpiceWhere:
      type: object
      description: >-
        Keeps the rows in which each of these columns holds the value, or one of a list of values.
        Text matches in any letter case, and numbers by value.
      additionalProperties:
        type: [string, number, boolean, array, "null"]
        minItems: 1
        maxItems: 100
        items: {type: [string, number, boolean]}
    SpiceDecimal:
      type: [string, "null"]
      description: The table's decimal mark, which settles a cell such as `1,000`.
      enum: [point, comma, null]
    SpiceNotation:
      type: [string, "null"]
      description: >-
        A character for each unit, words, or mana, where a bare number counts the resource `generic`.
      enum: [characters, words, mana, null]
    SpiceSeparator:
      type: [string, "null"]
      description: What parts the cells of a table that is text.
      enum: [comma, semicolon, tab, pipe, spaces, null]
    SpiceHeaderLine:
      type: [integer, "null"]
      description: The line of a table's header, or 0 if it has none.
      minimum: 0
    SpiceRead:
      type: object
      description: How a table was read. Columns go by their names; one without a name is `#3`.
      additionalProperties: false
      required: [columns, roles, points, cost, name, resources, rewards, tags, ignored, skipped,
        encoding, separator, header_line, decimal, notation, weight, format, sheet, sheets, parts]
      properties:
        format:
          type: string
          description: What the file was.
          enum: [text, json, xlsx, ods]
        sheet:
          type: array
          description: The sheets that were read; none for text. A whole JSON file is `#1`.
          items: {type: string}
        sheets:
          type: array
          description: All the file's sheets, hidden ones included.
          items: {type: string}
        parts:
          type: array
          description: The columns that the cost is spread over, if it is. Their role is `cost`.
          items: {type: string}
        weight:
          type: [string, "null"]
          description: The column of weights, if there is one.
        columns:
          type: array
          description: Every column, in order.
          items: {type: string}
        roles:
          type: array
          description: The role of each of `columns`.
          items: {type: string, enum: [points, cost, name, resource, reward, tag, weight, ignored]}
        points:
          type: [string, "null"]
          description: The column of points; null only in a preview that could not settle it.
        cost:
          type: [string, "null"]
          description: The column of costs, if there is one.
        name:
          type: [string, "null"]
          description: The column of card names, if there is one.
        resources:
          type: array
          description: The columns that each count one resource.
          items: {type: string}
        rewards:
          type: object
          description: Each column that was taken off a resource, with that resource.
          additionalProperties: {type: string}
        tags:
          type: array
          description: The columns whose words became bonuses.
          items: {type: string}
        ignored:
          type: array
          description: The columns that play no part.
          items: {type: string}
        skipped:
          type: array
          description: The lines that `skip_bad_rows` or `blank_points` left out.
          items: {type: integer, minimum: 1}
        encoding:
          type: [string, "null"]
          description: The encoding of a file of text; null for any other table.
        separator:
          $ref: "#/components/schemas/SpiceSeparator"
          description: What parted the cells; null unless the table was text.
        header_line:
          type: [integer, "null"]
          description: The line of the header, if there is one.
          minimum: 1
        decimal:
          $ref: "#/components/schemas/SpiceDecimal"
          description: The decimal mark; null if the cells show neither, or both.
        notation:
          $ref: "#/components/schemas/SpiceNotation"
          description: How the cost column was read, if there is one.
    SpicePreview:
      type: object
      description: >-
        The answer to `preview`. What would refuse the real request is its last warning, with the
        code `unsettled`.
      additionalProperties: false
      required: [read, warnings, rows]
      properties:
        read:
          $ref: "#/components/schemas/SpiceRead"
          description: How the table was read, as far as that could be settled.
        warnings:
          type: array
          description: The guesses that were made.
          items: {$ref: "#/components/schemas/Warning"}
        rows:
          type: array
          description: The first rows of cards.
          maxItems: 10
          items:
            type: object
            additionalProperties: false
            required: [line, cells]
            properties:
              line:
                type: integer
                description: Its line in the file, or its place among JSON rows.
                minimum: 1
              cells:
                type: array
                description: Its text in each of `read.columns`.
                items: {type: string}
