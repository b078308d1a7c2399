/* Columns of one name. Resources that differ only in letter case are added up. Any others are
 * refused, all at once, if one of them would be read. */
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/survey.h"

static bool is_read(const column_t *column) {
    return column->role != ROLE_IGNORED && column->role != ROLE_NAME && column->role != ROLE_PART;
}

static bool are_resources(const column_t *one, const column_t *other) {
    return one->role == ROLE_RESOURCE && other->role == ROLE_RESOURCE;
}

static bool clash(const column_t *one, const column_t *other) {
    bool open = !one->chosen && !other->chosen && (is_read(one) || is_read(other)) &&
                !survey_is_empty(one) && !survey_is_empty(other);
    return (open || are_resources(one, other)) && *one->key && strcmp(one->key, other->key) == 0;
}

typedef struct {
    columns_t spare;  /* of each pair, the one to do without */
    columns_t merged; /* the later of each pair that is added up */
    size_t first, second;
    bool has_chosen;
    json_t *rewards; /* NULL once a pair is not of two resources */
} repeats_t;

static void add_pair(repeats_t *repeats, const reading_t *reading, size_t one, size_t other) {
    const column_t *columns = reading->columns;
    size_t spare = is_read(&columns[one]) ? other : one;
    if (!repeats->spare.count) {
        repeats->first = one;
        repeats->second = other;
    }
    columns_add(&repeats->spare, spare);
    repeats->has_chosen |= columns[spare].chosen;
    json_t *handle = column_handle(reading, other);
    if (!are_resources(&columns[one], &columns[other]) ||
        json_object_size(repeats->rewards) == LIMIT_SPICE_TERMS) {
        json_decref(repeats->rewards);
        repeats->rewards = NULL;
    }
    json_object_set_new(repeats->rewards, json_string_value(handle),
                        json_string(columns[one].name));
    json_decref(handle);
}

static void refuse(const reading_t *reading, const repeats_t *repeats, problem_t *problem) {
    const char *name = reading->columns[repeats->second].name;
    problem_in_table(problem, reading->at, reading->header_line, name,
                     "Columns %zu and %zu are both called %s.", repeats->first + 1,
                     repeats->second + 1, quoted(name).text);
    const char *others[LIMIT_SPICE_TABLE_COLUMNS];
    size_t count = 0;
    for (size_t i = 1; i < repeats->spare.count; i++) {
        const char *other = reading->columns[repeats->spare.items[i]].name;
        size_t earlier = 0;
        while (earlier < count && strcmp(others[earlier], other) != 0)
            earlier++;
        if (earlier == count && strcmp(other, name) != 0)
            others[count++] = other;
    }
    if (count) {
        buffer_add_char(&problem->notice.reason, ' ');
        phrase_add_list(&problem->notice.reason, others, count, "and");
        buffer_printf(&problem->notice.reason, " %s repeated too.", count > 1 ? "are" : "is");
    }
    if (repeats->has_chosen)
        return;
    problem_fix(problem, columns_patch(reading, &repeats->spare, ROLE_IGNORED),
                "Ignore the repeated column%s", plural((int64_t)repeats->spare.count));
    problem_fix(problem, json_pack("{s{sO}}", "columns", "rewards", repeats->rewards),
                "Take the repeated column%s for what a card pays back",
                plural((int64_t)repeats->spare.count));
}

bool repeats_check(reading_t *reading, problem_t *problem) {
    column_t *columns = reading->columns;
    repeats_t repeats = {.rewards = json_object()};
    bool is_spare[LIMIT_SPICE_TABLE_COLUMNS] = {false};
    for (size_t other = 0; other < reading->column_count; other++) {
        for (size_t one = 0; one < other && !is_spare[other]; one++) {
            if (is_spare[one] || !clash(&columns[one], &columns[other]))
                continue;
            if (are_resources(&columns[one], &columns[other]) &&
                strcmp(columns[one].name, columns[other].name) != 0) {
                columns[other].adds_to_twin = true;
            } else {
                add_pair(&repeats, reading, one, other);
                is_spare[repeats.spare.items[repeats.spare.count - 1]] = true;
            }
        }
        if (columns[other].adds_to_twin) {
            columns_add(&repeats.merged, other);
            repeats.has_chosen |= columns[other].chosen;
        }
    }
    if (repeats.spare.count)
        refuse(reading, &repeats, problem);
    notice_t *notice = columns_warn(&repeats.merged, reading, "merged_columns",
                                    "added to the column of the same name in another letter case, "
                                    "which does not tell resources apart.");
    if (!repeats.has_chosen)
        columns_offer(notice, reading, &repeats.merged, ROLE_IGNORED);
    json_decref(repeats.rewards);
    return !repeats.spare.count;
}
