// What the trigonometric, cube-map and lighting instructions compute.
#pragma once

#include "core/isa/chip.h"

// The angle is in turns. Before gfx9 one beyond 256 counts as 0.
double sine_of_turns(double turns, const Chip *chip);
double cosine_of_turns(double turns, const Chip *chip);
// The part of 2/pi that v_trig_preop_f64 picks to reduce `angle` with.
double part_of_two_over_pi(double angle, uint32_t segment);

typedef struct {
    float face, s, t, twice_major;
} CubePoint;

CubePoint cube_point(float x, float y, float z);
float lighting_product(float a, float b, float c);
