// Which lane holds which element of a matrix.
#pragma once

#include "oracle/interp/packed.h"

typedef enum {
    LAYOUT_MFMA,
    LAYOUT_GFX11, // every 16 lanes hold all of A and B
    LAYOUT_GFX12,
} LayoutKind;

// An MFMA may multiply several blocks at once. Each has an A of m x k, a B of k x n and a C of m x n.
typedef struct {
    LayoutKind kind;
    unsigned m, n, k, blocks;
    unsigned lanes;
    bool is_sparse; // A holds two of each four elements along k
} MatrixShape;

// Of A or B. A line is a row of A or a column of B, and the blocks' lines are numbered in turn.
typedef struct {
    unsigned lines;    // in one block
    unsigned across;   // neighbouring lanes, which hold neighbouring lines
    unsigned groups;   // of that many lanes, which share out the elements of a line
    unsigned per_line; // elements that one lane has of a line
    unsigned run;      // of those, how many are neighbours
    unsigned count;    // elements in one lane
} FactorLayout;

typedef struct {
    unsigned line, k;
    bool used; // some lanes hold nothing
} FactorPlace;

typedef struct {
    unsigned block, row, column;
} ResultPlace;

MatrixShape matrix_shape(const Packed *call);
FactorLayout factor_layout(const Packed *call, const MatrixShape *shape, IrPart part);
FactorPlace factor_place(const MatrixShape *shape, const FactorLayout *layout, unsigned lane,
                         unsigned element);
// Of C and D. Where each word holds one element of 16 bits, `element` counts words.
ResultPlace result_place(const MatrixShape *shape, bool of_doubles, unsigned lane, unsigned element);
