#include "handlers/pirates/lists.h"

#include "base/memory.h"
#include "solvers/pirates/limits.h"

bool pirates_check_crew(int64_t pirates, int64_t limit, const char *circumstance, json_t *without,
                        problem_t *problem) {
    if (pirates <= limit) {
        json_decref(without);
        return true;
    }
    problem_over_limit(problem, PATH_KEY(NULL, "pirates"), limit,
                       "With %s, there may be at most %s pirates.", circumstance,
                       grouped(limit).text);
    problem_fix(problem, without, "Do without %s", circumstance);
    return problem_fix(problem, json_pack("{sI}", "pirates", limit), "Make it a crew of %s",
                       grouped(limit).text);
}

static bool check_lengths(const pirates_list_t *lists, size_t count, int64_t pirates,
                          problem_t *problem) {
    buffer_t reason = {0};
    const path_t *first = NULL;
    json_t *without = json_object();
    int64_t common = -1; /* the length of them all; 0 if they differ */
    for (const pirates_list_t *list = lists; list < lists + count; list++) {
        if (!json_is_array(list->value))
            continue;
        int64_t length = (int64_t)json_array_size(list->value);
        common = common < 0 || common == length ? length : 0;
        if (length == pirates)
            continue;
        buffer_printf(&reason, "%s%s needs one %s: %s, not %s.", first ? " " : "",
                      list->field->label, list->each, grouped(pirates).text, grouped(length).text);
        first = first ? first : list->at;
        json_t *patch = path_patch(list->at, json_null());
        json_object_update_recursive(without, patch);
        json_decref(patch);
    }
    if (first) {
        problem_invalid(problem, first, "%s", buffer_text(&reason));
        if (common)
            problem_fix(problem, json_pack("{sI}", "pirates", common), "Make it a crew of %s",
                        grouped(common).text);
        problem_fix(problem, json_incref(without), "Leave out what does not fit the crew");
    }
    json_decref(without);
    buffer_free(&reason);
    return !first;
}

bool pirates_read_lists(const pirates_list_t *lists, size_t count, int64_t pirates,
                        problem_t *problem) {
    if (!check_lengths(lists, count, pirates, problem))
        return false;
    for (const pirates_list_t *list = lists; list < lists + count; list++) {
        if (!json_is_array(list->value))
            continue;
        int64_t *numbers = *list->numbers = memory_alloc((size_t)pirates, sizeof *numbers);
        problem_t fault = {0};
        for (size_t i = 0; i < (size_t)pirates; i++)
            if (!field_read(json_array_get(list->value, i), PATH_INDEX(list->at, i),
                            list->field->list, numbers + i, &fault) &&
                !problem_gather(problem, &fault))
                return false;
    }
    return problem->code == PROBLEM_NONE;
}

json_t *pirates_list_patch(const path_t *at, const int64_t *numbers, int64_t count) {
    if (count > LIMIT_PIRATES_CREW_ONE_BY_ONE)
        return NULL;
    json_t *list = json_array();
    for (int64_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return path_patch(at, list);
}
