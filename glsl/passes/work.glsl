// Set 1 of the passes that draw no meshes: what they read of a view's targets.
#ifndef ASHLIGHT_WORK
#define ASHLIGHT_WORK

#include <ashlight/gbuffer.glsl>

layout(set = 1, binding = 0) uniform sampler2D ash_gbuffer_depth;
layout(set = 1, binding = 1) uniform usampler2D ash_gbuffer_geometry;
layout(set = 1, binding = 2) uniform usampler2D ash_gbuffer_material;

bool ash_on_screen(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(ash_view.size)));
}

// 0 where nothing was drawn, and off screen.
float ash_depth_at(ivec2 pixel) {
    return ash_on_screen(pixel) ? texelFetch(ash_gbuffer_depth, pixel, 0).r : 0.0;
}

uvec2 ash_geometry_at(ivec2 pixel) {
    return texelFetch(ash_gbuffer_geometry, pixel, 0).xy;
}

#endif
