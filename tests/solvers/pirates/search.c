#include "tests/solvers/pirates/search.h"

int64_t search_fallback_value(const search_t *search, int64_t voter) {
    const future_t *fallback = &search->fallback;
    if (fallback->favoured.shares[voter] == PIRATES_DEAD)
        return 0;
    if (search->game->risk == PIRATES_RISK_NEUTRAL)
        return fallback->total.shares[voter];
    bool hopeful = search->game->risk == PIRATES_RISK_HOPEFUL;
    return (hopeful ? fallback->best : fallback->worst).shares[voter] * fallback->count;
}

bool search_says_yes(const search_t *search, int64_t voter, int64_t offer) {
    const pirates_game_t *game = search->game;
    const int64_t *fallbacks = search->fallback.favoured.shares;
    if (fallbacks[voter] == PIRATES_DEAD && game->rejected == PIRATES_REJECTED_DIES)
        return true;
    if (offer < pirates_trait_of(game->minimum, voter + 1))
        return false;
    int64_t deaths = 1;
    for (int64_t i = search->proposer + 1; i < game->pirates; i++)
        deaths += fallbacks[i] == PIRATES_DEAD;
    int64_t count = search->fallback.count, scale = (int64_t)game->bloodlust.denominator;
    int64_t gain = (offer * count - search_fallback_value(search, voter)) * scale -
                   deaths * (int64_t)game->bloodlust.numerator * count;
    int64_t greed = pirates_trait_of(game->greed, voter + 1);
    return greed == 0 ? gain >= 0 : gain > (greed - 1) * scale * count;
}

bool search_passes(const search_t *search, const split_t *split) {
    const pirates_game_t *game = search->game;
    uint64_t yes = game->proposer_votes, voters = game->proposer_votes;
    for (int64_t i = search->proposer + 1; i < game->pirates; i++, voters++)
        yes += search_says_yes(search, i, split->shares[i]);
    if (game->votes)
        return (int64_t)yes >= game->votes[voters - 1];
    __uint128_t got = yes * game->quorum.denominator, bar = voters * game->quorum.numerator;
    return voters == 0 || got > bar || (got == bar && !game->strict);
}

/* Whether `split` gives more than `other` to the first favoured pirate where they differ. */
static bool is_favoured(const search_t *search, const split_t *split, const split_t *other) {
    bool juniors_first = search->game->favour != PIRATES_FAVOUR_SENIOR;
    int64_t first = search->proposer + 1, last = search->game->pirates - 1;
    for (int64_t turn = 0; first + turn <= last; turn++) {
        int64_t i = juniors_first ? last - turn : first + turn;
        if (split->shares[i] != other->shares[i])
            return split->shares[i] > other->shares[i];
    }
    return false;
}

static future_t certain(split_t split) {
    return (future_t){1, split, split, split, split};
}

/* Takes in a split that serves the proposer as well as those so far. */
static void add_choice(search_t *search, const split_t *split) {
    future_t *result = &search->result;
    search->choices++;
    if (is_favoured(search, split, &result->favoured))
        result->favoured = *split;
    if (search->game->favour != PIRATES_FAVOUR_RANDOM) {
        *result = certain(result->favoured);
        return;
    }
    result->count++;
    for (int64_t i = search->proposer; i < search->game->pirates; i++) {
        result->total.shares[i] += split->shares[i];
        if (split->shares[i] < result->worst.shares[i])
            result->worst.shares[i] = split->shares[i];
        if (split->shares[i] > result->best.shares[i])
            result->best.shares[i] = split->shares[i];
    }
}

static void try_splits(search_t *search, split_t *split, int64_t next, int64_t coins_left) {
    if (next < search->game->pirates) {
        for (split->shares[next] = 0; split->shares[next] <= coins_left; split->shares[next]++)
            try_splits(search, split, next + 1, coins_left - split->shares[next]);
        return;
    }
    split->shares[search->proposer] = coins_left;
    int64_t to_beat = search->result.favoured.shares[search->proposer];
    if (coins_left < to_beat || !search_passes(search, split))
        return;
    if (coins_left == to_beat) {
        add_choice(search, split);
    } else {
        search->choices = 1;
        search->result = certain(*split);
    }
}

search_t search_round(const pirates_game_t *game, int64_t proposer, future_t fallback) {
    search_t search = {game, proposer, fallback, .result = fallback};
    search.result.favoured.shares[proposer] = PIRATES_DEAD;
    try_splits(&search, &(split_t){{0}}, proposer + 1, game->coins);
    return search;
}

int64_t search_least_cost(const search_t *search) {
    int64_t first = search->proposer + 1, voters = search->game->pirates - first;
    split_t enough = {{0}};
    for (int64_t i = first; i < first + voters; i++)
        while (!search_says_yes(search, i, enough.shares[i]))
            enough.shares[i]++;

    int64_t least = INT64_MAX;
    for (unsigned bought = 0; bought < 1U << voters; bought++) {
        split_t split = {{0}};
        int64_t cost = 0;
        for (int64_t i = 0; i < voters; i++)
            cost += split.shares[first + i] = bought >> i & 1 ? enough.shares[first + i] : 0;
        if (cost < least && search_passes(search, &split))
            least = cost;
    }
    return least;
}
