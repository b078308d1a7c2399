#include "handlers/penney/rules.h"

#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "solvers/penney/limits.h"

const char *const penney_kind_names[] = {"coin", "die", "deck", "roulette", NULL};
const char *const penney_score_names[] = {"first", "tricks", "cards", "occurrences", NULL};
const char *const penney_green_names[] = {"itself", "restart", "wild", NULL};

static const path_t game_path = {.key = "game"};

/* The kind has been read by then, and is listed only to be a known field. */
#define KIND_FIELD                                                                                 \
    {                                                                                              \
        "kind", .any = &(json_t *) {                                                               \
            NULL                                                                                   \
        }                                                                                          \
    }

static bool name_symbols(penney_rules_t *rules, const char *characters, problem_t *problem) {
    return penney_symbols_read(&rules->symbols, characters, NULL, &(size_t){0}, problem);
}

static bool read_coin(penney_rules_t *rules, json_t *object, problem_t *problem) {
    fmpq_t heads;
    fmpq_init(heads);
    fmpq_set_si(heads, 1, 2);
    const field_t fields[] = {KIND_FIELD, {"heads", .rational = heads}};
    bool read = fields_read(object, &game_path, fields, COUNT_OF(fields), problem);
    if (read && (fmpq_sgn(heads) < 0 || fmpq_cmp_ui(heads, 1) > 0))
        read = problem_invalid(problem, PATH_KEY(&game_path, "heads"),
                               "game.heads is a chance, so it must be from 0 to 1, such as 0.6, "
                               "\"3/5\" or \"60%%\".");
    if (read)
        penney_game_coin(&rules->game, heads);
    fmpq_clear(heads);
    return read && name_symbols(rules, "HT", problem);
}

static bool read_weights(penney_rules_t *rules, json_t *list, problem_t *problem) {
    const path_t *at = PATH_KEY(&game_path, "weights");
    if (json_array_size(list) != rules->weight_count)
        return problem_invalid(problem, at,
                               "game.weights must hold a weight for each face: %zu, not %zu.",
                               rules->weight_count, json_array_size(list));
    bool any = false;
    for (size_t face = 0; face < rules->weight_count; face++) {
        fmpq *weight = &rules->weights[face];
        const path_t *here = PATH_INDEX(at, face);
        if (!field_read(json_array_get(list, face), here, &(field_t){.rational = weight}, problem))
            return false;
        if (fmpq_sgn(weight) < 0)
            return problem_invalid(problem, here, "%s must be at least 0.", path_name(here).text);
        any |= !fmpq_is_zero(weight);
    }
    return any || problem_invalid(problem, at, "At least one of game.weights must be above 0.");
}

static bool read_die(penney_rules_t *rules, json_t *object, problem_t *problem) {
    json_t *weights = NULL;
    size_t faces;
    rules->faces = "123456";
    const field_t fields[] = {
        KIND_FIELD,
        {"faces", .string = &rules->faces},
        {"weights", .list = &weights},
    };
    if (!fields_read(object, &game_path, fields, COUNT_OF(fields), problem) ||
        !penney_symbols_read(&rules->symbols, rules->faces, PATH_KEY(&game_path, "faces"), &faces,
                             problem))
        return false;
    rules->weights = _fmpq_vec_init((slong)faces);
    rules->weight_count = faces;
    for (size_t face = 0; face < faces; face++)
        fmpq_one(&rules->weights[face]);
    if (weights && !read_weights(rules, weights, problem))
        return false;
    penney_game_die(&rules->game, rules->weights, faces);
    return true;
}

static bool read_deck(penney_rules_t *rules, json_t *object, problem_t *problem) {
    int64_t red = 26, black = 26;
    const field_t fields[] = {
        KIND_FIELD,
        {"red", .integer = &red, .limit = LIMIT_PENNEY_CARDS},
        {"black", .integer = &black, .limit = LIMIT_PENNEY_CARDS},
    };
    if (!fields_read(object, &game_path, fields, COUNT_OF(fields), problem))
        return false;
    if (red + black == 0)
        return problem_invalid(problem, &game_path, "A deck needs at least one card.");
    penney_game_deck(&rules->game, red, black);
    return name_symbols(rules, "RB", problem);
}

static bool read_roulette(penney_rules_t *rules, json_t *object, problem_t *problem) {
    rules->greens = 2;
    const field_t fields[] = {
        KIND_FIELD,
        {"greens", .integer = &rules->greens, .limit = LIMIT_PENNEY_CARDS},
        {"green", .choice = &rules->green, .choices = penney_green_names},
    };
    if (!fields_read(object, &game_path, fields, COUNT_OF(fields), problem))
        return false;
    penney_game_roulette(&rules->game, rules->greens, (penney_green_t)rules->green);
    return name_symbols(rules, "RBG", problem);
}

