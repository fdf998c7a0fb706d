#pragma once
#include <ashlight/brdf.glsl>
#define JOIN(a, b) a##b
#define TWICE(x) ((x) + \
    (x))
#if defined(VULKAN) && (1 << 3) % 5 > 2 || !0x10
const int N = TWICE(2) * 3 - 1;
#elif __LINE__
#error no
#else
#undef JOIN
#endif
struct S { float a[N], b[2][int(1.5)]; } s; /* a comment */
const vec3 STEPS[] = {vec3(1.e-3), vec3(.5)};
float JOIN(he, lper)(in S p) { for (int i = 0, k[2]; i < N; i++) if (p == s) return 1.0; }
vec3 point_light_contribution(const in PointLight light, Surface) { return STEPS[light.index] * ash_saturate(helper(s)); }
