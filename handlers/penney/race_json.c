#include "handlers/penney/race.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/exact.h"
#include "handlers/penney/view.h"
#include "handlers/writer.h"
#include "solvers/penney/limited.h"

/* The timeline is counted toss by toss but written player by player, so each has a list. */
typedef struct {
    buffer_t *lists;
    size_t players;
} timelines_t;

static void add_toss(void *context, int64_t toss, const fmpz *weights, const fmpz_t denominator) {
    const timelines_t *timelines = context;
    (void)toss;
    for (size_t player = 0; player < timelines->players; player++)
        write_decimal(&timelines->lists[player], NULL, &weights[player], denominator);
}

static void write_players(penney_race_t *race, buffer_t *out) {
    const penney_game_t *game = &race->rules.game;
    timelines_t timelines = {memory_zeroed(race->players, sizeof(buffer_t)), race->players};
    if (race->timeline)
        penney_timeline(game, penney_race_lineup(race), race->timeline, add_toss, &timelines);
    write_list(out, "players");
    for (size_t player = 0; player < race->players; player++) {
        write_object(out, NULL);
        write_string(out, "pattern", penney_pattern_text(&race->rules, &race->patterns[player]));
        write_exact(out, "wins", &race->outcome.wins[player]);
        if (race->waits)
            penney_write_wait(out, &race->waits[player]);
        if (game->score != PENNEY_FIRST)
            write_exact(out, "mean_score", &race->outcome.mean_scores[player]);
        if (race->timeline) {
            write_list(out, "timeline");
            buffer_add(out, timelines.lists[player].data, timelines.lists[player].size);
            write_list_end(out);
        }
        buffer_free(&timelines.lists[player]);
        write_object_end(out);
    }
    write_list_end(out);
    free(timelines.lists);
}

static void write_reply(penney_race_t *race, buffer_t *out) {
    write_object(out, "best_reply");
    write_string(out, "pattern", penney_reply_text(race, 0));
    write_list(out, "equally_good");
    for (size_t i = 1; i < race->replies.count; i++)
        write_string(out, NULL, penney_reply_text(race, i));
    write_list_end(out);
    write_object_end(out);
}

static void write_integers(buffer_t *out, const char *key, const int64_t *numbers, size_t count) {
    write_list(out, key);
    for (size_t i = 0; i < count; i++)
        write_integer(out, NULL, numbers[i]);
    write_list_end(out);
}

static void write_sample(penney_race_t *race, buffer_t *out) {
    const penney_sample_t *sample = &race->simulation.sample;
    write_object(out, "sample");
    write_string(out, "symbols", penney_run_text(&race->rules, sample->symbols, sample->kept));
    write_integer(out, "length", sample->length);
    write_string(out, "winner", penney_sample_winner(race));
    if (race->rules.game.score != PENNEY_FIRST)
        write_integers(out, "scores", sample->scores, 2);
    write_list(out, "hits");
    for (size_t i = 0; i < sample->hit_count; i++) {
        const penney_hit_t *hit = &sample->hits[i];
        write_object(out, NULL);
        write_integer(out, "toss", hit->toss);
        write_integer(out, "player", (int64_t)hit->player);
        write_integer(out, "points", hit->points);
        write_object_end(out);
    }
    write_list_end(out);
    write_object_end(out);
}

static void write_simulation(penney_race_t *race, buffer_t *out) {
    write_object(out, "simulation");
    write_integer(out, "games", race->games);
    write_integer(out, "seed", race->seed);
    write_integers(out, "games_won", race->simulation.games_won, race->players);
    write_integer(out, "games_drawn", race->simulation.games_won[race->players]);
    write_sample(race, out);
    write_object_end(out);
}

void penney_race_json(penney_race_t *race, buffer_t *out) {
    write_object(out, NULL);
    penney_write_rules(out, &race->rules);
    write_players(race, out);
    if (race->reply)
        write_reply(race, out);
    write_exact(out, "draw", race->draw);
    if (race->players == 2)
        penney_write_odds(out, "odds", &race->outcome.wins[0], &race->outcome.wins[1]);
    if (!race->rules.game.tosses) {
        write_object(out, "duration");
        write_exact(out, "mean", race->outcome.mean);
        write_exact(out, "variance", race->outcome.variance);
        write_object_end(out);
    }
    if (race->games)
        write_simulation(race, out);
    write_object_end(out);
}