static bool read_kind(json_t *game, int *kind, problem_t *problem) {
    const field_t field = {.choice = kind, .choices = penney_kind_names};
    if (json_is_string(game))
        return field_read(game, &game_path, &field, problem);
    if (!json_is_object(game))
        return problem_invalid(problem, &game_path,
                               "game must be an object such as {\"kind\": \"coin\"}, or the kind "
                               "alone: \"coin\", \"die\", \"deck\" or \"roulette\".");
    const path_t *at = PATH_KEY(&game_path, "kind");
    json_t *name = json_object_get(game, "kind");
    if (!name || json_is_null(name))
        return problem_invalid(
            problem, at, "game.kind is required: \"coin\", \"die\", \"deck\" or \"roulette\".");
    return field_read(name, at, &field, problem);
}

static bool read_source(penney_rules_t *rules, json_t *game, problem_t *problem) {
    static bool (*const readers[])(penney_rules_t *, json_t *, problem_t *) = {
        [PENNEY_COIN] = read_coin,
        [PENNEY_DIE] = read_die,
        [PENNEY_DECK] = read_deck,
        [PENNEY_ROULETTE] = read_roulette,
    };
    int kind = PENNEY_COIN;
    if (game && !read_kind(game, &kind, problem))
        return false;
    rules->symbols.game = &rules->game;
    json_t *object = json_is_object(game) ? json_incref(game) : json_object();
    bool read = readers[kind](rules, object, problem);
    json_decref(object);
    return read;
}

/* `score` is -1 and `tosses` 0 where they were not given. */
static bool settle_length(penney_game_t *game, int score, int64_t tosses, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "tosses");
    bool deck = game->kind == PENNEY_DECK;
    int64_t cards = deck ? fmpz_get_si(game->total) : 0;
    game->score = score >= 0 ? (penney_score_t)score : deck ? PENNEY_TRICKS : PENNEY_FIRST;
    game->tosses = tosses ? tosses : cards;
    if (deck && tosses > cards)
        return problem_invalid(problem, at, "tosses may be at most the deck's %s cards.",
                               grouped(cards).text);
    if (game->tosses > LIMIT_PENNEY_TOSSES)
        return problem_over_limit(problem, at, LIMIT_PENNEY_TOSSES, "tosses may be at most %s.",
                                  grouped(LIMIT_PENNEY_TOSSES).text);
    if (game->score != PENNEY_FIRST && !game->tosses)
        return problem_invalid(
            problem, PATH_KEY(NULL, "score"),
            "The score \"%s\" needs a game that ends. Give tosses, or use a deck.",
            penney_score_names[game->score]);
    return true;
}

bool penney_rules_read(penney_rules_t *rules, json_t *root, const field_t *own, size_t count,
                       problem_t *problem) {
    json_t *game = NULL;
    int score = -1;
    int64_t tosses = 0;
    const field_t shared[] = {
        {"game", .any = &game},
        {"score", .choice = &score, .choices = penney_score_names},
        {"tosses", .integer = &tosses, .min = 1},
    };
    field_t fields[4 + COUNT_OF(shared)];
    memcpy(fields, own, count * sizeof *own);
    memcpy(fields + count, shared, sizeof shared);
    return fields_read(root, NULL, fields, count + COUNT_OF(shared), problem) &&
           read_source(rules, game, problem) && settle_length(&rules->game, score, tosses, problem);
}

field_t penney_length_field(int64_t *length) {
    return (field_t){"length", .integer = length, .required = true, .min = 1,
                     .limit = LIMIT_PENNEY_LENGTH};
}

bool penney_check_choice(const penney_rules_t *rules, problem_t *problem) {
    return rules->game.letters > 1 ||
           problem_invalid(problem, PATH_KEY(&game_path, "faces"),
                           "A die with one face has one pattern of each length, so none is left "
                           "for a reply. Give at least two faces.");
}

void penney_rules_free(penney_rules_t *rules) {
    penney_game_free(&rules->game);
    if (rules->weights)
        _fmpq_vec_clear(rules->weights, (slong)rules->weight_count);
    buffer_free(&rules->spelling);
}

bool penney_refuse_work(const penney_rules_t *rules, const path_t *at, const char *what,
                        const char *advice, problem_t *problem) {
    /* Beyond a fair die's, a denominator is worth a mention. */
    bool long_chances =
        rules->game.kind != PENNEY_DECK && fmpz_cmp_ui(rules->game.total, LIMIT_PENNEY_FACES) > 0;
    return problem_over_limit(
        problem, at, LIMIT_PENNEY_WORK, "%s would take too long. %s%s%s%s", what, advice,
        rules->game.tosses ? " Fewer tosses would also help." : "",
        rules->game.wild ? " Wild green costs far more than the other readings." : "",
        long_chances ? " Chances with a smaller common denominator cost less." : "");
}
