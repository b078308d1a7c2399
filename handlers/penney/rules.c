#include "handlers/penney/rules.h"

#include <flint/fmpq_vec.h>

#include "solvers/penney/cost.h"
#include "solvers/penney/limits.h"

const char *const penney_kind_names[] = {"coin", "die", "deck", "roulette", NULL};
const char *const penney_score_names[] = {"first", "tricks", "cards", "occurrences", NULL};
const char *const penney_green_names[] = {"itself", "restart", "wild", NULL};

#define IN(member) FIELD_IN(penney_rules_t, member)

static const field_t game_fields[] = {
    {"kind", "The kind of game", IN(kind), .choices = penney_kind_names},
    {"heads", "The chance of heads", IN(heads)},
    {"faces", "The die's faces", IN(faces)},
    {"weights", "The weights", IN(weight_list),
     .list = FIELD_ITEM("The weight of face #", .type = FIELD_RATIONAL)},
    {"red", "The number of red cards", IN(red), .limit = LIMIT_PENNEY_CARDS},
    {"black", "The number of black cards", IN(black), .limit = LIMIT_PENNEY_CARDS},
    {"greens", "The number of green pockets", IN(greens), .limit = LIMIT_PENNEY_CARDS},
    {"green", "What green does", IN(green), .choices = penney_green_names},
    {0},
};

/* The kind that each of those belongs to. */
static int kind_with(const char *name) {
    static const char *const names[][2] = {[PENNEY_COIN] = {"heads", ""},
                                           [PENNEY_DIE] = {"faces", "weights"},
                                           [PENNEY_DECK] = {"red", "black"},
                                           [PENNEY_ROULETTE] = {"greens", "green"}};
    for (int kind = 0; penney_kind_names[kind]; kind++)
        if (strcmp(name, names[kind][0]) == 0 || strcmp(name, names[kind][1]) == 0)
            return kind;
    return -1;
}

const field_t penney_rules_fields[] = {
    {"game", "The game", .members = game_fields, .is_first_alone = true},
    {"score", "The score", IN(score), .choices = penney_score_names},
    {"tosses", "The number of tosses", IN(tosses), .min = 1},
    {0},
};

const field_t penney_survey_fields[] = {
    {"length", "The length", FIELD_IN(penney_survey_t, length), .required = true, .min = 1,
     .limit = LIMIT_PENNEY_LENGTH},
    {.members = penney_rules_fields, .offset = offsetof(penney_survey_t, rules)},
    {0},
};

static const path_t game_path = {.key = "game"};

void penney_rules_start(penney_rules_t *rules) {
    *rules = (penney_rules_t){
        .kind = PENNEY_COIN, .score = -1, .red = 26, .black = 26, .greens = 2, .faces = "123456"};
    rules->symbols.game = &rules->game;
    fmpq_set_si(&rules->heads, 1, 2);
}

/* Where no kind is given, the first member says which it is. */
static bool settle_kind(penney_rules_t *rules, json_t *game, problem_t *problem) {
    bool settled = field_is_given(game, "kind");
    const char *name;
    json_t *value;
    json_object_foreach (game, name, value) {
        int owner = kind_with(name);
        if (owner < 0 || json_is_null(value))
            continue;
        int kind = rules->kind = settled ? rules->kind : owner;
        settled = true;
        if (owner == kind)
            continue;
        const path_t *at = PATH_KEY(&game_path, name);
        problem_invalid(problem, at, "%s may be given only in a game of %s, not of %s.",
                        fields_find(game_fields, name)->label, penney_kind_names[owner],
                        penney_kind_names[kind]);
        /* With the kind, since a patch takes the place of a game that was given as its kind alone.
         */
        return problem_fix(problem,
                           json_pack("{s{sssn}}", "game", "kind", penney_kind_names[kind], name),
                           "Play without it");
    }
    return true;
}

static bool name_symbols(penney_rules_t *rules, const char *characters, problem_t *problem) {
    return penney_symbols_read(&rules->symbols, characters, NULL, &(size_t){0}, problem);
}

static bool make_coin(penney_rules_t *rules, problem_t *problem) {
    if (fmpq_cmp_ui(&rules->heads, 0) < 0 || fmpq_cmp_ui(&rules->heads, 1) > 0) {
        const path_t *at = PATH_KEY(&game_path, "heads");
        problem_invalid(problem, at,
                        "The chance of heads must be from 0 to 1, such as 0.6, 3/5 or 60%%.");
        return field_offer_percent(&rules->heads, at, problem);
    }
    penney_game_coin(&rules->game, &rules->heads);
    return name_symbols(rules, "HT", problem);
}

static bool read_weights(penney_rules_t *rules, problem_t *problem) {
    const path_t *at = PATH_KEY(&game_path, "weights");
    const field_t *item = fields_find(game_fields, "weights")->list;
    if (json_array_size(rules->weight_list) != rules->weight_count)
        return problem_invalid(problem, at, "There must be a weight for each face: %zu, not %zu.",
                               rules->weight_count, json_array_size(rules->weight_list));
    bool any = false;
    for (size_t face = 0; face < rules->weight_count; face++) {
        fmpq *weight = &rules->weights[face];
        const path_t *here = PATH_INDEX(at, face);
        problem_t fault = {0};
        if (field_read(json_array_get(rules->weight_list, face), here, item, weight, &fault) &&
            fmpq_sgn(weight) < 0)
            problem_invalid(&fault, here, "%s must be at least 0.", field_label(item, here).text);
        if (!problem_gather(problem, &fault))
            break;
        any |= !fmpq_is_zero(weight);
    }
    if (problem->code != PROBLEM_NONE)
        return false;
    return any || problem_invalid(problem, at, "At least one weight must be above 0.");
}

