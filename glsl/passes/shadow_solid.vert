// Solid casters, which read nothing but positions.
#version 460

#define ASH_POSITIONS_ONLY
#include <passes/shadow_view.glsl>
#include <passes/vertex.glsl>

void main() {
    gl_Position = ash_shadow_clip_position(ash_place_vertex(ash_shadow_view.origin).position);
}
