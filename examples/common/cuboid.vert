// A cuboid from 36 vertex indices. With OWN_MATRIX it needs no descriptor set.
#version 460

#ifndef OWN_MATRIX
#include <ashlight/view.glsl>
#endif

layout(push_constant) uniform Cuboid {
    mat4 clip_from_world;
    vec3 center;
    vec3 half_size;
    vec4 color;
} cuboid;

// Two pipelines that draw the same surface must agree on its depth.
invariant gl_Position;

#ifndef DEPTH_ONLY
layout(location = 0) out Fragment {
    vec3 position;
    flat vec3 normal;
    flat vec4 color;
} fragment;
#endif

const vec2 CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

void main() {
    int face = gl_VertexIndex / 6;
    vec3 axis = mat3(1.0)[face / 2], normal = face % 2 == 0 ? axis : -axis;
    vec2 corner = CORNERS[gl_VertexIndex % 6];
    vec3 position = cuboid.center + cuboid.half_size * (normal + corner.x * normal.zxy + corner.y * axis.yzx);
#ifdef OWN_MATRIX
    gl_Position = cuboid.clip_from_world * vec4(position, 1.0);
#else
    gl_Position = ash_clip_position(position);
#endif
#ifndef DEPTH_ONLY
    fragment.position = position;
    fragment.normal = normal;
    fragment.color = cuboid.color;
#endif
}
