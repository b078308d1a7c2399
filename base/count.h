#pragma once

/* The items of an array, not of a pointer. */
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
