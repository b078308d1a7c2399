/* How a query spells the fields whose items have parts of their own. Each is a field's `from_text`.
 */
#pragma once

#include <jansson.h>

/* YRG,BB */
json_t *shorthand_costs(char *value);
/* YY:G,R:YYY, or a built-in list's name */
json_t *shorthand_trades(char *value);
/* Y:1:3,R::5 */
json_t *shorthand_bounds(char *value);
