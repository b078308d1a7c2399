/* What each kind of step adds to a program's work, in microseconds of a core whose twin is busy.
 * The figures were fitted to runs of 4 to 64 variables, and foretell most to within half. */
#pragma once

/* A linear system: for each cell of the basis and of its core, for each product in inverting that,
 * and for each word of the solution and its square. Then for each product outside the core, and
 * again with each word of the solution. */
#define LP_WORK_BASIS_CELL 0.03
#define LP_WORK_CORE_CELL 0.26
#define LP_WORK_CORE_PRODUCT 0.0026
#define LP_WORK_SOLUTION_WORD 1.4
#define LP_WORK_SOLUTION_WORD_SQUARED 0.009
#define LP_WORK_SPARSE_PRODUCT 0.1
#define LP_WORK_SPARSE_WORD 0.006

/* An exact pass over the rows: for each cell, and again if it takes long arithmetic, with each word
 * of the vertex. */
#define LP_WORK_CELL 0.005
#define LP_WORK_LONG_CELL 0.04
#define LP_WORK_LONG_CELL_WORD 0.0025
/* For each row that a pass looks at without reading its cells. */
#define LP_WORK_GLANCE 0.003
/* The gradient: for each cell of a row that has changed sides, and again if it is long. */
#define LP_WORK_SUM 0.002
#define LP_WORK_LONG_SUM 0.06
/* New axes: for each product of a cell and an axis. */
#define LP_WORK_AXIS_PRODUCT 0.015
/* An exact pivot: for each row that it might reach and each of its cells, with each word of the
 * edge. */
#define LP_WORK_KINK 0.2
#define LP_WORK_KINK_CELL 0.006
#define LP_WORK_CALL_WORDS 8 /* what the calls cost, however short the numbers */

/* Floating point: a proposal, each cell in a pivot or a pass, and each row in a pass. */
#define LP_WORK_PROPOSAL 15.0
#define LP_WORK_FLOAT_CELL 0.00065
#define LP_WORK_DISTANT_CELL 0.002 /* in a pivot on more rows than the cache holds */
#define LP_WORK_FLOAT_ROW 0.03

/* Multiprecision: for each entry of a vector that slides, with the square of its words, and for
 * each product with a cell. */
#define LP_WORK_SLIDE 0.002
#define LP_WORK_LONG_PRODUCT 0.15

/* Integer programs: for each split above a node, each cell of a lattice and each variable, and each
 * entry of a known point. */
#define LP_WORK_SPLIT 0.06
#define LP_WORK_REDUCTION 0.1
#define LP_WORK_POINT 0.02