static bool make_die(penney_rules_t *rules, problem_t *problem) {
    size_t faces;
    if (!penney_symbols_read(&rules->symbols, rules->faces, PATH_KEY(&game_path, "faces"), &faces,
                             problem))
        return false;
    rules->weights = _fmpq_vec_init((slong)faces);
    rules->weight_count = faces;
    for (size_t face = 0; face < faces; face++)
        fmpq_one(&rules->weights[face]);
    if (rules->weight_list && !read_weights(rules, problem))
        return false;
    penney_game_die(&rules->game, rules->weights, faces);
    return true;
}

static bool make_deck(penney_rules_t *rules, problem_t *problem) {
    if (rules->red + rules->black == 0)
        return problem_invalid(problem, &game_path, "A deck needs at least one card.");
    penney_game_deck(&rules->game, rules->red, rules->black);
    return name_symbols(rules, "RB", problem);
}

static bool make_roulette(penney_rules_t *rules, problem_t *problem) {
    penney_game_roulette(&rules->game, rules->greens, (penney_green_t)rules->green);
    return name_symbols(rules, "RBG", problem);
}

bool penney_offer_first(problem_t *problem) {
    return problem_fix(problem, json_pack("{ss}", "score", "first"), "Let the first to appear win");
}

static bool set_length(penney_rules_t *rules, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "tosses");
    penney_game_t *game = &rules->game;
    bool deck = game->kind == PENNEY_DECK;
    int64_t cards = deck ? rules->red + rules->black : 0;
    game->score = rules->score >= 0 ? (penney_score_t)rules->score
                  : deck            ? PENNEY_TRICKS
                                    : PENNEY_FIRST;
    game->tosses = rules->tosses ? rules->tosses : cards;
    if (deck && game->tosses > cards) {
        problem_invalid(problem, at, "At most the deck's %s cards can be dealt.",
                        grouped(cards).text);
        return problem_fix(problem, path_patch(at, json_null()), "Deal the whole deck");
    }
    if (game->tosses > LIMIT_PENNEY_TOSSES)
        return problem_over_limit(problem, at, LIMIT_PENNEY_TOSSES,
                                  "A game may have at most %s tosses.",
                                  grouped(LIMIT_PENNEY_TOSSES).text);
    if (game->score == PENNEY_FIRST || game->tosses)
        return true;
    problem_invalid(problem, PATH_KEY(NULL, "score"),
                    "Scoring by %s needs a game that ends: a number of tosses, or a deck.",
                    penney_score_names[game->score]);
    problem_fix(problem, json_pack("{si}", "tosses", 100), "Stop after 100 tosses");
    return penney_offer_first(problem);
}

bool penney_rules_check(penney_rules_t *rules, json_t *fields, problem_t *problem) {
    static bool (*const makers[])(penney_rules_t *, problem_t *) = {
        [PENNEY_COIN] = make_coin,
        [PENNEY_DIE] = make_die,
        [PENNEY_DECK] = make_deck,
        [PENNEY_ROULETTE] = make_roulette,
    };
    return settle_kind(rules, json_object_get(fields, "game"), problem) &&
           makers[rules->kind](rules, problem) && set_length(rules, problem);
}

bool penney_survey_read(penney_survey_t *survey, json_t *fields, const field_t *table, void *holder,
                        problem_t *problem) {
    penney_rules_start(&survey->rules);
    return fields_read(fields, NULL, table, holder, problem) &&
           penney_rules_check(&survey->rules, fields, problem) &&
           (survey->rules.game.letters > 1 ||
            problem_invalid(problem, PATH_KEY(&game_path, "faces"),
                            "A die with one face has one pattern of each length, so none is left "
                            "for a reply. Give it at least two faces."));
}

void penney_rules_free(penney_rules_t *rules) {
    penney_game_free(&rules->game);
    fmpq_clear(&rules->heads);
    if (rules->weights)
        _fmpq_vec_clear(rules->weights, (slong)rules->weight_count);
}

bool penney_refuse_work(const penney_rules_t *rules, const path_t *at, const char *what,
                        const char *advice, problem_t *problem) {
    /* Beyond a fair die's, a denominator is worth a mention. */
    bool long_chances =
        rules->game.kind != PENNEY_DECK && fmpz_cmp_ui(rules->game.total, LIMIT_PENNEY_FACES) > 0;
    return problem_over_limit(
        problem, at, penney_work_limit(), "%s would take too long. %s%s%s%s%s", what, advice,
        rules->game.tosses ? " Fewer tosses would also help." : "",
        rules->game.wild ? " Wild green costs far more than the other readings." : "",
        rules->game.separate ? " Separate streams cost far more with each player." : "",
        long_chances ? " Chances with a smaller common denominator cost less." : "");
}
