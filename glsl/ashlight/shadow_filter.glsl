// Filters over one shadow map. The library's own: use the functions of shadow.glsl.
#ifndef ASHLIGHT_SHADOW_FILTER
#define ASHLIGHT_SHADOW_FILTER

#include <ashlight/math.glsl>

const int ASH_BLOCKER_TAPS = 16;
const int ASH_PENUMBRA_TAPS = 32;

// A receiver as one shadow map sees it. Depth grows towards the light.
struct AshShadowLookup {
    ivec2 corner;  // of the map in its atlas
    ivec2 scroll;
    int side;
    vec2 texel;    // where the receiver lies in the map
    float depth;
    vec2 slope;    // of the receiver's plane, in depth a texel
};

float ash_shadow_depth(sampler2D atlas, AshShadowLookup at, ivec2 texel) {
    ivec2 rolled = clamp(texel, 0, at.side - 1) + at.scroll;
    return texelFetch(atlas, at.corner + rolled - at.side * ivec2(greaterThanEqual(rolled, ivec2(at.side))), 0).r;
}

// How far a texel's occluder lies in front of the receiver. Following the receiver's plane keeps
// acne away with little bias (Isidoro 2006, "Shadow Mapping: GPU-based Tips and Techniques").
float ash_occluder_lead(sampler2D atlas, AshShadowLookup at, vec2 place) {
    vec2 texel = clamp(floor(place), 0.0, float(at.side - 1));
    return ash_shadow_depth(atlas, at, ivec2(texel)) - at.depth - max(dot(at.slope, texel + 0.5 - at.texel), 0.0);
}

// 2x2 texels in one fetch, for a map that is not rolled.
float ash_bilinear_shadow(sampler2D atlas, AshShadowLookup at) {
    vec2 middle = clamp(round(at.texel), 1.0, float(at.side - 1));
    vec4 depths = textureGather(atlas, (vec2(at.corner) + middle) / vec2(textureSize(atlas, 0)));
    vec4 rise = dot(at.slope, middle - at.texel)
              + at.slope.x * vec4(-0.5, 0.5, 0.5, -0.5) + at.slope.y * vec4(0.5, 0.5, -0.5, -0.5);
    vec4 lit = step(depths, at.depth + max(rise, 0.0));
    vec2 weight = clamp(at.texel - middle + 0.5, 0.0, 1.0);
    return mix(mix(lit.w, lit.z, weight.x), mix(lit.x, lit.y, weight.x), weight.y);
}

// 3x3 texels under a quadratic B-spline, which hides their grid.
float ash_spline_shadow(sampler2D atlas, AshShadowLookup at) {
    vec2 f = fract(at.texel);
    vec2 weights[3] = vec2[](0.5 * (1.0 - f) * (1.0 - f), 0.5 + f * (1.0 - f), 0.5 * f * f);
    float dark = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            bool blocked = ash_occluder_lead(atlas, at, at.texel + vec2(x - 1, y - 1)) > 0.0;
            dark += blocked ? weights[x].x * weights[y].y : 0.0;
        }
    }
    return dark > 0.9999 ? 0.0 : 1.0 - dark;
}

// Percentage-closer soft shadows (Fernando 2005). An occluder's penumbra is `spread` texels wide
// for each unit of its lead, up to `widest`. `hard` is the result for a source without size.
float ash_soft_shadow(sampler2D atlas, AshShadowLookup at, float spread, float widest, float hard, vec2 pixel) {
    vec2 direction = ash_direction_at(ash_pixel_noise(pixel));
    float widths = 0.0, blockers = 0.0;
    for (int i = 0; i < ASH_BLOCKER_TAPS; i++) {
        // Taps crowd towards the middle, where thin occluders matter most.
        float offset = widest * pow(float(i) / float(ASH_BLOCKER_TAPS), 1.5);
        float width = spread * ash_occluder_lead(atlas, at, at.texel + direction * offset);
        // Only what lies in the cone from the receiver to the source can shade it: a wall beside it cannot.
        if (width > 0.75 * offset) {
            widths += width;
            blockers += 1.0;
        }
        direction = ash_golden_turn(direction);
    }
    float width = min(widths / max(blockers, 1.0), widest);
    if (width < 0.75 || blockers == float(ASH_BLOCKER_TAPS)) return hard;

    float lit = 0.0;
    for (int i = 0; i < ASH_PENUMBRA_TAPS; i++) {
        float offset = width * sqrt((float(i) + 0.5) / float(ASH_PENUMBRA_TAPS));
        lit += spread * ash_occluder_lead(atlas, at, at.texel + direction * offset) > 0.25 * offset ? 0.0 : 1.0;
        direction = ash_golden_turn(direction);
    }
    return mix(hard, lit / float(ASH_PENUMBRA_TAPS), smoothstep(0.75, 2.0, width));
}

#endif
